package game

import (
	"cmp"
	"fmt"
	"math/rand/v2"

	"github.com/frugal/frugal/internal/random"
)

// Levers are a noisy channel and a cost for bytes. A game whose speech has prices embeds them in its rules.
// The zero value changes nothing, and is not stored.
type Levers struct {
	// Drop is the chance that a statement or a question is paid for and never heard.
	Drop float64 `toml:"drop,omitempty" json:"drop,omitempty"`
	// Garble is the chance that one that arrives, or a proposal, is heard as under corrupt rules.
	Garble float64 `toml:"garble,omitempty" json:"garble,omitempty"`
	// ByteCost is what each byte that a seat pays takes from the team's [Reward].
	ByteCost float64 `toml:"byte_cost,omitempty" json:"byte_cost,omitempty"`
}

// Validate names the first setting that is out of range.
func (l Levers) Validate() error {
	share := func(name string, value float64) error {
		if value >= 0 && value <= 1 {
			return nil
		}
		return fmt.Errorf("%s is %v: use 0 to 1", name, value)
	}
	return cmp.Or(share("drop", l.Drop), share("garble", l.Garble), share("byte_cost", l.ByteCost))
}

// Noisy reports whether anything may be heard otherwise than it was said.
func (l Levers) Noisy() bool { return l.Drop > 0 || l.Garble > 0 }

// Charged returns an outcome with the measure [Reward], if bytes have a cost.
func (l Levers) Charged(o Outcome) Outcome {
	if l.ByteCost == 0 {
		return o
	}
	if o.Measures == nil {
		o.Measures = map[Measure]float64{}
	}
	o.Measures[Reward] = o.Score - float64(l.ByteCost*float64(o.Cost().Bytes))
	return o
}

// Noise decides what becomes of each item of one message. The zero value lets all through.
type Noise struct {
	drop, garble float64
	stream       *rand.Rand
}

// Noise returns the noise on the message at some place in a match, such as its call's index. An item
// meets the same draws at every level of noise, so what a low level spoils a higher one does too.
func (l Levers) Noise(seed uint64, place ...uint64) Noise {
	if !l.Noisy() {
		return Noise{}
	}
	return Noise{l.Drop, l.Garble, random.Stream(seed, "noise", place...)}
}

// Corrupting returns the noise with all that arrives garbled, if corrupt is set.
func (n Noise) Corrupting(corrupt bool) Noise {
	if corrupt {
		n.garble = 1
	}
	return n
}

func (n Noise) happens(chance float64) bool {
	if n.stream == nil {
		return chance == 1
	}
	return n.stream.Float64() < chance
}

// Garbles draws whether a proposal is garbled. None is dropped, so that the seats agree on whose answer is due.
func (n Noise) Garbles() bool { return n.happens(n.garble) }

// Carry returns the items of speech that are heard, in memory of their own, or nil for none.
func Carry[T any](n Noise, said []T, garbled func(T) T) (heard []T) {
	for _, item := range said {
		dropped := n.happens(n.drop)
		if n.Garbles() {
			item = garbled(item)
		}
		if !dropped {
			heard = append(heard, item)
		}
	}
	return heard
}
