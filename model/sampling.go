package model

import (
	"math/rand/v2"

	"github.com/frugal/frugal/kernels"
)

// Greedy returns the token with the highest probability, and that probability.
func Greedy(probs []float32) (token int32, prob float32) {
	best := kernels.ArgMax(probs)
	return int32(best), probs[best]
}

// Sample draws a token at a temperature, and returns the probability that it had
// at that temperature. At 0 it is greedy. It overwrites probs.
func Sample(probs []float32, temperature float32, random *rand.Rand) (token int32, prob float32) {
	if temperature == 0 {
		token, _ = Greedy(probs)
		return token, 1
	}
	if temperature != 1 {
		applyTemperature(probs, temperature)
	}
	left := random.Float32()
	for i, prob := range probs {
		if left -= prob; left < 0 {
			return int32(i), prob
		}
	}
	// Rounding left the probabilities' sum a hair under the draw.
	return Greedy(probs)
}

func applyTemperature(probs []float32, temperature float32) {
	const least = 1e-30 // keeps the logarithm finite
	for i, prob := range probs {
		probs[i] = max(prob, least)
	}
	kernels.Log(probs, probs)
	kernels.Scale(probs, 1/temperature, probs)
	kernels.Softmax(kernels.Matrix{Data: probs, Rows: 1, Cols: len(probs)})
}
