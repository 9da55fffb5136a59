package folders

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
)

// replies checks the guests' replies in dir, of which there must be some if one answered.
func replies(dir string, answered bool) error {
	switch count, err := transport.CheckReplies(dir); {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case answered && count == 0:
		return fmt.Errorf("%s: %w: the replies of a chat: or exec: player are gone", filepath.Join(dir, "replies.zst"), store.ErrDamaged)
	}
	return nil
}

// repliesOf checks the replies behind an evaluation.
func repliesOf(stored *evaluation.Stored) error {
	dir, seats := stored.Dir, stored.Recipe.Players
	if _, found := players.Guest(seats); !found {
		return replies(dir, false)
	}
	for entry, err := range stored.Entries() {
		if err != nil {
			return err
		}
		for _, call := range entry.Outcome.Calls {
			if call.Text != "" && transport.Opens(seats[call.Seat].Source) {
				return replies(dir, true)
			}
		}
	}
	return replies(dir, false)
}
