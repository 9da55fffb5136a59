package prompt

import (
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/model"
)

// A Layout numbers an arrangement of tokens, features and scans.
// Weights make sense only under the layout that they were trained with.
type Layout int

const (
	// Aligned is scanned in one order. It gives a told number in the seat's own
	// units once it can, and leaves out the prices.
	Aligned Layout = 1
	// Plain is scanned in four orders. It never relates one seat's numbers to
	// the other's, and has the prices.
	Plain Layout = 2
)

// Validate reports a number that is no layout's.
func (l Layout) Validate() error {
	if l != Aligned && l != Plain {
		return fmt.Errorf("layout is %d, and must be %d or %d", l, Aligned, Plain)
	}
	return nil
}

// Shape completes a shape with the layout's tokens, features and grid. A larger vocabulary is kept.
func (l Layout) Shape(s model.Shape) model.Shape {
	s.Vocabulary = max(s.Vocabulary, int(vocabulary))
	s.Features, s.GridRows, s.GridColumns = alignedFeatures, 0, 0
	if l == Plain {
		s.Features, s.GridRows, s.GridColumns = plainFeatures, boards.Size, boards.Size
	}
	return s
}
