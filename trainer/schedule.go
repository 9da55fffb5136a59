package trainer

import (
	"errors"
	"math"
)

// Schedule is how long and how fast to train.
type Schedule struct {
	// Steps is also the length of the cosine, so more steps is another experiment.
	Steps int `json:"steps" toml:"steps"`
	// Batch is the number of examples in a minibatch.
	Batch int `json:"batch" toml:"batch"`
	// Shards is how many parts of a batch can be worked on at once.
	Shards int `json:"shards" toml:"shards"`
	// Rate is the learning rate at its peak.
	Rate float64 `json:"rate" toml:"rate"`
	// Muon, unless 0, has the hidden matrices learn by Muon and not by AdamW, at this multiple of the rate.
	Muon float64 `json:"muon,omitempty" toml:"muon"`
	// Warmup is the share of the steps over which the rate climbs to its peak.
	Warmup      float64 `json:"warmup" toml:"warmup"`
	WeightDecay float64 `json:"weight_decay" toml:"weight_decay"`
	// Rounds is how many times the weights are scored, evenly spaced.
	Rounds int `json:"rounds" toml:"rounds"`
}

// Validate reports the first setting that is out of range.
func (s Schedule) Validate() error {
	switch {
	case s.Steps < 1:
		return errors.New("steps must be at least 1")
	case s.Batch < 1 || s.Batch > 4096:
		return errors.New("batch must be from 1 to 4096")
	case s.Shards < 1 || s.Batch%s.Shards != 0:
		return errors.New("shards must divide the batch")
	case !(s.Rate > 0) || math.IsInf(s.Rate, 0):
		return errors.New("rate must be above 0")
	case !(s.Muon >= 0 && s.Muon <= 100):
		return errors.New("muon must be from 0 to 100")
	case !(s.Warmup >= 0 && s.Warmup <= 1):
		return errors.New("warmup is a share of the steps, and must be from 0 to 1")
	case !(s.WeightDecay >= 0 && s.WeightDecay <= 1):
		return errors.New("weight_decay must be from 0 to 1")
	case s.Rounds < 1 || s.Rounds > s.Steps:
		return errors.New("rounds must be from 1 to the number of steps")
	}
	return nil
}

// rateAt climbs in a line to the peak, then falls along half a cosine wave.
func (s Schedule) rateAt(step int) float64 {
	warm := int(s.Warmup * float64(s.Steps))
	if step < warm {
		return s.Rate * float64(step+1) / float64(warm)
	}
	return s.Rate * (1 + cosine(math.Pi*float64(step-warm)/float64(s.Steps-warm))) / 2
}

// endsRound reports whether the weights are scored after this many steps.
func (s Schedule) endsRound(done int) bool {
	return done*s.Rounds/s.Steps > (done-1)*s.Rounds/s.Steps
}

// cosine sums the power series, for x up to π, because math.Cos differs between processors.
func cosine(x float64) float64 {
	sum, term := 1.0, 1.0
	for n := 2.0; n <= 30; n += 2 {
		term = -term * x * x / (n * (n - 1))
		sum += term
	}
	return sum
}
