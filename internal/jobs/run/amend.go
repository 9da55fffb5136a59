package run

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/selfplay"
)

// earlierFolder keeps what an amendment has made out of date, in a numbered folder each time.
const earlierFolder = "earlier"

// amend allows the changes to a stored recipe that carry its work further: other gates before self-play,
// other teaching after a failed gate, and more generations. Whatever they outdate is set aside.
func (p *programme) amend(folder *store.Folder, stored, wanted config.Config) (config.Config, error) {
	wanted = withExtensions(wanted, stored)
	allowed, outdated := stored, []string(nil) // patterns of names
	switch begun := p.has("selfplay/start.zst"); {
	case !begun && p.training.FailedGate():
		allowed.Model, allowed.Teaching, outdated = wanted.Model, wanted.Teaching, outdatedTeaching(stored, wanted)
		fallthrough
	case !begun:
		allowed.Gates = wanted.Gates
	case stored.SelfPlay.Uptake == 0:
		allowed.SelfPlay = extended(stored.SelfPlay, wanted.SelfPlay)
		if wanted.SelfPlay.Generations > stored.SelfPlay.Generations && slices.Equal(wanted.SelfPlay.Extended, stored.SelfPlay.Extended) {
			wanted.SelfPlay.Extended = allowed.SelfPlay.Extended
		}
		if !same(allowed.SelfPlay, stored.SelfPlay) {
			outdated = outdatedByExtending(stored.SelfPlay)
		}
	}
	if !same(allowed, wanted) {
		// The refusal names only what stands in the way.
		return wanted, store.RefuseRecipe(folder.Path(), allowed, wanted)
	}
	if !same(stored.Gates, wanted.Gates) {
		outdated = append([]string{outcomeFile, TaughtFile}, outdated...)
	}
	p.config.SelfPlay.Extended = wanted.SelfPlay.Extended
	return wanted, p.setAside(outdated)
}

func same(a, b any) bool { return store.CheckFigures(a, b) == nil }

func (p *programme) has(name string) bool {
	_, err := os.Stat(filepath.Join(p.training.Dir, name))
	return err == nil
}

// withExtensions gives a config those of its folder, which a study file need not repeat.
func withExtensions(s, stored config.Config) config.Config {
	if s.SelfPlay.Extended == nil {
		s.SelfPlay.Extended = stored.SelfPlay.Extended
	}
	return s
}

// extended returns a plan with any further generations and patience that another has.
func extended(plan, wanted selfplay.Plan) selfplay.Plan {
	if wanted.Generations > plan.Generations {
		plan.Extended, plan.Generations = append(slices.Clip(plan.Extended), plan.Generations), wanted.Generations
	}
	plan.Patience = max(plan.Patience, wanted.Patience)
	return plan
}

// outdatedByExtending leaves the seal and its log, so that the next opening shows as a repeat.
func outdatedByExtending(plan selfplay.Plan) []string {
	names := []string{
		outcomeFile, "report*", ".report*", experiment.Subfolder, evaluation.Subfolder, baselineFolder,
		sealedFolder + "/" + registrationFile, FrozenFile, "selfplay/*/frozen.zst", "members/seed-*-frozen.member",
	}
	if plan.Lineages == 1 {
		names = append(names, "members/"+selfplay.ControlLineage+"-frozen.member")
	} else { // another may become the best, which the control follows
		names = append(names, "selfplay/"+selfplay.ControlLineage, "members/"+selfplay.ControlLineage+"-*")
	}
	return names
}

// outdatedTeaching keeps stage 0 if only stage 1 has changed.
func outdatedTeaching(stored, wanted config.Config) []string {
	was, now := stored.Teaching, wanted.Teaching
	secondChanged := was.Comprehension != now.Comprehension
	was.Comprehension, was.Control = now.Comprehension, now.Control
	switch {
	case !same(was, now) || !same(stored.Model, wanted.Model):
		return []string{"members", "teaching"}
	case secondChanged:
		return []string{"members/taught*", "teaching/taught*"}
	}
	return nil
}

// setAside moves the files that match some patterns, in their order, into a new folder.
func (p *programme) setAside(patterns []string) (err error) {
	var names []string
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(p.training.Dir), pattern) // the patterns are sound
		names = append(names, found...)
	}
	if names == nil {
		return nil
	}
	number := 1
	for p.has(fmt.Sprint(earlierFolder, "/", number)) {
		number++
	}
	aside := filepath.Join(p.training.Dir, earlierFolder, fmt.Sprint(number))
	fmt.Fprintf(p.options.Log, "The settings have changed, and what that outdates is kept in %s\n", aside)
	for i := 0; err == nil && i < len(names); i++ {
		to := filepath.Join(aside, names[i])
		err = cmp.Or(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(filepath.Join(p.training.Dir, names[i]), to))
	}
	// The baseline that was set aside names this member, which the run still needs.
	if err == nil && slices.Contains(names, baselineFolder) {
		err = store.CopyTree(aside, p.training.Dir, "members/start.member")
	}
	return err
}
