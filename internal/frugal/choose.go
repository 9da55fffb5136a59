package frugal

import (
	"math/rand/v2"

	"github.com/frugal/frugal/internal/kernels"
)

// Likeliest returns the token with the highest chance, and that chance.
func Likeliest(chances []float32) (token int32, chance float32) {
	best := kernels.ArgMax(chances)
	return int32(best), chances[best]
}

// Sample draws a token at a temperature, and returns the chance that it had at
// that temperature. At 0 it takes the likeliest. It overwrites chances.
func Sample(chances []float32, temperature float32, random *rand.Rand) (token int32, chance float32) {
	if temperature == 0 {
		token, _ = Likeliest(chances)
		return token, 1
	}
	if temperature != 1 {
		temper(chances, temperature)
	}
	left := random.Float32()
	for i, chance := range chances {
		if left -= chance; left < 0 {
			return int32(i), chance
		}
	}
	// Rounding left the chances' sum a hair under the draw.
	return Likeliest(chances)
}

func temper(chances []float32, temperature float32) {
	const least = 1e-30 // keeps the logarithm finite
	for i, chance := range chances {
		chances[i] = max(chance, least)
	}
	kernels.Log(chances, chances)
	kernels.Scale(chances, 1/temperature, chances)
	kernels.Softmax(kernels.Matrix{Data: chances, Rows: 1, Cols: len(chances)})
}
