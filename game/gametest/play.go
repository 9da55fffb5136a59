package gametest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/frugal/frugal/game"
)

// maxCalls is far beyond any episode that a log could hold.
const maxCalls = 2000

// nonsense is illegal in every game. The engine itself replies "" for a player at fault.
var nonsense = []string{"", "\x00§ no such reply §"}

// A move is one call as it was played.
type move struct {
	seat  int
	seen  snapshot
	reply game.Reply
	legal bool
}

// checkPlay plays the match to its end and checks every call. illegal says whether a seat's next reply is to be.
func (c *checker) checkPlay(illegal func(seat int) bool) (moves []move, err error) {
	state, err := c.game.Start(c.match)
	if err != nil {
		return nil, err
	}
	for {
		episode := state.Episode()
		seat, over := state.Turn()
		if err := c.checkOutcome(c.game.Outcome(episode), moves, over); err != nil {
			return nil, err
		}
		switch {
		case over:
			return moves, c.checkReplay(moves)
		case len(moves) == maxCalls:
			return nil, fmt.Errorf("the episode does not end within %d calls", maxCalls)
		case seat < 0 || seat >= c.game.Seats:
			return nil, fmt.Errorf("call %d goes to seat %d, and there are %d seats", len(moves), seat, c.game.Seats)
		}
		// The bytes are the game's to count, whatever a reply says.
		seen := state.Observe()
		m := move{seat, snap(seen), game.Reply{Cost: game.Cost{TokensRead: 3, Bytes: 5}}, !illegal(seat)}
		if m.reply.Text = nonsense[len(moves)%len(nonsense)]; m.legal {
			m.reply.Text = c.game.Random(seen, c.random)
			c.spoken = append(c.spoken, m.reply.Text)
		}
		state.Apply(m.reply)
		moves = append(moves, m)
	}
}

// checkOutcome holds an episode's outcome to the moves so far.
func (c *checker) checkOutcome(o game.Outcome, moves []move, over bool) error {
	measures := slices.Sorted(maps.Keys(o.Measures))
	if c.measures == nil {
		c.measures = &measures
	}
	outside := func(score float64) bool { return score < 0 || score > 1 }
	switch {
	case !(o.Score >= 0 && o.Score <= 1) || slices.ContainsFunc(slices.Concat(o.Candidates...), outside):
		return fmt.Errorf("a score lies outside 0 to 1: the team's is %v, and the candidates' are %v", o.Score, o.Candidates)
	case !slices.Equal(measures, *c.measures):
		return fmt.Errorf("the measures change their keys from %q to %q", *c.measures, measures)
	case over != (o.Ending != ""):
		return fmt.Errorf("after %d calls the ending is %q, while Turn says that over is %v", len(moves), o.Ending, over)
	case o.Ending == game.Failed || over && c.game.Endings != nil && !slices.Contains(c.game.Endings, o.Ending):
		return fmt.Errorf("the ending %q is not one of the game's", o.Ending)
	case len(o.Calls) != len(moves):
		return fmt.Errorf("the episode cannot replay: its outcome lists %d of %d calls", len(o.Calls), len(moves))
	case len(moves) == 0:
		return nil
	}
	switch m, call := moves[len(moves)-1], o.Calls[len(moves)-1]; {
	case call.Seat != m.seat || call.Text != m.reply.Text || call.Cost.Calls < 1 || call.Cost.TokensRead != m.reply.Cost.TokensRead:
		return fmt.Errorf("seat %d's reply %q is logged as %+v: start from Reply.Logged", m.seat, m.reply.Text, call)
	case m.legal && call.Reason != "":
		return fmt.Errorf("the random reply %q is illegal: %s", call.Text, call.Reason)
	case !m.legal && call.Reason == "":
		return fmt.Errorf("the illegal reply %q is logged with no reason", call.Text)
	case !m.legal && call.Cost.Bytes != 0:
		return fmt.Errorf("the illegal reply %q costs %d bytes", call.Text, call.Cost.Bytes)
	}
	return nil
}

// checkReplay applies the moves afresh, and then replays the episode as verification does: from storage.
func (c *checker) checkReplay(moves []move) error {
	state, err := c.game.Start(c.match)
	if err != nil {
		return err
	}
	var handedOut []any
	var asHanded []snapshot
	for i, m := range moves {
		if seat, over := state.Turn(); over || seat != m.seat {
			return fmt.Errorf("the episode does not replay: call %d no longer goes to seat %d", i, m.seat)
		}
		if err := m.seen.check(snap(state.Observe())); err != nil {
			return fmt.Errorf("the episode does not replay: the observation of call %d %w", i, err)
		}
		handedOut = append(handedOut, state.Episode())
		asHanded = append(asHanded, snap(handedOut[i]))
		state.Apply(m.reply)
	}
	for i, episode := range handedOut {
		if err := asHanded[i].check(snap(episode)); err != nil {
			return fmt.Errorf("later replies change the episode that was handed out after %d calls: it %w", i, err)
		}
	}
	stored, err := throughStorage("an episode", state.Episode(), c.game.DecodeEpisode)
	if err != nil {
		return err
	}
	if err := c.game.Replay(c.match, stored, nil); err != nil {
		return fmt.Errorf("the episode does not replay: %w", err)
	}
	return nil
}

// after returns a match's state once some moves are made. A state cannot be copied, so this is how a reply is tried out.
func (c *checker) after(match game.Match[any, any], moves []move) game.State[any, any] {
	state, err := c.game.Start(match)
	if err != nil {
		panic(err) // it has started before
	}
	for _, m := range moves {
		state.Apply(m.reply)
	}
	return state
}

// isLegal tries a reply out after some moves.
func (c *checker) isLegal(match game.Match[any, any], moves []move, text string) bool {
	state := c.after(match, moves)
	state.Apply(game.Reply{Text: text})
	return c.game.Outcome(state.Episode()).Calls[len(moves)].Reason == ""
}
