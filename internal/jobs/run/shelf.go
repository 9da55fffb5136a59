package run

import (
	"cmp"
	"fmt"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/games/assignment/pilot"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/store"
)

// A Shelf has the steps of finished runs, by a hash of all that decides each. A run copies
// those that it would repeat, and so ends with the same files as if it had done them.
type Shelf map[string]shelved

type shelved struct {
	dir string
	// files are in an order in which none is copied before those that it vouches for.
	files []string
}

// stepKey leaves out the settings that only later steps read. One that it does not know keeps runs apart.
func stepKey(s config.Config, step Step) (string, error) {
	var unset config.Config
	s.Evaluation, s.Arms = unset.Evaluation, unset.Arms
	if step < SelfPlay {
		s.SelfPlay = unset.SelfPlay
	}
	if step < Teach {
		s.Start, s.Model, s.Teaching, s.Gates = unset.Start, unset.Model, unset.Teaching, unset.Gates
	}
	return store.Hash([]any{step, s})
}

// Add puts the steps of a finished run on the shelf.
func (shelf Shelf) Add(dir string) error {
	s, outcome, err := Open(dir)
	if err != nil {
		return err
	}
	files := map[Step][]string{SelfPlay: {"members", "selfplay"}}
	if outcome.History.Pilot != nil {
		files[Pilot] = []string{pilot.File}
	}
	for _, stage := range outcome.History.Teaching {
		files[Teach] = append(files[Teach], stage.Member, "teaching/"+stage.Name+".zst")
	}
	for step, names := range files {
		key, err := stepKey(s, step)
		if err != nil {
			return err
		}
		if _, taken := shelf[key]; !taken {
			shelf[key] = shelved{dir, names}
		}
	}
	return nil
}

// borrow copies a step from the shelf, if another run has done it.
func (p *programme) borrow(recipe config.Config, step Step) error {
	key, err := stepKey(recipe, step)
	found, has := p.options.Shelf[key]
	if !has {
		return err
	}
	fmt.Fprintf(p.options.Log, "%s: copied from %s\n", []string{"pilot", "teaching", "self-play"}[step], found.dir)
	for _, name := range found.files {
		err = cmp.Or(err, store.CopyTree(p.training.Dir, found.dir, name))
	}
	return err
}

// Done reports whether a folder holds the whole run of a config.
func Done(dir string, s config.Config) bool {
	stored, outcome, unread := Open(dir)
	recipe, unspelt := s.Stored()
	return cmp.Or(unread, unspelt) == nil && outcome.Result != nil && same(stored, withExtensions(recipe, stored)) && outcome.beganFrom(s)
}

// beganFrom notices a starting member whose file has since been replaced.
func (o Outcome) beganFrom(s config.Config) bool {
	g, _, err := s.Taught()
	if err != nil || s.Start == config.RandomWeights {
		return err == nil
	}
	start, err := players.OpenMember(g, s.Start)
	return err == nil && start.Identity() == o.History.Lineages[0].Generations[0].Identity
}
