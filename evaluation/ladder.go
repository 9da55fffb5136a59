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

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
)

// LadderDir returns where an arm's ladder is kept by default.
func (s *Stored) LadderDir(arm string) string { return s.path("ladder-" + url.PathEscape(arm)) }

// Ladders returns the finished ladders that are kept in the evaluation's folder.
func (s *Stored) Ladders() ([]*Stored, error) {
	var ladders []*Stored
	for _, arm := range s.Recipe.Arms {
		dir := s.LadderDir(arm.Name)
		if _, err := os.Stat(filepath.Join(dir, resultFile)); errors.Is(err, fs.ErrNotExist) {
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
// [Ladder], with the same boards, seeds and team. The name is read as by
// [Stored.Arm].
//
// The ladder is an evaluation of its own, whose arms are named for the steps. It
// is kept in dir, or if that is empty in [Stored.LadderDir]. It is an error if
// its normal step does not repeat the arm's scores.
func (s *Stored) RunLadder(ctx context.Context, dir, name string, team Team, options Options) (Result, error) {
	arm, err := s.Arm(name)
	if err != nil {
		return Result{}, err
	}
	if _, err := s.Result(); err != nil {
		return Result{}, err
	}
	if err := s.checkTeam(team, "a ladder"); err != nil {
		return Result{}, err
	}
	ladder := s.ladder(dir, arm)
	result, err := Run(ctx, ladder.Dir, ladder.Recipe, team, options)
	if err != nil {
		return Result{}, err
	}
	return result, s.checkNormalStep(arm, ladder)
}

func (s *Stored) ladder(dir string, arm Arm) *Stored {
	recipe := s.Recipe
	recipe.Arms = nil
	for _, step := range Ladder() {
		recipe.Arms = append(recipe.Arms, Arm{step.Name, step.Apply(arm.Rules)})
	}
	return &Stored{cmp.Or(dir, s.LadderDir(arm.Name)), recipe}
}

// LadderCalls returns the most calls that each seat makes in the episodes that
// [Stored.RunLadder] has yet to play. It leaves out those of the normal step that
// repeat a stored episode.
func (s *Stored) LadderCalls(dir, name string) (calls [2]int, err error) {
	arm, err := s.Arm(name)
	if err != nil {
		return calls, err
	}
	ladder := s.ladder(dir, arm)
	played := map[logbook.Place]bool{}
	for _, source := range []*Stored{s, ladder} {
		for entry, err := range source.Entries() {
			switch {
			case err != nil:
				return calls, err
			case entry.Failed():
			case source == ladder:
				played[logbook.Place{Arm: entry.Arm, Board: entry.Board}] = true
			case entry.Arm == arm.Name:
				played[logbook.Place{Arm: Normal, Board: entry.Board}] = true
			}
		}
	}
	for index := range ladder.Recipe.Episodes() {
		board, step := ladder.Recipe.place(index)
		if played[logbook.Place{Arm: step.Name, Board: board}] {
			continue
		}
		// No episode is longer than one of silence, on any board.
		game, err := conductor.New(step.Rules, boards.Board{}, Opener(board), 0)
		if err != nil {
			return calls, err
		}
		for seat, over := game.Turn(); !over; seat, over = game.Turn() {
			calls[seat]++
			game.Apply(conductor.Reply{})
		}
	}
	return calls, nil
}

func (s *Stored) checkLadderRecipe(arm Arm, ladder *Stored) error {
	want := s.ladder("", arm).Recipe
	for seat := range want.Players {
		want.Players[seat].Source = ladder.Recipe.Players[seat].Source // a member's file may have moved
	}
	if err := store.CheckFigures(ladder.Recipe, want); err != nil {
		return fmt.Errorf("%s: is the ladder of another evaluation: %w", ladder.Dir, err)
	}
	return nil
}

func (s *Stored) checkNormalStep(arm Arm, ladder *Stored) error {
	first, err := s.Scores(arm.Name)
	if err != nil {
		return err
	}
	again, err := ladder.Scores(Normal)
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
