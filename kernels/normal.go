package kernels

import (
	"math"

	"github.com/frugal/frugal/internal/random"
)

// Normal fills y with standard normal draws. y[i] depends only on key and
// offset+i, so a range may be drawn in any pieces.
func Normal(y []float32, key uint64, offset int) {
	for counter := uint64(offset); len(y) > 0; {
		// Lanes count in 32 bits, so each run of 2³² draws has keys of its own.
		n := min(uint64(len(y)), 1<<32-counter&allBits)
		first := random.Mix(random.Mix(key) + counter>>32)
		second := random.Mix(first)
		normal(y[:n], uint32(counter)+uint32(first), uint32(second), uint32(second>>32))
		y, counter = y[n:], counter+n
	}
}

// normal is the Box–Muller transform of two hashes of a counter.
func normal(y []float32, counter, radiusKey, angleKey uint32) {
	if accelerated {
		normalVector(y, counter, radiusKey, angleKey)
		return
	}
	for i := range y {
		hash := mix32(counter + uint32(i))
		uniform := float32(int32(mix32(hash^radiusKey)>>1|1)) * 0x1p-31
		angle := float32(int32(mix32(hash^angleKey))) * (math.Pi * 0x1p-32)
		y[i] = sqrt(-2*logNormal(uniform)) * (angle * polynomial(angle*angle, sineSeries))
	}
}

// mix32 is the finalizer of MurmurHash3.
func mix32(x uint32) uint32 {
	x = (x ^ x>>16) * 0x85ebca6b
	x = (x ^ x>>13) * 0xc2b2ae35
	return x ^ x>>16
}
