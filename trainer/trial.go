package trainer

import (
	"slices"
	"time"
)

const (
	// trialSteps is how many steps of each kind a verdict rests on.
	trialSteps = 3
	// A verdict stands for a stretch of steps, which doubles each time that it is upheld.
	// One against machines is soon tried again, since that costs little and a mistake much.
	stretchFor, stretchAgainst, longestStretch = 128, 16, 1024
)

// A trial finds whether machines pay, by timing whole steps with and without them.
// Punctual answers do not show that: a machine may be taking the trainer's own cores.
type trial struct {
	alone, shared []time.Duration // the latest of each
	pays          bool
	stretch, left int
}

// shares reports whether the next step should use machines.
func (t *trial) shares() bool {
	if t.left > 0 {
		return t.pays
	}
	return len(t.alone) == trialSteps
}

func (t *trial) add(shared bool, took time.Duration) {
	times := &t.alone
	if shared {
		times = &t.shared
	}
	*times = append((*times)[max(len(*times)+1-trialSteps, 0):], took)

	switch {
	case t.left > 1:
		t.left--
	case t.left == 1 && t.pays:
		t.left, t.alone = 0, nil
	case t.left == 1:
		t.left, t.shared = 0, nil
	case len(t.alone) == trialSteps && len(t.shared) == trialSteps:
		pays := median(t.shared) < median(t.alone)*9/10
		switch {
		case pays == t.pays && t.stretch > 0:
			t.stretch = min(2*t.stretch, longestStretch)
		case pays:
			t.stretch = stretchFor
		default:
			t.stretch = stretchAgainst
		}
		t.pays, t.left = pays, t.stretch
	}
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}
