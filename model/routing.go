package model

import (
	"slices"

	"github.com/frugal/frugal/kernels"
)

// routing is the router's choice for every position. No expert is ever full,
// so a position's result does not depend on the others in its batch.
type routing struct {
	probs      kernels.Matrix // positions × experts
	dispatches []dispatch     // two for each position, the likelier first
	groups     []span         // each expert's rows
}

// dispatch is one position's call on one expert.
type dispatch struct {
	expert, row int
	gate, dgate float32
}

func (r *routing) choose(router *linear, x kernels.Matrix) {
	experts := router.weights.Rows
	router.forward(sized(&r.probs, x.Rows, experts), x, nil)
	kernels.Softmax(r.probs)

	r.groups = slices.Grow(r.groups[:0], experts)[:experts]
	clear(r.groups)
	r.dispatches = r.dispatches[:0]
	for i := range x.Rows {
		p := r.probs.Row(i)
		first, second := topTwo(p)
		both := p[first] + p[second]
		r.dispatches = append(r.dispatches, dispatch{expert: first, gate: p[first] / both}, dispatch{expert: second, gate: p[second] / both})
		r.groups[first].to++
		r.groups[second].to++
	}

	start := 0
	for e, counted := range r.groups {
		r.groups[e] = span{start, start}
		start += counted.to
	}
	for i := range r.dispatches {
		group := &r.groups[r.dispatches[i].expert]
		r.dispatches[i].row = group.to
		group.to++
	}
}

func topTwo(p []float32) (first, second int) {
	if p[1] > p[0] {
		first = 1
	} else {
		second = 1
	}
	for e := 2; e < len(p); e++ {
		if p[e] > p[first] {
			first, second = e, first
		} else if p[e] > p[second] {
			second = e
		}
	}
	return first, second
}

// load is an expert's share of the dispatches, where 1 is an equal share.
func (r *routing) load(expert int) float32 {
	group := r.groups[expert]
	return float32((group.to-group.from)*len(r.groups)) / float32(len(r.dispatches))
}

// balanceLoss is the Switch Transformer's load-balancing loss: the sum over experts
// of load times mean probability, which is 1 when routing is uniform.
func (r *routing) balanceLoss() float32 {
	var sum float32
	for e := range r.groups {
		var prob float32
		for i := range r.probs.Rows {
			prob += r.probs.Data[i*r.probs.Cols+e]
		}
		sum += float32(r.load(e) * prob)
	}
	return sum / float32(r.probs.Rows)
}

// backward writes the gradient of the router's logits, positions × experts, from each
// dispatch's dgate and from the load-balancing loss at the given weight.
func (r *routing) backward(dlogits kernels.Matrix, balance float32) {
	var space [maxExperts]float32
	dprobs := space[:len(r.groups)]
	for e := range dprobs {
		dprobs[e] = balance * r.load(e) / float32(dlogits.Rows)
	}
	for i := range dlogits.Rows {
		row := dlogits.Row(i)
		softmaxBackward(row, dprobs, r.probs.Row(i))

		// The two gates are a softmax over the two chosen logits alone.
		first, second := r.dispatches[activeExperts*i], r.dispatches[activeExperts*i+1]
		shift := float32(first.gate * second.gate * (first.dgate - second.dgate))
		row[first.expert] += shift
		row[second.expert] -= shift
	}
}

// softmaxBackward writes the gradient of the logits that gave p. dlogits may be dp.
func softmaxBackward(dlogits, dp, p []float32) {
	mean := kernels.Dot(dp, p)
	for i, prob := range p {
		dlogits[i] = prob * (dp[i] - mean)
	}
}
