package tensors

import (
	"encoding/json"
	"io"

	"github.com/nlpodyssey/safetensors"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/model"
)

// version changes with the tensors' names or the metadata's meaning.
const version = "1"

// Write writes each of a member's tensors as a matrix of 32-bit floats. A
// packed member's ternary tensors hold their three levels, and any other's the
// precise values that play rounds.
func Write(w io.Writer, m *core.Member) error {
	weights := m.Weights()
	views := map[string]safetensors.TensorView{}
	var ternary []string
	for _, tensor := range weights.Shape.Tensors() {
		data, err := model.Floats(tensor.In(weights.Values)).MarshalBinary()
		if err != nil {
			return err
		}
		views[tensor.Name], err = safetensors.NewTensorView(safetensors.F32, []uint64{uint64(tensor.Rows), uint64(tensor.Cols)}, data)
		if err != nil {
			return err
		}
		if tensor.Ternary {
			ternary = append(ternary, tensor.Name)
		}
	}

	metadata := map[string]string{"frugal": version, "identity": m.Identity()}
	// Metadata can only be text.
	for key, value := range map[string]any{"shape": weights.Shape, "card": m.Card(), "ternary": ternary, "rounded": weights.Rounded} {
		text, err := json.Marshal(value)
		if err != nil {
			return err
		}
		metadata[key] = string(text)
	}
	return safetensors.SerializeToWriter(views, metadata, w)
}
