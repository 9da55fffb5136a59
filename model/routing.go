package model

import "github.com/frugal/frugal/kernels"

// routing is the router's choice for every position. No expert is ever full,
// so a position's result does not depend on the others in its batch.
type routing struct {
	probs kernels.Matrix // positions × experts
	// dispatches has two for each position, the likelier first. Each takes one of
	// an expert's rows to the position, weighted by its gate.
	dispatches []kernels.Pick
	experts    []uint8 // of each dispatch
	groups     []span  // each expert's rows

	uses   []float32 // of each position
	dprobs []float32 // the load-balancing loss's gradient by the probabilities, for one use
}

func (r *routing) choose(router *linear, x kernels.Matrix) {
	positions, experts := x.Rows, router.weights.Rows
	router.forwardFloats(sized(&r.probs, positions, experts), x)
	kernels.Softmax(r.probs)

	r.dispatches, r.experts = resized(r.dispatches, activeExperts*positions), resized(r.experts, activeExperts*positions)
	var next [maxExperts]int32
	for i := range positions {
		p := r.probs.Data[i*experts:][:experts]
		first, second := topTwo(p)
		both := p[first] + p[second]
		r.dispatches[2*i] = kernels.Pick{To: int32(i), Weight: p[first] / both}
		r.dispatches[2*i+1] = kernels.Pick{To: int32(i), Weight: p[second] / both}
		r.experts[2*i], r.experts[2*i+1] = uint8(first), uint8(second)
		next[first]++
		next[second]++
	}

	r.groups = resized(r.groups, experts)
	start := 0
	for e := range r.groups {
		r.groups[e] = span{start, start + int(next[e])}
		next[e], start = int32(start), r.groups[e].to
	}
	for i, e := range r.experts {
		r.dispatches[i].From = next[e]
		next[e]++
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

// balanceLoss is the Switch Transformer's load-balancing loss, times weight: the sum over experts
// of load times mean probability, which is 1 when routing is uniform. A row counts as often as it is used.
func (r *routing) balanceLoss(uses []float32, weight float32) float32 {
	var positions float32
	var dispatches, probs [maxExperts]float32
	experts := len(r.groups)
	for i, count := range uses {
		positions += count
		dispatches[r.experts[2*i]] += count
		dispatches[r.experts[2*i+1]] += count
		for e, prob := range r.probs.Data[i*experts:][:experts] {
			probs[e] += float32(count * prob)
		}
	}
	r.uses, r.dprobs = uses, resized(r.dprobs, experts)
	for e := range r.dprobs {
		load := dispatches[e] * float32(experts) / (activeExperts * positions) // 1 is an equal share
		r.dprobs[e] = weight * load / positions
	}
	return kernels.Dot(r.dprobs, probs[:experts])
}

// backward writes the gradient of the router's logits, positions × experts, from that of
// each dispatch's gate and that of the last balanceLoss.
func (r *routing) backward(dlogits kernels.Matrix, dgates []float32) {
	experts, dprobs := len(r.groups), r.dprobs
	for i, count := range r.uses {
		row, probs := dlogits.Data[i*experts:][:experts], r.probs.Data[i*experts:][:experts]
		var mean float32
		for e, prob := range probs {
			mean += float32(prob * dprobs[e])
		}
		for e, prob := range probs {
			row[e] = count * prob * (dprobs[e] - mean)
		}

		// The two gates are a softmax over the two chosen logits alone.
		shift := float32(r.dispatches[2*i].Weight * r.dispatches[2*i+1].Weight * (dgates[2*i] - dgates[2*i+1]))
		row[r.experts[2*i]] += shift
		row[r.experts[2*i+1]] -= shift
	}
}
