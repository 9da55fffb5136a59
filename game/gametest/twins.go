package gametest

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
)

// tries is how many replies are drawn in search of a suitable one.
const tries = 8

// checkIllegal plays some moves again with other illegal replies from the one seat that made any.
func (c *checker) checkIllegal(moves []move, clumsy int) error {
	state, twins := c.after(c.match, nil), slices.Clone(moves)
	for i, m := range moves {
		if seat, over := state.Turn(); over || seat != m.seat {
			return fmt.Errorf("what an illegal reply says changes who makes call %d", i)
		}
		if m.seat != clumsy {
			if err := m.seen.check(snap(state.Observe())); err != nil {
				return fmt.Errorf("what seat %d's illegal reply says changes what seat %d observes: it %w", clumsy, m.seat, err)
			}
		}
		if !m.legal {
			twins[i].reply.Text = c.otherIllegal(twins[:i], m.reply.Text)
		}
		state.Apply(twins[i].reply)
	}
	if err := c.outcomeOf(c.after(c.match, moves)).check(c.outcomeOf(state)); err != nil {
		return fmt.Errorf("what an illegal reply says changes the outcome: it %w", err)
	}
	return nil
}

// otherIllegal prefers a reply that was legal elsewhere, since a game may apply part of that before refusing it.
func (c *checker) otherIllegal(moves []move, text string) string {
	for range tries {
		if other := c.spoken[c.random.IntN(len(c.spoken))]; !c.isLegal(c.match, moves, other) {
			return other
		}
	}
	return nonsense[(slices.Index(nonsense, text)+1)%len(nonsense)]
}

// outcomeOf leaves out how the illegal calls were worded.
func (c *checker) outcomeOf(state game.State[any, any]) snapshot {
	o := c.game.Outcome(state.Episode())
	o.Calls = slices.Clone(o.Calls)
	for i, call := range o.Calls {
		if call.Reason != "" {
			o.Calls[i] = game.Call{Seat: call.Seat, Cost: call.Cost, Reason: "illegal"}
		}
	}
	return snap(o)
}

// checkSecrets has each seat hear the same replies on two boards that differ only in what it cannot see.
func checkSecrets[B any](c *checker, redraw func(B, int, *rand.Rand) B) error {
	if redraw == nil {
		return errors.New("no secret can be tested: give Options.Redraw, or list the arm as Pooled")
	}
	for seat := range c.game.Seats {
		board, twin := snap(c.match.Board), c.match
		twin.Board = redraw(c.match.Board.(B), seat, c.random)
		if board != snap(c.match.Board) {
			return errors.New("no secret can be tested: Redraw changes the board that it is given")
		}
		if c.redrawn++; board != snap(twin.Board) {
			c.changed++
		}
		if err := c.checkAlike(twin, seat); err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) checkAlike(twin game.Match[any, any], watched int) error {
	a := c.after(c.match, nil)
	b, err := c.game.Start(twin)
	if err != nil {
		return fmt.Errorf("on a redrawn board: %w", err)
	}
	for moves := []move(nil); len(moves) < maxCalls; {
		// The rules may let a secret decide who moves, or that nobody does.
		seat, over := a.Turn()
		if twinSeat, twinOver := b.Turn(); over || twinOver || seat != twinSeat {
			break
		}
		seen := a.Observe()
		if seat == watched {
			if err := snap(seen).check(snap(b.Observe())); err != nil {
				return fmt.Errorf("seat %d observes another's secrets: in call %d its observation %w", seat, len(moves), err)
			}
		}
		var reply game.Reply // illegal on both, unless one is found that is legal on both
		for range tries {
			if text := c.game.Random(seen, c.random); c.isLegal(twin, moves, text) {
				reply.Text = text
				break
			}
		}
		a.Apply(reply)
		b.Apply(reply)
		moves = append(moves, move{reply: reply})
	}
	return nil
}
