package scripted

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/scripted/belief"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

// A player is a policy, as data.
type player struct {
	name    string
	random  bool // draws its speech and its move
	tells   bool // states its highest cells unasked
	asks    bool // spends its question allowance, and answers questions
	haggles bool // reads proposals, and counter-proposes
	waits   int  // turns that pass before it proposes, while it can still wait
	// firstTies is set for a player of release 0.1, which broke ties as the hardness filter does.
	firstTies bool
}

var players = []player{
	{name: "random", random: true},
	{name: "tell", tells: true, waits: 2},
	{name: "ask", asks: true, waits: math.MaxInt},
	{name: "exact", tells: true, haggles: true, waits: 1},
	{name: "exact-ask", tells: true, asks: true, haggles: true, waits: 1},
}

// Names lists what [Named] accepts.
func Names() []string {
	names := make([]string, len(players))
	for i, p := range players {
		names[i] = p.name
	}
	return names
}

// Named returns a scripted player, such as "exact".
func Named(name string) (agents.Agent, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return players[i], nil
	}
	return nil, fmt.Errorf("there is no scripted player %q: use one of %s", name, strings.Join(Names(), ", "))
}

func (p player) Name() string { return "scripted:" + p.name + " (solver)" }

// Identity tells a player from its namesake of release 0.1, which was known by its name.
func (p player) Identity() string {
	if p.firstTies {
		return ""
	}
	return p.Name() + ", ties at random"
}

// Unidentified returns the player that a stored result means by this name with no identity.
func (p player) Unidentified() game.Player {
	p.firstTies = true
	return p
}

// best breaks ties in an order that follows from the view alone, and so holds for a whole episode.
func (p player) best(table boards.Table, view boards.View) boards.Matching {
	if p.firstTies {
		first, _ := table.Best()
		return first
	}
	return boards.Relabel(random.Stream(uint64(view.Seen), "ties")).Best(table)
}

func (p player) Act(_ context.Context, seen conductor.Observation, stream *rand.Rand) (conductor.Reply, error) {
	past := belief.Recall(seen.Transcript)
	if !p.haggles {
		past.Proposed = 0
	}
	table := belief.Estimate(seen.View, &past)
	draft := draft{seen: &seen}
	draft.Candidate = p.best(table, seen.View)

	if p.random {
		draft.improvise(stream)
	} else {
		draft.Move = p.move(&seen, table, draft.Candidate)
		p.speak(&draft, &past)
	}
	return conductor.Reply{Text: draft.String(), Cost: game.Cost{Calls: 1}}, nil
}

func (p player) move(seen *conductor.Observation, table boards.Table, candidate boards.Matching) conductor.Move {
	// A proposal on the last turn cannot be accepted.
	mayPropose := seen.Allowed.TurnsLeft > 1 && slices.ContainsFunc(seen.Moves(), conductor.Move.Proposes)
	switch {
	case seen.Pending != nil && mayPropose && p.haggles && table.Sum(candidate) > table.Sum(*seen.Pending):
		return conductor.RejectAndPropose
	case seen.Pending != nil:
		return conductor.Accept
	case mayPropose && (seen.Allowed.Turn >= p.waits || seen.Allowed.TurnsLeft == 2):
		return conductor.Propose
	}
	return conductor.None
}

func (p player) speak(d *draft, past *belief.Memory) {
	view, allowed := d.seen.View, d.seen.Allowed
	// The partner makes the free proposal, so the opener must save for a
	// counter-proposal if there are turns enough to have one accepted.
	if opener := allowed.Turn%2 == 0; p.haggles && opener && allowed.TurnsLeft >= 4 && !d.Move.Proposes() {
		d.reserve = allowed.Prices.Proposal
	}

	news := view.Seen &^ past.Said &^ past.Told.Seen
	if p.asks {
		d.state(belief.HighestFirst(view, news&past.Wanted))
		news &^= past.Wanted
		unknown := slices.Collect((d.Candidate.Cells() &^ view.Seen &^ past.Told.Seen &^ past.Asked).All())
		d.ask(unknown[:min(len(unknown), allowed.QuestionAllowance/allowed.Prices.Question)])
	}
	if p.tells {
		d.state(belief.HighestFirst(view, news))
	}
}
