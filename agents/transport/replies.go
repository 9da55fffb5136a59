package transport

import (
	"encoding/json"
	"fmt"
	"path/filepath"

	"github.com/frugal/frugal/internal/store"
)

const journalFile = "replies.zst"

var journalFormat = store.Format{Name: "replies", Version: 1}

// A journalEntry is a reply, a failure, a player's traits, or the mark that ends a command's replies.
type journalEntry struct {
	// Request is a hash of the request and the transport's identity.
	Request  string   `json:"request"`
	Response Response `json:"response"`
	// Player is that identity, and Seats are where it sat. A log without them has no marks.
	Player string `json:"player,omitempty"`
	Seats  []int  `json:"seats,omitempty"`
	// Sent is the request itself, kept for a few so that the player can be asked again.
	Sent []byte `json:"sent,omitempty"`
	// Template is the request's, kept with a player's first reply in each command.
	Template string `json:"template,omitempty"`
	// Traits, in an entry with no request, are the player's at that time.
	Traits *Traits `json:"traits,omitempty"`

	// Failed, in an entry with no request, is the hash of one that got no response.
	Failed string `json:"failed,omitempty"`

	// End makes this the mark, without which a log that was cut would look whole.
	End bool `json:"end,omitempty"`
}

// request returns what was sent, with its observation byte for byte as it was.
func (e journalEntry) request() (Request, error) {
	request := Request{Observation: new(json.RawMessage)}
	if err := json.Unmarshal(e.Sent, &request); err != nil {
		return Request{}, fmt.Errorf("%s: %w: %w", journalFile, store.ErrDamaged, err)
	}
	return request, nil
}

// BegunAs returns, for an endpoint, the source of the first one that answered in a folder, or "".
func BegunAs(dir, source string) string {
	for entry, err := range store.Records[journalEntry](filepath.Join(dir, journalFile), journalFormat) {
		if err == nil && entry.Traits != nil && dir != "" && IsEndpoint(source) {
			return entry.Traits.Source
		}
	}
	return ""
}

// Templates returns, by seat, the template of the prompts that were answered in a folder.
func Templates(dir string) (map[int]string, error) {
	templates := map[int]string{}
	for entry, err := range store.Records[journalEntry](filepath.Join(dir, journalFile), journalFormat) {
		if err != nil {
			return nil, err
		}
		for _, seat := range entry.Seats {
			if entry.Template != "" {
				templates[seat] = entry.Template
			}
		}
	}
	return templates, nil
}

// CheckReplies reads all the replies in a finished folder, and counts them. It is an
// error if they are corrupt or cut short, or if two models answered for one seat.
// If there is no log, the error satisfies errors.Is(err, fs.ErrNotExist).
func CheckReplies(dir string) (replies int, err error) {
	path := filepath.Join(dir, journalFile)
	// The note of its size shows a cut at an earlier command's mark. The marks show any
	// other cut in a copy that left that hidden note behind.
	if err := store.CheckClosed(path); err != nil {
		return 0, err
	}
	if _, err := store.FileFormat(path); err != nil {
		return 0, err
	}
	models, unended := map[int]string{}, false
	for entry, err := range store.Records[journalEntry](path, journalFormat) {
		if err != nil {
			return 0, err
		}
		if unended = entry.Player != ""; entry.Request != "" {
			replies++
		}
		for _, seat := range entry.Seats {
			switch model := entry.Response.Model; {
			case models[seat] == "":
				models[seat] = model
			case model != "" && model != models[seat]:
				return 0, fmt.Errorf("%s: seat %d has replies from both %q and %q", path, seat, models[seat], model)
			}
		}
	}
	if unended {
		return 0, fmt.Errorf("%s: %w: it is cut short after %d replies", path, store.ErrDamaged, replies)
	}
	return replies, nil
}
