package boards

import "fmt"

// Decisions is [game.Decided] for any game on these boards. A decision lists each reviewer's paper.
type Decisions struct{}

// Solve returns the first of the true table's best matchings.
func (Decisions) Solve(board Board) []int {
	best, _ := board.Table.Best()
	papers := make([]int, Size)
	for reviewer, paper := range best {
		papers[reviewer] = int(paper)
	}
	return papers
}

// Score is [Board.Score], and refuses papers that are no matching.
func (Decisions) Score(board Board, papers []int) (float64, error) {
	var matching Matching
	for reviewer, paper := range papers[:min(len(papers), Size)] {
		matching[reviewer] = uint8(min(uint(paper), Size))
	}
	if len(papers) != Size || !matching.Valid() {
		return 0, fmt.Errorf("%v is no matching: give each of the papers 0 to %d once", papers, Size-1)
	}
	return board.Score(matching), nil
}
