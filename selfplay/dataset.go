package selfplay

import (
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/model"
)

// A dataset is a supply of taught calls.
type dataset struct {
	teacher Teacher
	layout  int
	boards  game.Boards
	// rules are drawn from evenly, so a repeated entry is taught more often.
	rules []any
	// silent empties every transcript.
	silent bool
}

// call returns the lesson on the index's board.
func (s dataset) call(index int) (Sample, error) {
	board, err := game.At(s.boards, index)
	if err != nil {
		return nil, err
	}
	return s.teacher.Lesson(s.layout, board, s.rules, s.silent, random.Stream(s.boards.Origin().Seed, "teacher", uint64(index)))
}

// fill writes that lesson as an example.
func (s dataset) fill(index int, into *model.Example, policy Policy) error {
	call, err := s.call(index)
	if err == nil {
		call.Fill(into, policy)
	}
	return err
}

// atEveryBudget lists the arms' rules at each step of the ladder, and at the normal step four times.
func (e Setup) atEveryBudget(names []string) (rules []any, err error) {
	arms, err := e.Game.Arms(e.Rules, names...)
	for _, step := range game.Ladder() {
		times := 1
		if step.Name == game.Normal {
			times = 4
		}
		for range times {
			for _, arm := range arms {
				rules = append(rules, e.Game.At(arm.Rules, step))
			}
		}
	}
	return rules, err
}
