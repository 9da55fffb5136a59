package selfplay

import (
	"fmt"
	"strings"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/model"
)

// borrow copies a donor's layers and pointer into weights of the same sizes. The embeddings and
// the output layer stay as they are, since tokens and features mean other things in each game.
func borrow(weights model.Weights, donor *core.Member) error {
	own, lent := weights.Shape, donor.Weights().Shape
	switch {
	case donor.Packed():
		return fmt.Errorf("%s is packed for play, and lacks the precise weights that teaching needs", donor.Name())
	case own.Width != lent.Width || own.Layers != lent.Layers || own.Experts != lent.Experts || own.ExpertWidth != lent.ExpertWidth:
		return fmt.Errorf("%s has width %d, %d layers and %d experts of width %d: give the new member the same",
			donor.Name(), lent.Width, lent.Layers, lent.Experts, lent.ExpertWidth)
	}
	for _, tensor := range own.Tensors() {
		for _, from := range lent.Tensors() {
			if from.Name == tensor.Name && from.Len() == tensor.Len() && !strings.HasPrefix(from.Name, "embedding.") && !strings.HasPrefix(from.Name, "head.") {
				copy(tensor.In(weights.Values), from.In(donor.Weights().Values))
			}
		}
	}
	return nil
}
