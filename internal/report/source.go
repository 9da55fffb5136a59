package report

import (
	"context"
	"fmt"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/crossplay"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/store"
)

// A source is what a folder holds. Any part of it may be missing.
type source struct {
	title, subtitle string
	game            *game.Any
	teams           []team
	// table is that of cross-play.
	table *crossplay.Table

	// sealed holds the verdicts. If a run has none, noVerdicts says why.
	sealed     *experiment.Result
	noVerdicts string

	history history
	// settings are those of the run or the registration.
	settings map[string]string
}

// Evaluation returns the page of the finished evaluation in dir, of any game.
func Evaluation(ctx context.Context, dir string) (Page, error) {
	return read(ctx, dir, (*source).readOneEvaluation)
}

// Run returns the page of a run, as far as its last finished command went.
func Run(ctx context.Context, dir string) (Page, error) { return read(ctx, dir, (*source).readRun) }

// Experiment returns the page of a finished experiment.
func Experiment(ctx context.Context, dir string) (Page, error) {
	return read(ctx, dir, (*source).readExperiment)
}

func read(ctx context.Context, dir string, fill func(*source, context.Context, string) error) (Page, error) {
	s := &source{}
	if err := fill(s, ctx, dir); err != nil {
		return Page{}, err
	}
	return newPage(s), nil
}

func (s *source) readOneEvaluation(ctx context.Context, dir string) error {
	e, err := readEvaluation(ctx, dir, viewerRoom)
	if err != nil {
		return err
	}
	s.game, s.teams = e.recipe.Game, []team{{sets: []*evaluated{e}}}
	s.title, s.subtitle = "Evaluation", fmt.Sprintf("%s on %s of %s.", evaluation.TeamName(e.result.Players), counted(e.result.Count, "board"), e.set)
	return nil
}

func (s *source) readRun(ctx context.Context, dir string) error {
	config, outcome, err := run.Open(dir)
	if err != nil {
		return err
	}
	s.sealed, s.noVerdicts, s.history = outcome.Sealed, outcome.NoVerdicts, history{History: outcome.History.History, lead: outcome.Lead}
	if s.game, s.history.teacher, err = config.Taught(); err != nil {
		return err
	}
	if s.settings, err = store.Flatten(config); err != nil || outcome.Result == nil {
		s.title, s.subtitle = "Training", "This run has not reached its evaluation."
		return err
	}
	err = s.readOneEvaluation(ctx, dir)
	s.title = "Self-play and evaluation"
	return err
}

func (s *source) readExperiment(ctx context.Context, dir string) error {
	stored, err := experiment.Open(dir)
	if err != nil {
		return err
	}
	s.sealed = &stored.Result
	if s.settings, err = store.Flatten(s.sealed.Registration); err != nil {
		return err
	}
	s.teams = make([]team, len(s.sealed.Registration.Members))
	var sets []string
	for _, set := range s.sealed.Sets {
		sets = append(sets, fmt.Sprintf("%s of %s", counted(set.Boards, "board"), set.Name))
		for i, member := range set.Members {
			played, err := stored.Evaluation(member)
			if err != nil {
				return err
			}
			e, err := readEvaluation(ctx, played.Dir, viewerRoom/len(s.teams)/len(s.sealed.Sets))
			if err != nil {
				return err
			}
			if e.name(set.Name, set.Name); len(s.teams) > 1 {
				s.teams[i].label = fmt.Sprintf("member %d", i+1)
				if team := s.sealed.Registration.TeamOf(i); team != "" {
					s.teams[i].label += " (" + team + ")"
				}
				e.name(set.Name, set.Name+", "+s.teams[i].label)
			}
			s.game, s.teams[i].sets = e.recipe.Game, append(s.teams[i].sets, e)
		}
	}
	var players []string
	for _, t := range s.teams {
		players = append(players, strings.TrimPrefix(t.label+": "+evaluation.TeamName(t.sets[0].result.Players), ": "))
	}
	s.title = "Registered experiment"
	s.subtitle = fmt.Sprintf("%s, played by %s.", strings.Join(sets, " and "), strings.Join(players, "; "))
	if len(sets) > 1 {
		s.subtitle += " The sets are shown side by side, and never pooled."
	}
	return nil
}

// evaluations lists every team's.
func (s *source) evaluations() (all []*evaluated) {
	for _, t := range s.teams {
		all = append(all, t.sets...)
	}
	return all
}

// across says what the evaluations in one table differ in.
func (s *source) across() string { return team{pairs: s.table != nil}.across() }

// addTeams gives a section a part for each team. All but the first are folded.
func (s *source) addTeams(to *section, build func(team) part) {
	for i, t := range s.teams {
		p := build(t)
		if t.pairs {
			p.Figures = nil // there would be one for each pair
		}
		if i > 0 {
			p.Fold = "The same for " + t.label
		}
		to.add(p)
	}
}
