package ceilings

import (
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/internal/random"
)

// Ties says which of several equally good matchings a listener takes.
type Ties string

// The ways to break ties.
const (
	// RandomTies draws an order of reviewers and papers for each board.
	RandomTies Ties = "random"
	// FirstTies takes the first matching by paper, reviewer by reviewer, as the hardness
	// filter does. The filter keeps the boards on which that is unlucky, so rungs read low.
	FirstTies Ties = "first"
)

// Measure returns a board's scores after each of the given numbers of
// statements. The seed and the board's index in its set fix the ties and the random
// rungs, each of which is a mean over 16 orders. No figure depends on which other
// numbers are asked for. Measure panics on a negative number.
func Measure(board boards.Board, statements []int, seed uint64, index int) []Scores {
	return RandomTies.Measure(board, statements, seed, index)
}

// Measure is the function [Measure] with this way to break ties.
func (t Ties) Measure(board boards.Board, statements []int, seed uint64, index int) []Scores {
	if t != FirstTies {
		board = boards.Relabel(random.Stream(seed, "rung/ties", uint64(index))).Board(board)
	}
	scores := make([]Scores, len(statements))
	if len(statements) == 0 {
		return scores
	}
	if slices.Min(statements) < 0 {
		panic("ceilings: negative number of statements")
	}

	// Sums stay exact until the one division at the end.
	_, best := board.Table.Best()
	l := &listener{board: &board}
	sums := make([]Scores, len(statements))
	for seat := range board.Seen {
		l.own = board.Seen[seat]
		partner := board.Seen[1-seat]
		lacking := partner &^ l.own
		traces := [Rungs]trace{
			Alone:       l.highestFirst(0),
			Random:      l.randomOrders(lacking, random.Stream(seed, "rung/random", uint64(index), uint64(seat))),
			Tell:        l.highestFirst(lacking),
			Ask:         l.asking(partner),
			Omniscient:  l.mostUsefulFirst(lacking),
			RandomBlind: l.randomOrders(partner, random.Stream(seed, "rung/random-blind", uint64(index), uint64(seat))),
			TellBlind:   l.highestFirst(partner),
		}
		l.follow(&traces, statements, sums)
		for i := range scores {
			for rung := range Rungs {
				scores[i][rung] += sums[i][rung]
			}
		}
	}
	for i := range scores {
		for rung, sum := range scores[i] {
			scores[i][rung] = 1 // as boards.Board.Score rules for a table of zeros
			if best > 0 {
				scores[i][rung] = sum / float64(len(board.Seen)*best)
			}
		}
	}
	return scores
}

// follow runs every trace, and sets sums[i] to the true sums that they reach
// after statements[i] statements.
func (l *listener) follow(traces *[Rungs]trace, statements []int, sums []Scores) {
	// No trace outlasts the cells of the table.
	last := min(slices.Max(statements), boards.Cells)
	for made := 0; made <= last; made++ {
		for rung, trace := range traces {
			if Rung(rung) == Fair {
				continue
			}
			if made > 0 {
				trace.next()
			}
			for i, count := range statements {
				if min(count, last) == made {
					sums[i][rung] = l.meanSum(trace.known)
				}
			}
		}
	}
	for i := range sums {
		sums[i][Fair] = max(sums[i][Tell], sums[i][Ask])
	}
}
