package main

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
)

const (
	seats, slots = 3, 12
	price        = 3 // bytes for a statement, such as 4=9
)

// A board has each seat's rating of each slot, from 0 to 9.
type board [seats][slots]int

func (b board) Validate() error {
	if all := slices.Concat(b[0][:], b[1][:], b[2][:]); slices.Min(all) < 0 || slices.Max(all) > 9 {
		return errors.New("a rating is outside 0 to 9")
	}
	return nil
}

// score places a slot's total between the worst, at 0, and the best, at 1.
func (b board) score(slot int) float64 {
	totals := make([]float64, slots)
	for s := range totals {
		totals[s] = float64(b[0][s] + b[1][s] + b[2][s])
	}
	worst, best := slices.Min(totals), slices.Max(totals)
	return 1 - (best-totals[slot])/max(best-worst, 1)
}

type rules struct {
	Budget int  `json:"budget"` // each seat's bytes
	Alone  bool `json:"alone"`  // the opener picks at once
	Pooled bool `json:"pooled"` // it has heard every rating
}

func (r rules) Validate() error {
	if r.Budget < 0 {
		return errors.New("the budget is negative")
	}
	return nil
}

type meeting struct{}

func (meeting) Name() string { return "meeting" }
func (meeting) Seats() int   { return seats }
func (meeting) Rules() rules { return rules{Budget: 3 * price} }

func (meeting) Boards() game.Source {
	return game.Generator[board]{"main": func(random *rand.Rand) (b board) {
		for i := range seats * slots {
			b[i/slots][i%slots] = random.IntN(10)
		}
		return b
	}}
}

func (meeting) Start(m game.Match[board, rules]) (game.State[observation, episode], error) {
	s := &state{Match: m}
	for i := 0; m.Rules.Pooled && i < seats*slots; i++ {
		s.heard = append(s.heard, statement{i / slots, i % slots, m.Board[i/slots][i%slots]})
	}
	return s, nil
}

func (meeting) Outcome(e episode) game.Outcome {
	return game.Outcome{Score: e.Score, Ending: e.Ending, Calls: e.Calls}
}

// Arms gives the dialogue its controls.
func (meeting) Arms(base rules) (usual, further []game.Arm[rules]) {
	return []game.Arm[rules]{
		{Name: "S-local", Rules: rules{Alone: true}},
		{Name: "S-pooled", Rules: rules{Alone: true, Pooled: true}},
		{Name: game.Treatment, Rules: base},
	}, nil
}

// At gives the game its ladder.
func (meeting) At(r rules, step game.Step) rules {
	r.Budget = step.Of(r.Budget)
	return r
}
