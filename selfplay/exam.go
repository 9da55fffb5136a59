package selfplay

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// An exam is one board's questions. After the first error the rest mean nothing.
type exam struct {
	game.Match[boards.Board, conductor.Rules]
	ctx    context.Context
	player agents.Agent
	random *rand.Rand
	err    error
}

func (x *exam) reply(seen conductor.Observation) (reply conductor.Reply) {
	if x.err == nil {
		reply, x.err = x.player.Act(x.ctx, seen, x.random)
	}
	return reply
}

// candidate returns the player's candidate, and whether its record was legal.
func (x *exam) candidate(seen conductor.Observation) (boards.Matching, bool) {
	record, err := conductor.ParseRecord(x.reply(seen).Text)
	return record.Candidate, err == nil && seen.Check(record) == nil
}

// quality is the candidate's sum on a table over the best sum there.
func (x *exam) quality(seen conductor.Observation, table boards.Table) mean {
	candidate, legal := x.candidate(seen)
	if !legal {
		return one(0)
	}
	return one(boards.Board{Table: table}.Score(candidate))
}

// start begins a game that has room for the exams' scenes, whatever the run's rules.
func (x *exam) start() *conductor.Game {
	rules := x.Rules
	rules.Turns, rules.Budget = max(rules.Turns, statedCells), max(rules.Budget, statedCells*rules.Prices.Statement)
	g, _ := conductor.New(rules, x.Board, x.Opener, x.Seed) // the examiner has checked the rules
	return g
}

func (x *exam) ownView() mean {
	return x.quality(x.start().Observe(), x.Board.Known(x.Board.Seen[x.Opener]))
}

// statedCells is how many numbers the listener has heard in each scene.
const statedCells = 4

// speak plays a turn that states some cells, with the player's own candidate.
func (x *exam) speak(g *conductor.Game, move conductor.Move, cells []boards.Cell) {
	seen := g.Observe()
	record := conductor.Record{Move: move}
	if record.Candidate, _ = x.candidate(seen); !record.Candidate.Valid() {
		record.Candidate = anyMatching
	}
	for _, c := range cells {
		record.Statements = append(record.Statements, conductor.Statement{Cell: c, Shown: seen.View.Shown[c]})
	}
	g.Apply(conductor.Reply{Text: record.String()})
}

// cells returns some of a seat's cells, in random order or from the highest down.
func (x *exam) cells(seat int, highest bool) []boards.Cell {
	cells := slices.Collect(x.Board.Seen[seat].All())
	if highest {
		slices.SortStableFunc(cells, func(a, b boards.Cell) int { return int(x.Board.Table[b]) - int(x.Board.Table[a]) })
	} else {
		x.random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	}
	return cells[:min(statedCells, len(cells))]
}

func (x *exam) afterOpening(cells []boards.Cell) conductor.Observation {
	g := x.start()
	x.speak(g, conductor.None, cells)
	return g.Observe()
}

func (x *exam) toldTopFour() mean {
	return x.quality(x.afterOpening(x.cells(x.Opener, true)), x.Board.Table)
}

func (x *exam) followsAnOpening() mean { return x.follows(x.afterOpening(x.cells(x.Opener, false))) }

func (x *exam) followsInDialogue() mean {
	g, openers, listeners := x.start(), x.cells(x.Opener, false), x.cells(1-x.Opener, false)
	x.speak(g, conductor.None, openers[:len(openers)/2])
	x.speak(g, conductor.None, listeners[:len(listeners)/2])
	x.speak(g, []conductor.Move{conductor.None, conductor.Propose}[x.random.IntN(2)], openers[len(openers)/2:])
	return x.follows(g.Observe())
}

// dialogue has the player talk to itself, under the run's own rules.
func (x *exam) dialogue() conductor.Episode {
	g, _ := conductor.New(x.Rules, x.Board, x.Opener, x.Seed)
	for _, over := g.Turn(); !over; _, over = g.Turn() {
		g.Apply(x.reply(g.Observe()))
	}
	return g.Episode()
}

// The true values that a stated number is set to.
const lowValue, highValue = 5, 95

// follows changes the first number of the opener's latest message that is news to
// the listener. The case counts only if the change decides the cell's place in the exact matching.
func (x *exam) follows(seen conductor.Observation) mean {
	latest := &seen.Transcript[len(seen.Transcript)-1]
	at := slices.IndexFunc(latest.Statements, func(s conductor.Statement) bool { return !seen.View.Seen.Has(s.Cell) })
	if at < 0 {
		return mean{}
	}
	cell, held := latest.Statements[at].Cell, x.Board.Known(seen.View.Seen|told(&seen))

	followed := true
	for _, value := range []uint8{lowValue, highValue} {
		held[cell] = value
		wanted := value == highValue
		if exact, _ := held.Best(); exact.Cells().Has(cell) != wanted {
			return mean{}
		}
		latest.Statements[at].Shown = int(float64(value) * x.Board.Scale[x.Opener])
		candidate, legal := x.candidate(seen)
		followed = followed && legal && candidate.Cells().Has(cell) == wanted
	}
	return oneIf(followed)
}
