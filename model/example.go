package model

// Example is a prompt, the tokens written after it, and what each of those
// positions should predict. Append the prompt, call EndPrompt, and then follow
// each further Append with the losses for that position.
type Example struct {
	Sequence
	prompt int
	// weight is 0 unless [Example.Weigh] has set it.
	weight float32

	terms     []term
	targets   []Target
	routes    []route
	positions []int32
}

// Target is a token that counts as right, with a weight from 0 to 1.
type Target struct {
	Token  int32
	Weight float32
}

// term is one part of a step's loss, a function of Σ Weight·p(Token) over its targets.
type term struct {
	step    int
	targets span
	weight  float32
	// These are set in a PPO term, whose weight is its advantage, and are otherwise zero.
	oldProb, clip float32
}

// route tells the switch which way a step's token comes: by copying from one of
// the positions, or by generating if there are none.
type route struct {
	step      int
	positions span
}

// Reset empties the example and keeps its memory.
func (e *Example) Reset() {
	e.Sequence.Reset()
	e.prompt, e.weight = 0, 0
	e.terms, e.targets, e.routes, e.positions = e.terms[:0], e.targets[:0], e.routes[:0], e.positions[:0]
}

// EndPrompt marks all positions so far as the prompt, which the pointer may copy from.
func (e *Example) EndPrompt() { e.prompt = e.Len() }

// Weigh multiplies all of the example's losses by a weight above 0.
func (e *Example) Weigh(weight float32) { e.weight = weight }

func (e *Example) steps() int { return e.Len() - e.prompt }

func (e *Example) add(t term, targets ...Target) {
	t.step, t.targets = e.steps()-1, span{len(e.targets), len(e.targets) + len(targets)}
	e.terms, e.targets = append(e.terms, t), append(e.targets, targets...)
}

// AddNLL adds the negative log-likelihood −weight·log Σ Weight·p(Token). With one
// target that is cross-entropy. With several, any will do, and nothing is said
// about the choice among equals.
func (e *Example) AddNLL(weight float32, targets ...Target) { e.add(term{weight: weight}, targets...) }

// AddPPOClip adds PPO's clipped surrogate loss for a token that was sampled with
// the probability oldProb, which must be above 0:
//
//	ratio = p(token)/oldProb
//	loss  = −min(ratio·advantage, clamp(ratio, 1/clip, clip)·advantage)
//
// So clip is a factor above 1, where PPO's usual bounds are 1 ± ε.
func (e *Example) AddPPOClip(token int32, advantage, oldProb, clip float32) {
	e.add(term{weight: advantage, oldProb: oldProb, clip: clip}, Target{token, 1})
}

// Copy teaches the switch to copy, and the pointer to choose any of the prompt's given positions.
func (e *Example) Copy(positions ...int32) {
	e.routes = append(e.routes, route{e.steps() - 1, span{len(e.positions), len(e.positions) + len(positions)}})
	e.positions = append(e.positions, positions...)
}

// Generate teaches the switch to generate. Where neither way is certain, call
// neither this nor Copy.
func (e *Example) Generate() { e.Copy() }
