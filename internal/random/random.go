package random

import "math/rand/v2"

// Key reduces a seed, a stream's name and its indices to one well-mixed word.
func Key(seed uint64, name string, indices ...uint64) uint64 {
	key := Mix(Mix(seed) ^ uint64(len(name)))
	for i := range len(name) {
		key = Mix(key ^ uint64(name[i]))
	}
	for _, index := range indices {
		key = Mix(key ^ index)
	}
	return key
}

// Stream returns the generator for a seed, a stream's name and its indices.
func Stream(seed uint64, name string, indices ...uint64) *rand.Rand {
	key := Key(seed, name, indices...)
	return rand.New(rand.NewPCG(key, Mix(key)))
}

// Mix is one step of SplitMix64, a bijection on words.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
