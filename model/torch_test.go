package model

import (
	"encoding/json"
	"math"
	"os"
	"testing"
)

// reference is what scripts/peers/torch_reference.py writes.
type reference struct {
	Shape       Shape
	LossWeights LossWeights `json:"loss_weights"`
	NoiseKey    uint64      `json:"noise_key"`
	Clip        float32
	Examples    []struct {
		Prompt []referencePosition
		Steps  []struct {
			Position  referencePosition
			NLLWeight float32 `json:"nll_weight"`
			Targets   []Target
			Copy      []int32 // empty to generate, and nil for no copy losses
			Action    int32
			Advantage float32
			OldProb   float32 `json:"old_prob"`
		}
	}
	Weights map[string][]float32

	TrainingProbs []float64 `json:"training_probs"` // steps × vocabulary, under the head's sample
	DecodingProbs []float64 `json:"decoding_probs"` // the same under its means
	Losses        map[string]float64
	Gradients     map[string][]float64 // of the total loss
}

type referencePosition struct {
	Token    int32
	Features []Feature
}

// examples builds the reference's examples, with their NLL and PPO terms at the given weights.
func (r reference) examples(nll, ppo float32) []Example {
	examples := make([]Example, len(r.Examples))
	for i, stored := range r.Examples {
		e := &examples[i]
		for _, p := range stored.Prompt {
			e.Append(p.Token, p.Features...)
		}
		e.EndPrompt()
		for _, s := range stored.Steps {
			e.Append(s.Position.Token, s.Position.Features...)
			e.AddNLL(nll*s.NLLWeight, s.Targets...)
			e.AddPPOClip(s.Action, ppo*s.Advantage, s.OldProb, r.Clip)
			if s.Copy != nil {
				e.Copy(s.Copy...)
			}
		}
	}
	return examples
}

// agree allows for float32 against float64, relative to the largest of the wanted values.
func agree(t *testing.T, name string, got []float32, want []float64) {
	t.Helper()
	const tolerance = 1e-5
	if len(got) != len(want) {
		t.Fatalf("%s has %d values, and PyTorch's %d", name, len(got), len(want))
	}
	var difference, largest float64
	for i := range want {
		difference, largest = max(difference, math.Abs(float64(got[i])-want[i])), max(largest, math.Abs(want[i]))
	}
	// Values that are all zero check nothing, and give a NaN that fails.
	if relative := difference / largest; relative <= tolerance {
		t.Logf("%s: %.2g", name, relative)
	} else {
		t.Errorf("%s differs from PyTorch's by %.2g of its largest value, %.2g", name, relative, largest)
	}
}

func TestAgreesWithPyTorch(t *testing.T) {
	t.Run("in order", func(t *testing.T) { agreesWithPyTorch(t, "testdata/torch.json") })
	t.Run("grid", func(t *testing.T) { agreesWithPyTorch(t, "testdata/torch-grid.json") })
}

func agreesWithPyTorch(t *testing.T, path string) {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var r reference
	if err := json.Unmarshal(data, &r); err != nil {
		t.Fatal(err)
	}
	w := Weights{Shape: r.Shape}
	for _, tensor := range r.Shape.Tensors() {
		w.Values = append(w.Values, r.Weights[tensor.Name]...)
	}
	if err := w.Validate(); err != nil {
		t.Fatal(err)
	}

	t.Run("losses", func(t *testing.T) {
		for name, only := range map[string]struct {
			nll, ppo float32
			others   LossWeights
		}{
			"nll": {nll: 1}, "ppo": {ppo: 1},
			"switch": {others: LossWeights{Switch: 1}}, "pointer": {others: LossWeights{Pointer: 1}},
			"balance": {others: LossWeights{Balance: 1}}, "kl": {others: LossWeights{KL: 1}},
			"total": {1, 1, r.LossWeights},
		} {
			loss, _ := lossAndGradient(NewLearner(w, only.others, FloatGradients), r.examples(only.nll, only.ppo), r.NoiseKey)
			agree(t, name, []float32{float32(loss)}, []float64{r.Losses[name]})
		}
	})

	t.Run("training", func(t *testing.T) {
		learner, examples := NewLearner(w, r.LossWeights, FloatGradients), r.examples(1, 1)
		_, gradient := lossAndGradient(learner, examples, r.NoiseKey)
		for _, tensor := range r.Shape.Tensors() {
			agree(t, "the gradient of "+tensor.Name, tensor.In(gradient), r.Gradients[tensor.Name])
		}
		agree(t, "the prediction", predictions(learner, examples).Data, r.TrainingProbs)
	})

	t.Run("decoding", func(t *testing.T) {
		var probs []float32
		decoder := NewNetwork(w).NewDecoder()
		for _, e := range r.examples(1, 1) {
			decoder.Read(position(&e.Sequence, 0, e.prompt))
			for at := e.prompt; at < e.Len(); at++ {
				probs = append(probs, decoder.Step(position(&e.Sequence, at, at+1)).Data...)
			}
		}
		agree(t, "the prediction", probs, r.DecodingProbs)
	})
}
