package teacher

import (
	"math"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/selfplay"
)

// An exam is one board's questions.
type exam struct {
	*selfplay.Exam
	board boards.Board
}

// Examine asks for a candidate with nothing heard, and after four statements in three scenes.
func (Teacher) Examine(on *selfplay.Exam) selfplay.Answers {
	x := exam{on, on.Board.(boards.Board)}
	return selfplay.Answers{OwnView: x.ownView(), ToldTopFour: x.toldTopFour(), Follows: x.followsAnOpening(), FollowsInDialogue: x.followsInDialogue()}
}

// candidate returns the player's candidate, and whether its record was legal.
func (x *exam) candidate(seen conductor.Observation) (boards.Matching, bool) {
	record, err := conductor.ParseRecord(x.Reply(seen).Text)
	return record.Candidate, err == nil && seen.Check(record) == nil
}

// quality is the candidate's sum on a table over the best sum there.
func (x *exam) quality(seen conductor.Observation, table boards.Table) float64 {
	candidate, legal := x.candidate(seen)
	if !legal {
		return 0
	}
	return boards.Board{Table: table}.Score(candidate)
}

// start begins a game that has room for the exams' scenes, whatever the run's rules.
func (x *exam) start() *conductor.Game {
	rules := x.Rules.(conductor.Rules)
	rules.Turns, rules.Budget = max(rules.Turns, statedCells), max(rules.Budget, statedCells*rules.Prices.Statement)
	g, _ := conductor.New(rules, x.board, x.Opener, x.Seed) // the examiner has checked the rules
	return g
}

func (x *exam) ownView() float64 {
	return x.quality(x.start().Observe(), x.board.Known(x.board.Seen[x.Opener]))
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
	cells := slices.Collect(x.board.Seen[seat].All())
	if highest {
		slices.SortStableFunc(cells, func(a, b boards.Cell) int { return int(x.board.Table[b]) - int(x.board.Table[a]) })
	} else {
		x.Random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	}
	return cells[:min(statedCells, len(cells))]
}

func (x *exam) afterOpening(cells []boards.Cell) conductor.Observation {
	g := x.start()
	x.speak(g, conductor.None, cells)
	return g.Observe()
}

func (x *exam) toldTopFour() float64 {
	return x.quality(x.afterOpening(x.cells(x.Opener, true)), x.board.Table)
}

func (x *exam) followsAnOpening() float64 { return x.follows(x.afterOpening(x.cells(x.Opener, false))) }

func (x *exam) followsInDialogue() float64 {
	g, openers, listeners := x.start(), x.cells(x.Opener, false), x.cells(1-x.Opener, false)
	x.speak(g, conductor.None, openers[:len(openers)/2])
	x.speak(g, conductor.None, listeners[:len(listeners)/2])
	x.speak(g, []conductor.Move{conductor.None, conductor.Propose}[x.Random.IntN(2)], openers[len(openers)/2:])
	return x.follows(g.Observe())
}

// The true values that a stated number is set to.
const lowValue, highValue = 5, 95

// follows changes the first number of the opener's latest message that is news to
// the listener. The case counts only if the change decides the cell's place in the exact matching.
func (x *exam) follows(seen conductor.Observation) float64 {
	latest := &seen.Transcript[len(seen.Transcript)-1]
	at := slices.IndexFunc(latest.Statements, func(s conductor.Statement) bool { return !seen.View.Seen.Has(s.Cell) })
	if at < 0 {
		return math.NaN()
	}
	cell, held := latest.Statements[at].Cell, x.board.Known(seen.View.Seen|told(&seen))

	followed := true
	for _, value := range []uint8{lowValue, highValue} {
		held[cell] = value
		wanted := value == highValue
		if exact, _ := held.Best(); exact.Cells().Has(cell) != wanted {
			return math.NaN()
		}
		latest.Statements[at].Shown = int(float64(value) * x.board.Scale[x.Opener])
		candidate, legal := x.candidate(seen)
		followed = followed && legal && candidate.Cells().Has(cell) == wanted
	}
	if !followed {
		return 0
	}
	return 1
}
