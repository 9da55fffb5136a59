package prompt

import (
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// Token is one of a member's words. The 256 bytes come first, then the cells, then the moves.
type Token = int32

const (
	firstCell Token = 256
	firstMove       = firstCell + boards.Cells
	moveCount       = Token(conductor.RejectAndPropose) + 1
)

// The tokens that are neither cells nor moves. Say and Ask are each followed by a cell.
const (
	Say Token = firstMove + moveCount + iota
	Ask
	End
	promptMark
	recordMark
	vocabulary
)

// CellToken returns a cell's token. The cell's index is its position in the prompt.
func CellToken(c boards.Cell) Token { return firstCell + Token(c) }

// MoveToken returns a move's token.
func MoveToken(m conductor.Move) Token { return firstMove + Token(m) }

func asCell(t Token) (boards.Cell, bool) {
	return boards.Cell(t - firstCell), t >= firstCell && t < firstMove
}

func asMove(t Token) (conductor.Move, bool) {
	return conductor.Move(t - firstMove), t >= firstMove && t < Say
}

// specials names the tokens after the bytes.
var specials = func() (names []string) {
	for c := range boards.Cell(boards.Cells) {
		names = append(names, c.String())
	}
	for m := range conductor.Move(moveCount) {
		names = append(names, m.String())
	}
	return append(names, "<say>", "<ask>", "<end>", "<prompt>", "<record>")
}()

// Specials names the tokens after the bytes, for a tokenizer.
func Specials() []string { return slices.Clone(specials) }
