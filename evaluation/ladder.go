package evaluation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/url"
	"os"
	"path/filepath"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// LadderDir returns where an arm's ladder is kept by default.
func (s *Stored) LadderDir(arm string) string {
	return filepath.Join(s.Dir, "ladder-"+url.PathEscape(arm))
}

// Ladders returns the finished ladders that are kept in the evaluation's folder.
func (s *Stored) Ladders() ([]*Stored, error) {
	if s.Recipe.Game.At == nil {
		return nil, nil
	}
	var ladders []*Stored
	for _, arm := range s.Recipe.Arms {
		dir := s.LadderDir(arm.Name)
		if _, err := os.Stat(filepath.Join(dir, logbook.ResultFile)); errors.Is(err, fs.ErrNotExist) {
			if played, err := logbook.Progress(dir); err != nil || played == s.ladder("", arm).Recipe.Episodes() {
				return nil, cmp.Or(err, fmt.Errorf("%s: has all its episodes and no result: %w", dir, ErrUnfinished))
			}
			continue
		}
		ladder, err := Open(dir)
		if err != nil {
			return nil, err
		}
		if err := cmp.Or(s.checkLadderRecipe(arm, ladder), s.checkNormalStep(arm, ladder)); err != nil {
			return nil, err
		}
		ladders = append(ladders, ladder)
	}
	return ladders, nil
}

// RunLadder plays one arm of a finished evaluation again at each step of the
// [game.Ladder], with the same boards, seeds and team. The name is read as by
// [Stored.Arm].
//
// The ladder is an evaluation of its own, whose arms are named for the steps. It
// is kept in dir, or if that is empty in [Stored.LadderDir]. It is an error if
// its normal step does not repeat the arm's scores.
func (s *Stored) RunLadder(ctx context.Context, dir, name string, team Team, options Options) (*Stored, error) {
	arm, err := s.Arm(name)
	if err := cmp.Or(err, s.budgeted(), s.Finished(), s.CheckTeam(team, "a ladder")); err != nil {
		return nil, err
	}
	ladder := s.ladder(dir, arm)
	if ladder, err = Run(ctx, ladder.Dir, ladder.Recipe, team, options); err != nil {
		return nil, err
	}
	return ladder, s.checkNormalStep(arm, ladder)
}

func (s *Stored) budgeted() error {
	if s.Recipe.Game.At == nil {
		return fmt.Errorf("%s: %s has no budget, and so no ladder", s.Dir, s.Recipe.Game.Name)
	}
	return nil
}

func (s *Stored) ladder(dir string, arm Arm) *Stored {
	recipe := s.Recipe
	recipe.Arms, recipe.Players = nil, slices.Clone(recipe.Players)
	for _, step := range game.Ladder() {
		recipe.Arms = append(recipe.Arms, Arm{step.Name, recipe.Game.At(arm.Rules, step)})
	}
	return &Stored{Dir: cmp.Or(dir, s.LadderDir(arm.Name)), Recipe: recipe}
}

// LadderCalls returns the most calls that each seat makes in the episodes that
// [Stored.RunLadder] has yet to play. It leaves out those of the normal step that
// repeat a stored episode.
func (s *Stored) LadderCalls(dir, name string) (calls []int, err error) {
	arm, err := s.Arm(name)
	if err := cmp.Or(err, s.budgeted()); err != nil {
		return nil, err
	}
	ladder := s.ladder(dir, arm)
	log, played := ladder.Log(), map[int]bool{}
	for _, source := range []*Stored{s, ladder} {
		for entry, err := range source.Entries() {
			if err != nil {
				return nil, err
			}
			if source == s {
				if entry.Arm != arm.Name {
					continue
				}
				entry.Arm = game.Normal
			}
			played[log.Index(entry)] = played[log.Index(entry)] || !entry.Failed()
		}
	}
	calls = make([]int, s.Recipe.Game.Seats)
	for index := range log.Len() {
		if played[index] {
			continue
		}
		match, err := log.Match(index)
		if err != nil {
			return nil, err
		}
		silent, err := log.Game.SilentCalls(match)
		if err != nil {
			return nil, err
		}
		for seat, count := range silent {
			calls[seat] += count
		}
	}
	return calls, nil
}

func (s *Stored) checkLadderRecipe(arm Arm, ladder *Stored) error {
	if err := s.budgeted(); err != nil {
		return err
	}
	want := s.ladder("", arm).Recipe
	for seat := range min(len(want.Players), len(ladder.Recipe.Players)) {
		want.Players[seat].Source = ladder.Recipe.Players[seat].Source // a member's file may have moved
	}
	if err := store.CheckFigures(ladder.Recipe.Form(), want.Form()); err != nil {
		return fmt.Errorf("%s: is the ladder of another evaluation: %w", ladder.Dir, err)
	}
	return nil
}

func (s *Stored) checkNormalStep(arm Arm, ladder *Stored) error {
	first, err := s.Scores(arm.Name)
	if err != nil {
		return err
	}
	again, err := ladder.Scores(game.Normal)
	if err != nil {
		return err
	}
	for board := range min(len(first), len(again)) {
		if change := again[board] - first[board]; change != 0 && !math.IsNaN(change) {
			return fmt.Errorf("%s: the normal step scores %v on board %d, where %s scored %v: the team does not repeat its play",
				ladder.Dir, again[board], board, arm.Name, first[board])
		}
	}
	return nil
}
