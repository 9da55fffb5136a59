package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
)

// Extras are what a line can carry beside its game's own fields.
var Extras = []string{"board", "players", "seed", "text", "observations", "prompts"}

// A Request says which episodes are written, and how.
type Request struct {
	// SelfPlay asks for those that a run learned from, and not those of its evaluation.
	SelfPlay bool
	Choice   evaluation.Choice
	// With names some of the [Extras], or is "all".
	With []string
	CSV  bool
}

// Validate refuses what no folder could give.
func (r Request) Validate() error {
	for _, name := range r.With {
		if name != "all" && !slices.Contains(Extras, name) {
			return fmt.Errorf("an export cannot carry %q: it can carry %s, or all", name, strings.Join(Extras, ", "))
		}
	}
	if r.SelfPlay && r.Choice != (evaluation.Choice{Ending: r.Choice.Ending}) {
		return errors.New("--arm, --board and --worst do not go with --selfplay: each line has its arm, board and score, to choose by")
	}
	return nil
}

func (r Request) wants(extra string) bool {
	return slices.Contains(r.With, extra) || slices.Contains(r.With, "all")
}

// Write writes a line of JSON for each chosen episode of each source in turn. The worst is that of them all.
func (r Request) Write(ctx context.Context, w io.Writer, sources ...Source) error {
	// Sets differ in size, so a board is refused only if none has it.
	lacks := func(s Source) bool { return r.Choice.Board != nil && *r.Choice.Board >= s.log.Boards }
	if having := slices.DeleteFunc(slices.Clone(sources), lacks); len(having) > 0 {
		sources = having
	}
	var (
		worst   evaluation.Entry
		worstIn *lines
	)
	for _, source := range sources {
		l, err := r.linesOf(source)
		if err != nil {
			return err
		}
		for entry, err := range source.log.Chosen(r.Choice) {
			switch err = cmp.Or(err, ctx.Err()); {
			case err != nil:
			case !r.Choice.Worst:
				err = l.write(w, entry)
			case worstIn == nil || entry.Score() < worst.Score():
				worst, worstIn = entry, l
			}
			if err != nil {
				return err
			}
		}
	}
	if worstIn == nil {
		return nil
	}
	return worstIn.write(w, worst)
}
