package trainer

// Round is one validation: a look at the held-out score.
type Round struct {
	Steps int `json:"steps"`
	// Loss is the mean training loss since the round before.
	Loss  float64 `json:"loss"`
	Score float64 `json:"score"`
}

// bestRound is the index of the highest score. A tie goes to the later round,
// which has seen more examples.
func bestRound(rounds []Round) int {
	best := 0
	for i, r := range rounds {
		if r.Score >= rounds[best].Score {
			best = i
		}
	}
	return best
}

// clearFall is the share by which the loss must have dropped to count as falling.
const clearFall = 0.02

// stopsEarly reports whether a fifth of the planned rounds, and at least 20,
// have passed without a better score. A score that is still at its floor while
// the loss falls is no plateau: the model has yet to learn the answer's form.
func stopsEarly(rounds []Round, planned int, floor float64) bool {
	patience := max(20, planned/5)
	if len(rounds) <= patience {
		return false
	}
	earlier, recent := rounds[:len(rounds)-patience], rounds[len(rounds)-patience:]
	best := earlier[bestRound(earlier)].Score
	if recent[bestRound(recent)].Score > best {
		return false
	}
	stillLearningForm := best <= floor && recent[patience-1].Loss < (1-clearFall)*recent[0].Loss
	return !stillLearningForm
}
