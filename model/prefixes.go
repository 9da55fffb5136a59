package model

import (
	"sync"

	"github.com/frugal/frugal/kernels"
)

// keptPrefixes is enough for the different prompts of a few problems that are each played several times.
const keptPrefixes = 48

// prefixes keeps what was read from the last few prompts that have a prefix, as
// [Sequence.EndPrefix] marks one. It is safe for concurrent use.
type prefixes struct {
	lock   sync.Mutex
	kept   [keptPrefixes]prefix
	oldest int
}

type prefix struct {
	positions Sequence
	states    kernels.Matrix // blocks × width, after the last position
	h         kernels.Matrix // positions × width, from the last block
}

// recall reports whether the prompt's prefix is kept. If so it writes h, and the given row of each block's states.
func (p *prefixes) recall(prompt *Sequence, h kernels.Matrix, states []kernels.Matrix, row int) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	for i := range p.kept {
		kept := &p.kept[i]
		if kept.positions.Len() != prompt.prefix || len(kept.positions.features) != int(prompt.starts[prompt.prefix]) ||
			kept.positions.shared(prompt) < prompt.prefix {
			continue
		}
		copy(h.Data, kept.h.Data)
		for block := range states {
			copy(states[block].Row(row), kept.states.Row(block))
		}
		return true
	}
	return false
}

// keep stores what recall writes.
func (p *prefixes) keep(prompt *Sequence, h kernels.Matrix, states []kernels.Matrix, row int) {
	p.lock.Lock()
	defer p.lock.Unlock()
	kept := &p.kept[p.oldest]
	p.oldest = (p.oldest + 1) % keptPrefixes

	s := &kept.positions
	s.tokens, s.starts = append(s.tokens[:0], prompt.tokens[:prompt.prefix]...), append(s.starts[:0], prompt.starts[:prompt.prefix]...)
	s.features = append(s.features[:0], prompt.features[:prompt.starts[prompt.prefix]]...)
	copy(sized(&kept.h, h.Rows, h.Cols).Data, h.Data)
	kept.states.Resize(len(states), h.Cols)
	for block := range states {
		copy(kept.states.Row(block), states[block].Row(row))
	}
}
