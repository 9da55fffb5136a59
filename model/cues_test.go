package model

import "testing"

func TestACuePrefersAFeatureAndThenWhatItHasNotNamed(t *testing.T) {
	const cue, other = 5, 6
	w := tinyWeights(t).WithCues(cue, 1)
	w.Values[tiny.Weights()+2], w.Values[len(w.Values)-1] = 30, -60
	var prompt Sequence
	prompt.Append(0, Flag(0))
	prompt.Append(1, Feature{2, 0.5})
	prompt.Append(2, Feature{2, 1})
	attention := func(w Weights, written ...int32) []float32 {
		d := NewNetwork(w).NewDecoder()
		d.Read(&prompt)
		for _, token := range written {
			var next Sequence
			next.Append(token)
			d.Step(&next)
		}
		return d.attention(0)
	}
	if first, second := attention(w, cue), attention(w, cue, 2, cue); first[2] < 0.99 || second[1] < 0.99 {
		t.Errorf("the pointer attends %v, and then %v", first, second)
	}
	if got, want := attention(w, other), attention(tinyWeights(t), other); got[2] != want[2] {
		t.Errorf("after another token the pointer attends %v, and without cues %v", got, want)
	}
}
