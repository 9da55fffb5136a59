package model

import (
	"math"

	"github.com/frugal/frugal/kernels"
)

// pointer mixes two ways to the next token, generating it and copying it:
//
//	attention = softmax(query(h)·prompt / √width + cue·features)
//	generate  = sigmoid(gate(h) + context·Σ attention[i]·prompt[i])
//	p(token)  = generate·softmax(head(h))[token] + (1−generate)·Σ attention[i], over the token's positions
type pointer struct {
	query   *linear // width × width
	gate    *linear // 1 × width
	context *Tensor // 1 × width
	cues    cues
}

// source is a prompt as the pointer sees it, and the last attention paid to it.
type source struct {
	tokens  []int32
	lookups lookups        // only for cues
	keys    kernels.Matrix // width × positions
	// switchLogits is context·prompt[i], 1 × positions. Taking it once for each position spares every
	// step from summing the prompt's states.
	switchLogits kernels.Matrix
	steps        span           // the rows of the output that were written after this prompt
	written      []int32        // the token of each step so far, of which those are the last
	attention    kernels.Matrix // steps × positions
}

// outputTrace has a row for each step, that is, for each token to be predicted.
type outputTrace struct {
	h, queries       kernels.Matrix // steps × width
	generated, probs kernels.Matrix // steps × vocabulary: the head's softmax, and the mixture
	// switches is 2 × steps: the probabilities of generating, then those of copying.
	// Each has its own sigmoid, since 1−generate loses a small one to rounding.
	switches kernels.Matrix
}

// read takes the last block's output for a prompt, positions × width, with which a sequence begins.
func (p *pointer) read(s *source, sequence *Sequence, prompt kernels.Matrix, weights []float32) {
	s.tokens = append(s.tokens[:0], sequence.tokens[:prompt.Rows]...)
	s.written = append(s.written[:0], sequence.tokens[prompt.Rows:]...)
	p.cues.read(s, sequence)
	kernels.Transpose(sized(&s.keys, prompt.Cols, prompt.Rows), prompt)
	kernels.Mul(sized(&s.switchLogits, 1, prompt.Rows), p.context.matrix(weights), s.keys)
}

func attentionScale(width int) float32 { return float32(1 / math.Sqrt(float64(width))) }

// forward takes h, steps × width, to the next token's probabilities, steps × vocabulary.
func (p *pointer) forward(t *outputTrace, h kernels.Matrix, sources []source, head *linear, weights []float32) kernels.Matrix {
	p.attend(t, h, sources, weights)
	return t.mix(sources, head)
}

// attend sets the sources' attention, and the switches.
func (p *pointer) attend(t *outputTrace, h kernels.Matrix, sources []source, weights []float32) {
	t.h = h
	queries := sized(&t.queries, h.Rows, h.Cols)
	p.query.forwardFloats(queries, h)
	kernels.Scale(queries.Data, attentionScale(h.Cols), queries.Data)

	switches := sized(&t.switches, 2, h.Rows)
	generate, copying := switches.Row(0), switches.Row(1)
	p.gate.forwardFloats(column(generate), h)
	for i := range sources {
		s := &sources[i]
		kernels.Mul(sized(&s.attention, s.steps.to-s.steps.from, len(s.tokens)), s.steps.of(queries), s.keys)
		p.cues.forward(s, s.attention, weights)
		kernels.Softmax(s.attention)
		for j := range s.attention.Rows {
			generate[s.steps.from+j] += kernels.Dot(s.attention.Row(j), s.switchLogits.Data)
		}
	}
	kernels.Scale(copying, -1, generate)
	kernels.Sigmoid(switches.Data, switches.Data)
}

// mix returns the next token's probabilities, once the pointer has attended.
func (t *outputTrace) mix(sources []source, head *linear) kernels.Matrix {
	head.forwardFloats(sized(&t.generated, t.h.Rows, head.weights.Rows), t.h)
	kernels.Softmax(t.generated)
	probs := sized(&t.probs, t.h.Rows, t.generated.Cols)
	for step, generate := range t.switches.Row(0) {
		kernels.Scale(probs.Row(step), generate, t.generated.Row(step))
	}
	t.addCopied(sources)
	return probs
}

func (t *outputTrace) addCopied(sources []source) {
	for i := range sources {
		s := &sources[i]
		for j := range s.attention.Rows {
			row, copying := t.probs.Row(s.steps.from+j), t.switches.Row(1)[s.steps.from+j]
			for at, weight := range s.attention.Row(j) {
				row[s.tokens[at]] += float32(copying * weight)
			}
		}
	}
}

// copyingDecides reports whether each source's one step has a token that leads by more
// than generating could give to any other. It leaves the probabilities of copying in t.probs.
func (t *outputTrace) copyingDecides(sources []source, vocabulary int) bool {
	zeroed(&t.probs, t.h.Rows, vocabulary)
	t.addCopied(sources)
	for step, generate := range t.switches.Row(0) {
		probs := t.probs.Row(step)
		best := kernels.ArgMax(probs)
		top := probs[best]
		probs[best] = 0
		lead := top - probs[kernels.ArgMax(probs)]
		probs[best] = top
		// Each term of a probability's sum is rounded by less than this.
		const rounding = 0x1p-21
		if !(lead > generate+float32(rounding*float32(len(sources[step].tokens)+4))) {
			return false
		}
	}
	return true
}

// outputGradient is what the loss asks of the output layer. The backward pass uses it up.
type outputGradient struct {
	probs     kernels.Matrix   // steps × vocabulary
	switches  kernels.Matrix   // steps × 1, of the switch's logit
	attention []kernels.Matrix // for each source, steps × positions
}

// backward writes dh. The sources' prompts lie end to end in prompts, and it adds to dprompts.
func (p *pointer) backward(t *outputTrace, d *outputGradient, dh, dprompts, prompts kernels.Matrix, sources []source, head *linear, w *workspace) {
	dqueries := sized(&w.scratch[0], dh.Rows, dh.Cols)
	var rows span
	for i := range sources {
		s := &sources[i]
		dswitchLogits := zeroed(&w.scratch[1], 1, len(s.tokens))
		dscores := d.attention[i]
		for j := range dscores.Rows {
			s.mixtureBackward(t, d, j, dscores.Row(j), dswitchLogits.Data)
		}
		p.cues.backward(s, dscores, w.gradient)

		rows = span{rows.to, rows.to + len(s.tokens)}
		kernels.Mul(s.steps.of(dqueries), dscores, rows.of(prompts))
		kernels.TransposedMulAdd(rows.of(dprompts), dscores, s.steps.of(t.queries))
		kernels.MulAdd(p.context.matrix(w.gradient), dswitchLogits, rows.of(prompts))
		kernels.TransposedMulAdd(rows.of(dprompts), dswitchLogits, p.context.matrix(w.weights))
	}
	kernels.Scale(dqueries.Data, attentionScale(dh.Cols), dqueries.Data)
	h := unrounded(t.h)
	p.query.backward(dh, unrounded(dqueries), h, w)
	p.gate.addBackward(dh, unrounded(d.switches), h, w)
	head.addBackward(dh, unrounded(d.probs), h, w)
}

// mixtureBackward takes the gradient of the source's j-th step back through the mixing and
// both softmaxes: d.probs becomes that of the head's logits, and dattention
// that of the attention's scores.
func (s *source) mixtureBackward(t *outputTrace, d *outputGradient, j int, dattention, dswitchLogits []float32) {
	step := s.steps.from + j
	generate, copying := t.switches.Row(0)[step], t.switches.Row(1)[step]
	dprobs, generated, attention := d.probs.Row(step), t.generated.Row(step), s.attention.Row(j)

	byGenerating, byCopying := kernels.Dot(dprobs, generated), float32(0)
	for at, token := range s.tokens {
		byCopying += float32(attention[at] * dprobs[token])
		dattention[at] += float32(copying * dprobs[token])
	}
	d.switches.Data[step] += float32((byGenerating - byCopying) * generate * copying)
	kernels.AddScaled(dattention, d.switches.Data[step], s.switchLogits.Data)
	kernels.AddScaled(dswitchLogits, d.switches.Data[step], attention)
	softmaxBackward(dattention, dattention, attention)

	kernels.Product(dprobs, dprobs, generated)
	kernels.AddScaled(dprobs, -byGenerating, generated)
	kernels.ScaleGradient(dprobs, generate)
}

func column(values []float32) kernels.Matrix {
	return kernels.Matrix{Data: values, Rows: len(values), Cols: 1}
}

// softmaxBackward writes the gradient of the logits that gave p. dlogits may be dp.
func softmaxBackward(dlogits, dp, p []float32) {
	mean := kernels.Dot(dp, p)
	for i, prob := range p {
		dlogits[i] = prob * (dp[i] - mean)
	}
}
