package game_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"strconv"

	"github.com/frugal/frugal/game"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Panic(err)
	}
	return value
}

// In sums each of two seats sees one digit, and says a number. The last should be their sum.
type sums struct{}

type board struct {
	Digits [2]int `json:"digits"`
	Note   string `json:"note,omitempty"`
}

func (b *board) Validate() error {
	if max(b.Digits[0], b.Digits[1]) > 9 {
		return errors.New("a digit is over 9")
	}
	return nil
}

type rules struct {
	Turns  int            `json:"turns"`
	Prices map[string]int `json:"prices"`
}

func (r rules) Validate() error {
	if r.Turns < 1 {
		return errors.New("there are no turns")
	}
	return nil
}

type observation struct{ Own, Heard int }

type episode struct {
	Calls  []game.Call `json:"calls"`
	Score  float64     `json:"score"`
	Ending string      `json:"ending"`
}

func (sums) Name() string { return "sums" }
func (sums) Seats() int   { return 2 }
func (sums) Rules() rules { return rules{2, map[string]int{"number": 1}} }

func (sums) Boards() game.Source {
	return game.Generator[board]{
		"main": func(r *rand.Rand) board { return board{Digits: [2]int{r.IntN(10), r.IntN(10)}} },
		"easy": func(r *rand.Rand) board { return board{Digits: [2]int{r.IntN(10), 0}} },
	}
}

func (sums) Start(m game.Match[board, rules]) (game.State[observation, episode], error) {
	return &state{Match: m}, nil
}

func (sums) Outcome(e episode) game.Outcome {
	return game.Outcome{Score: e.Score, Ending: e.Ending, Calls: e.Calls}
}

type state struct {
	game.Match[board, rules]
	said int
	log  episode
}

func (s *state) seat() int            { return (s.Opener + len(s.log.Calls)) % 2 }
func (s *state) Turn() (int, bool)    { return s.seat(), s.log.Ending != "" }
func (s *state) Observe() observation { return observation{s.Board.Digits[s.seat()], s.said} }
func (s *state) Episode() episode     { return s.log }

func (s *state) Apply(reply game.Reply) {
	call := reply.Logged(s.seat())
	if number, err := strconv.Atoi(reply.Text); err != nil {
		call.Reason = "not a number"
	} else {
		s.said, call.Cost.Bytes = number, s.Rules.Prices["number"]
	}
	if s.log.Calls = append(s.log.Calls, call); len(s.log.Calls) == s.Rules.Turns {
		if s.log.Ending = game.Answered; s.said == s.Board.Digits[0]+s.Board.Digits[1] {
			s.log.Score = 1
		}
	}
}

// A game needs six methods. Package evaluation plays whole sets as this plays one board.
func Example() {
	g := game.New(sums{})
	adder := game.Script("adder", func(seen observation, _ *rand.Rand) string { return strconv.Itoa(seen.Own + seen.Heard) })
	match := must(g.Match(g.Boards.List("one", []any{board{Digits: [2]int{3, 4}}}), 0, g.Rules, 1))

	state, actors := must(g.Start(match)), must(g.Cast(match, []game.Player{adder, adder}))
	for seat, over := state.Turn(); !over; seat, over = state.Turn() {
		reply := must(actors[seat](context.Background(), state.Observe()))
		fmt.Println("seat", seat, "says", reply.Text)
		state.Apply(reply)
	}
	fmt.Println("score:", g.Outcome(state.Episode()).Score)
	fmt.Println("replays:", g.Replay(match, state.Episode(), nil) == nil)
	// Output:
	// seat 0 says 3
	// seat 1 says 7
	// score: 1
	// replays: true
}
