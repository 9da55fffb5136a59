package tensors_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/internal/jobs/tensors"
	"github.com/frugal/frugal/model"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rebuilt makes a member from nothing but an exported file.
func rebuilt(t *testing.T, data []byte) (_ *core.Member, identity string) {
	t.Helper()
	_, header, err := safetensors.ReadMetadata(data)
	check(t, err)
	file, err := safetensors.Deserialize(data)
	check(t, err)
	var weights model.Weights
	var card core.Card
	for key, into := range map[string]any{"shape": &weights.Shape, "rounded": &weights.Rounded, "card": &card} {
		check(t, json.Unmarshal([]byte(header.Metadata()[key]), into))
	}
	for _, tensor := range weights.Shape.Tensors() {
		view, _ := file.Tensor(tensor.Name)
		if want := []uint64{uint64(tensor.Rows), uint64(tensor.Cols)}; !slices.Equal(view.Shape(), want) {
			t.Fatalf("%s has shape %v, want %v", tensor.Name, view.Shape(), want)
		}
		var values model.Floats
		check(t, values.UnmarshalBinary(view.Data()))
		weights.Values = append(weights.Values, values...)
	}
	m, err := member.Kind.New(weights, card)
	check(t, err)
	return m, header.Metadata()["identity"]
}

func TestAnExportHoldsTheWholeMember(t *testing.T) {
	weights, err := model.NewWeights(member.Shape(model.Shape{Width: 8, Layers: 2, Experts: 3, ExpertWidth: 12}), 1)
	check(t, err)
	precise, err := member.Kind.New(weights, core.Card{Name: "tiny", Temperature: 0.5})
	check(t, err)
	for _, want := range []*core.Member{precise, precise.Pack()} {
		var file bytes.Buffer
		check(t, tensors.Write(&file, want))
		got, identity := rebuilt(t, file.Bytes())
		if got.Identity() != want.Identity() || identity != want.Identity() || got.Packed() != want.Packed() ||
			!slices.Equal(got.Weights().Values, want.Weights().Values) {
			t.Errorf("with packed %v, the export is another member", want.Packed())
		}
	}
}
