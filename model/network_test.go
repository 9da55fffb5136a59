package model

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/kernels"
)

var tiny = Shape{Width: 12, Layers: 2, Experts: 3, ExpertWidth: 10, Vocabulary: 17, Features: 5}

func tinyWeights(t testing.TB) Weights {
	t.Helper()
	w, err := NewWeights(tiny, 1)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// ofEveryKind runs a test on each kind of network. The grid is the whole of the shortest tiny prompt.
func ofEveryKind(t *testing.T, test func(*testing.T, Weights)) {
	t.Run("in order", func(t *testing.T) { test(t, tinyWeights(t)) })
	t.Run("grid", func(t *testing.T) {
		w := tinyWeights(t)
		w.Shape.GridRows, w.Shape.GridColumns = 2, 2
		test(t, w)
	})
	t.Run("both ways", func(t *testing.T) {
		w := tinyWeights(t)
		w.Shape.BothWays = true
		test(t, w)
	})
	t.Run("cues", func(t *testing.T) {
		w := tinyWeights(t).WithCues(1, tiny.Vocabulary-2)
		kernels.Normal(w.Values[tiny.Weights():], 1, 0)
		test(t, w)
	})
}

// tinyExamples uses every kind of term and route.
func tinyExamples(count int) []Example {
	examples := make([]Example, count)
	for i := range examples {
		e, r := &examples[i], random.Stream(5, "example", uint64(i))
		next := func() {
			e.Append(r.Int32N(int32(tiny.Vocabulary)), Feature{r.Int32N(int32(tiny.Features)), r.Float32()})
		}
		for range 4 + i {
			next()
		}
		e.EndPrompt()
		next()
		e.AddNLL(1, Target{e.tokens[1], 1}, Target{e.tokens[2], 0.3})
		e.Copy(1, 2)
		next()
		e.AddNLL(0.35, Target{3, 1})
		e.AddNLL(0.35, Target{4, 1})
		e.Generate()
		next()
		e.AddPPOClip(e.tokens[0], float32(i)-0.5, 0.1, 100)
	}
	return examples
}

func lossAndGradient(l *Learner, examples []Example, key uint64) (float64, []float32) {
	for part := range l.Parts() {
		l.Refresh(part, key)
	}
	gradient := make([]float32, len(l.network.weights))
	loss := l.NewPass().Run(examples, 1, gradient)
	return loss + l.AddKL(gradient), gradient
}

// predictions returns what a pass predicts, steps × vocabulary.
func predictions(l *Learner, examples []Example) kernels.Matrix {
	pass := l.NewPass()
	pass.forward(examples)
	return pass.output.probs
}

// Rounding has no slope to measure, so this network runs with it turned off.
// The straight-through test below ties the ternary layer to this one.
func TestEveryTensorsGradientAgreesWithFiniteDifferences(t *testing.T) {
	ofEveryKind(t, everyTensorsGradientAgreesWithFiniteDifferences)
}

func everyTensorsGradientAgreesWithFiniteDifferences(t *testing.T, w Weights) {
	examples := tinyExamples(3)
	learner := NewLearner(w, allLosses, FloatGradients)
	for _, l := range learner.network.linears {
		l.weights.Ternary = false
	}
	for i := range learner.network.head.rho.In(w.Values) {
		learner.network.head.rho.In(w.Values)[i] = -1 // wide enough for the noise to matter
	}
	_, gradient := lossAndGradient(learner, examples, 9)

	for _, tensor := range w.Shape.Tensors() {
		values, slopes := tensor.In(w.Values), tensor.In(gradient)
		var missed, size float64
		for i, kept := range values {
			// The best of three steps, since a large one can change a position's experts.
			miss := math.Inf(1)
			for _, step := range []float32{2e-2, 4e-3, 1e-3} {
				values[i] = kept + step
				above, _ := lossAndGradient(learner, examples, 9)
				values[i] = kept - step
				below, _ := lossAndGradient(learner, examples, 9)
				values[i] = kept
				if miss = min(miss, math.Abs((above-below)/float64(2*step)-float64(slopes[i]))); miss < 3e-5 {
					break
				}
			}
			missed, size = missed+miss, size+math.Abs(float64(slopes[i]))
		}
		if size == 0 || missed > 0.02*size {
			t.Errorf("%s: slopes of total size %g are off by %g", tensor.Name, size, missed)
		}
	}
}

// agreeByTensor fails if the gradients of any tensor lie further apart than tolerance times their length.
func agreeByTensor(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	for _, tensor := range tiny.Tensors() {
		difference := slices.Clone(tensor.In(got))
		kernels.AddScaled(difference, -1, tensor.In(want))
		apart := math.Sqrt(float64(kernels.Dot(difference, difference) / kernels.Dot(tensor.In(want), tensor.In(want))))
		if !(apart <= tolerance) {
			t.Errorf("the gradients of %s lie %.2g of their length apart", tensor.Name, apart)
		}
	}
}

var allLosses = LossWeights{Switch: 0.5, Pointer: 0.8, Balance: 0.3, KL: 1e-3}

func TestIntegerGradientsAreNearThoseInFloats(t *testing.T) {
	ofEveryKind(t, integerGradientsAreNearThoseInFloats)
}

func integerGradientsAreNearThoseInFloats(t *testing.T, w Weights) {
	examples := tinyExamples(40)
	wantLoss, want := lossAndGradient(NewLearner(w, allLosses, FloatGradients), examples, 9)
	learner := NewLearner(w, allLosses, IntegerGradients)
	loss, got := lossAndGradient(learner, examples, 9)
	if loss != wantLoss || slices.Equal(got, want) {
		t.Errorf("the losses are %g and %g, or nothing was rounded", loss, wantLoss)
	}
	agreeByTensor(t, got, want, 0.6)

	// Another order gives another sample of the rows, and the samples' errors cancel.
	const orders = 30
	mean, r := make([]float32, len(want)), rand.New(rand.NewPCG(1, 2))
	for range orders {
		r.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		_, got := lossAndGradient(learner, examples, 9)
		kernels.AddScaled(mean, 1.0/orders, got)
	}
	agreeByTensor(t, mean, want, 0.17)
}

func TestSharedPositionsLeaveTheGradientAsItIs(t *testing.T) {
	ofEveryKind(t, sharedPositionsLeaveTheGradientAsItIs)
}

func sharedPositionsLeaveTheGradientAsItIs(t *testing.T, w Weights) {
	// Each of a few examples comes twice as it is, and with a change at each of four places.
	var together, apart []Example
	for _, changed := range []func(e *Example) int{
		nil, nil, func(e *Example) int { return e.Len() - 1 }, func(e *Example) int { return e.prompt },
		func(*Example) int { return 4 }, func(*Example) int { return 2 },
	} {
		for _, e := range tinyExamples(12) {
			if changed != nil {
				e.Features(changed(&e))[0].Value++
			}
			apart = append(apart, e)
		}
	}
	for i := range apart {
		together = append(together, apart[i%6*12+i/6])
	}
	learner := NewLearner(w, allLosses, FloatGradients)
	rows := func(examples []Example) int {
		pass := learner.NewPass()
		pass.layOut(examples)
		return pass.trace.rows()
	}
	if few, many := rows(together), rows(apart); 3*few > 2*many && !w.Shape.BothWays || few == many {
		t.Errorf("%d rows when shared, and %d when not", few, many)
	}

	loss, got := lossAndGradient(learner, together, 9)
	wantLoss, want := lossAndGradient(learner, apart, 9)
	if math.Abs(loss-wantLoss) > 1e-5*wantLoss {
		t.Errorf("the loss is %g, want %g", loss, wantLoss)
	}
	agreeByTensor(t, got, want, 1e-4)
}

func TestATernaryLayerActsAsAFloatLayerWithRoundedWeights(t *testing.T) {
	draw := func(rows, cols int, key uint64) kernels.Matrix {
		m := kernels.NewMatrix(rows, cols)
		kernels.Normal(m.Data, key, 0)
		return m
	}
	x, dy := draw(5, 24, 1), draw(5, 7, 2)
	run := func(l *linear, weights []float32) (y, dx, dw []float32) {
		out, din, dw := kernels.NewMatrix(5, 7), kernels.NewMatrix(5, 24), make([]float32, 7*24)
		l.refresh(weights, FloatGradients)
		l.forward(out, new(operand).round(x), new(workspace))
		l.backward(din, unrounded(dy), unrounded(x), &workspace{gradient: dw})
		return out.Data, din.Data, dw
	}
	ternary := &linear{weights: &Tensor{Rows: 7, Cols: 24, Ternary: true}}
	y, dx, dw := run(ternary, draw(7, 24, 3).Data)
	wantY, wantDx, wantDw := run(&linear{weights: &Tensor{Rows: 7, Cols: 24}}, ternary.used.Data)

	if levels := slices.Compact(slices.Sorted(slices.Values(ternary.used.Data))); len(levels) != 3 {
		t.Errorf("the rounded weights take the values %v", levels)
	}
	if !slices.Equal(dx, wantDx) || !slices.Equal(dw, wantDw) {
		t.Error("the gradient does not pass straight through the rounding")
	}
	for i := range y {
		// Each input is off by at most half of one of 127 steps.
		bound := 24 * slices.Max(ternary.used.Data) * max(slices.Max(x.Row(i/7)), -slices.Min(x.Row(i/7))) / 254
		if math.Abs(float64(y[i]-wantY[i])) > float64(bound) {
			t.Errorf("output %d is %g with 8-bit inputs, and %g without", i, y[i], wantY[i])
		}
	}
}

func position(s *Sequence, from, to int) *Sequence {
	var part Sequence
	for i := from; i < to; i++ {
		part.Append(s.tokens[i], s.Features(i)...)
	}
	return &part
}

func TestDecodingGivesTheBitsOfTrainingAloneOrInABatch(t *testing.T) {
	ofEveryKind(t, decodingGivesTheBitsOfTrainingAloneOrInABatch)
}

func decodingGivesTheBitsOfTrainingAloneOrInABatch(t *testing.T, w Weights) {
	examples := tinyExamples(40)
	network := NewNetwork(w)
	trained := predictions(&Learner{network: network}, examples)

	var prompts []*Sequence
	for i := range examples {
		prompts = append(prompts, position(&examples[i].Sequence, 0, examples[i].prompt))
	}
	batch, alone := network.NewDecoder(), network.NewDecoder()
	batch.Read(prompts...)
	alone.Read(prompts[7])
	for step := range 3 {
		var next Sequence
		for i := range examples {
			at := examples[i].prompt + step
			next.Append(examples[i].tokens[at], examples[i].Features(at)...)
		}
		probs := batch.Step(&next)
		for i := range examples {
			if !slices.Equal(probs.Row(i), trained.Row(3*i+step)) {
				t.Fatalf("sequence %d, step %d: decoding and training differ", i, step)
			}
		}
		if !slices.Equal(alone.Step(position(&next, 7, 8)).Data, probs.Row(7)) {
			t.Errorf("step %d depends on the batch", step)
		}
		if sum := kernels.Sum(probs.Row(0)); math.Abs(float64(sum)-1) > 1e-5 {
			t.Errorf("step %d: the probabilities sum to %g", step, sum)
		}
	}
}

func TestARecalledPrefixGivesTheSameBits(t *testing.T) {
	ofEveryKind(t, aRecalledPrefixGivesTheSameBits)
}

func aRecalledPrefixGivesTheSameBits(t *testing.T, w Weights) {
	// Prompts of one length differ in a token or a feature, before the prefix ends or after.
	prompt := func(variant int, marked bool) *Sequence {
		s := new(Sequence)
		for i := range 6 {
			s.Append(int32(i), Flag(1))
			if i == 3 && marked {
				s.EndPrefix()
			}
		}
		s.tokens[variant%6] += int32(variant / 6 % 10)
		s.features[variant%5].Value += float32(variant / 60)
		return s
	}
	network, r := NewNetwork(w), random.Stream(1, "variants")
	recalling, plain, recalled := network.NewDecoder(), network.NewDecoder(), 0
	for range 200 {
		a, b := r.IntN(4*keptPrefixes), r.IntN(4*keptPrefixes)
		recalling.Read(prompt(a, true), prompt(b, false), prompt(b, true))
		plain.Read(prompt(a, false), prompt(b, false), prompt(b, false))
		if recalling.trace.rows() < plain.trace.rows() {
			recalled++
		}
		if next := position(prompt(0, false), 0, 3); !slices.Equal(recalling.Step(next).Data, plain.Step(next).Data) {
			t.Fatalf("prompts %d and %d are read otherwise with a prefix", a, b)
		}
	}
	if (recalled < 20 || recalled > 190) && !w.Shape.BothWays { // where a prefix hears the rest
		t.Errorf("%d of 200 batches had a prefix recalled", recalled)
	}
}

func TestPromptsOfOneBatchReadTheirCommonPrefixOnce(t *testing.T) {
	ofEveryKind(t, promptsOfOneBatchReadTheirCommonPrefixOnce)
}

func promptsOfOneBatchReadTheirCommonPrefixOnce(t *testing.T, w Weights) {
	prompt := func(first, last int32) *Sequence {
		s := new(Sequence)
		s.Append(first)
		for i := range int32(3) { // so that the prefix ends with the grid
			s.Append(i, Flag(1))
		}
		s.EndPrefix()
		s.Append(last)
		return s
	}
	prompts, next := []*Sequence{prompt(1, 3), prompt(4, 3), prompt(1, 5), prompt(4, 6)}, new(Sequence)
	for range prompts {
		next.Append(7)
	}
	together := NewNetwork(w).NewDecoder()
	if together.Read(prompts...); together.trace.rows() != 12 && !w.Shape.BothWays {
		t.Errorf("%d positions were read", together.trace.rows())
	}
	got := together.Step(next)
	for i, prompt := range prompts {
		alone := NewNetwork(w).NewDecoder()
		if alone.Read(prompt); !slices.Equal(got.Row(i), alone.Step(next).Data) {
			t.Errorf("prompt %d is read otherwise among the rest", i)
		}
	}
}

func TestLeavingOutTheHeadKeepsTheLikeliestToken(t *testing.T) {
	w, leftOut := tinyWeights(t), 0
	layers, _ := layOut(tiny)
	kernels.Scale(layers.head.weights.In(w.Values), 200, layers.head.weights.In(w.Values)) // so that it is sure of a token
	for bias := range 8 {
		layers.pointer.gate.bias.In(w.Values)[0] = float32(1 - bias)
		quick, full := NewNetwork(w).NewDecoder(), NewNetwork(w).NewDecoder()
		for _, e := range tinyExamples(20) {
			prompt, next := position(&e.Sequence, 0, e.prompt), position(&e.Sequence, e.prompt, e.prompt+1)
			quick.Read(prompt)
			full.Read(prompt)
			got, want := quick.step(next, true).Data, full.Step(next).Data
			if kernels.ArgMax(got) != kernels.ArgMax(want) {
				t.Fatalf("the likeliest of %v is not that of %v", got, want)
			}
			if !slices.Equal(got, want) {
				leftOut++
			}
		}
	}
	if leftOut < 20 || leftOut > 140 {
		t.Errorf("the head was left out of %d steps in 160", leftOut)
	}
}

func TestAClippedRatioHasNoGradient(t *testing.T) {
	for _, c := range []struct{ advantage, prob, slope float32 }{
		{1, 0.3, -4}, {1, 0.6, 0}, {1, 0.01, -4},
		{-1, 0.2, 4}, {-1, 0.1, 0}, {-1, 0.9, 4},
	} {
		if got := new(loss).ppoClip(term{oldProb: 0.25, clip: 2}, c.advantage, c.prob); got != c.slope {
			t.Errorf("advantage %g at probability %g has slope %g, want %g", c.advantage, c.prob, got, c.slope)
		}
	}
}

func TestOnlyAWidePosteriorGivesEpistemicUncertainty(t *testing.T) {
	measure := func(rho float32) Uncertainty {
		w := tinyWeights(t)
		network := NewNetwork(w)
		for i := range network.head.rho.In(w.Values) {
			network.head.rho.In(w.Values)[i] = rho
		}
		e, d := &tinyExamples(1)[0], network.NewDecoder()
		d.Read(position(&e.Sequence, 0, e.prompt))
		d.Step(position(&e.Sequence, e.prompt, e.prompt+1))
		return d.uncertainty(network.newEnsemble(16, 1))[0]
	}
	narrow, wide := measure(-12), measure(1)
	if narrow.Epistemic > 1e-4 || narrow.Aleatoric < 1 || wide.Epistemic < 0.2 {
		t.Errorf("a narrow posterior gives %+v, a wide one %+v", narrow, wide)
	}
}

func TestSteadyStepsAllocateNothing(t *testing.T) {
	ofEveryKind(t, steadyStepsAllocateNothing)
}

func steadyStepsAllocateNothing(t *testing.T, w Weights) {
	examples := tinyExamples(3)
	learner, decoder := NewLearner(w, LossWeights{}, IntegerGradients), NewNetwork(w).NewDecoder()
	pass, gradient := learner.NewPass(), make([]float32, len(w.Values))
	prompt, next := position(&examples[0].Sequence, 0, 4), position(&examples[0].Sequence, 4, 5)
	if count := testing.AllocsPerRun(3, func() {
		for part := range learner.Parts() {
			learner.Refresh(part, 1)
		}
		pass.Run(examples, 1, gradient)
		learner.AddKL(gradient)
		decoder.Read(prompt)
		decoder.Step(next)
	}); count > 0 {
		t.Errorf("%g allocations a step", count)
	}
}

func TestBaseHasNineMillionWeights(t *testing.T) {
	base, err := Preset("base")
	if millions := base.Weights() / 1e6; err != nil || millions != 9 {
		t.Errorf("base has %d weights (%v)", base.Weights(), err)
	}
}
