package boards

import (
	"fmt"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/kernels/assign"
)

const (
	// maxDraws bounds the search for one board. The hardest built-in set needs
	// about 2,700 draws.
	maxDraws = 1_000_000
	// A draw takes three lanes of the solver: its true table, then each seat's.
	tablesPerDraw = 3
	drawsAtOnce   = assign.Lanes / tablesPerDraw
	// A search that has taken longSearch draws gets the whole vector. Little of
	// it is then wasted, and a hardness that cannot be met is found out sooner.
	longSearch = 64
)

// Draw returns the board with an index: the first of its draws that is hard
// enough. It fails if none of a million is, and never returns an easier board.
func (d Distribution) Draw(purpose Purpose, seed uint64, index int) (Board, error) {
	var board [1]Board
	_, err := d.DrawMany(board[:], purpose, seed, index)
	return board[0], err
}

// DrawMany sets into[i] to the board with index first+i, faster than a call of
// [Distribution.Draw] for each. It returns the number of draws that the boards
// took, each up to and including its kept one.
func (d Distribution) DrawMany(into []Board, purpose Purpose, seed uint64, first int) (int, error) {
	if err := d.Validate(); err != nil {
		return 0, err
	}
	if err := purpose.Validate(); err != nil {
		return 0, err
	}
	setKey := random.Key(seed, d.Name)
	f := filter{probabilities: d.probabilities(), hardness: d.Hardness}
	searches := make([]search, 0, drawsAtOnce)
	for begun := 0; begun < len(into) || len(searches) > 0; {
		for ; begun < len(into) && len(searches) < drawsAtOnce; begun++ {
			searches = append(searches, search{place: begun, key: random.Key(setKey, string(purpose), uint64(first+begun))})
		}
		sharing := searches
		if searches[0].rejected >= longSearch {
			sharing = searches[:1]
		}
		f.advance(sharing, into)

		open := searches[:0]
		for _, s := range searches {
			if s.rejected == maxDraws {
				return 0, fmt.Errorf("boards %q: none of %d draws met hardness %v: lower the hardness, or let the seats share fewer cells",
					d.Name, maxDraws, d.Hardness)
			}
			if !s.found {
				open = append(open, s)
			}
		}
		searches = open
	}
	return f.judged, nil
}

// A search goes through one board's draws in order.
type search struct {
	key             uint64
	place           int // among the boards asked for
	drawn, rejected int
	found           bool
}

// A filter makes and judges one vector of draws at a time.
type filter struct {
	probabilities probabilities
	hardness      float64
	judged        int

	draws     [drawsAtOnce]draw
	tables    [assign.Lanes][Cells]uint8
	solutions [assign.Lanes]assign.Solution
}

// advance deals a vector of draws among the searches, and stores what they find.
func (f *filter) advance(searches []search, into []Board) {
	var owners [drawsAtOnce]*search
	for i, turn := 0, 0; i < drawsAtOnce; i++ {
		s := &searches[turn]
		f.draws[i].fill(wordsOfDraw(s.key, s.drawn), f.probabilities, (*[tablesPerDraw][Cells]uint8)(f.tables[tablesPerDraw*i:]))
		s.drawn++
		owners[i] = s
		if turn++; turn == len(searches) {
			turn = 0
		}
	}
	assign.SolveMany(f.solutions[:], f.tables[:])
	for i, s := range owners {
		if s.found || s.rejected == maxDraws {
			continue
		}
		f.judged++
		truth, solved := (*Table)(&f.tables[tablesPerDraw*i]), f.solutions[tablesPerDraw*i:]
		alone := max(truth.Sum(solved[1].Matching), truth.Sum(solved[2].Matching))
		if f.hardness*float64(alone) < float64(solved[0].Sum) {
			into[s.place], s.found = f.draws[i].board(truth), true
		} else {
			s.rejected++
		}
	}
}
