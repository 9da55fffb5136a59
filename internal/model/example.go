package model

// Example is a prompt, the tokens written after it, and what each of those
// positions should predict. Append the prompt, call EndPrompt, and then follow
// each further Append with the lessons for that position.
type Example struct {
	Sequence
	prompt int

	terms     []term
	targets   []Target
	routes    []route
	positions []int32
}

// Target is how far a token counts as right, from 0 to 1.
type Target struct {
	Token  int32
	Weight float32
}

// term is one part of a step's loss, a function of Σ share·p(token) over its credits.
type term struct {
	step    int
	targets span
	weight  float32
	// A reinforced choice has the chance with which it was drawn, and the factor
	// by which that chance may change. Other terms have zeros.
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
	e.prompt = 0
	e.terms, e.targets, e.routes, e.positions = e.terms[:0], e.targets[:0], e.routes[:0], e.positions[:0]
}

// EndPrompt marks all positions so far as the prompt, which the pointer may copy from.
func (e *Example) EndPrompt() { e.prompt = e.Len() }

func (e *Example) steps() int { return e.Len() - e.prompt }

func (e *Example) add(t term, targets ...Target) {
	t.step, t.targets = e.steps()-1, span{len(e.targets), len(e.targets) + len(targets)}
	e.terms, e.targets = append(e.terms, t), append(e.targets, targets...)
}

// AddNLL adds −weight·log Σ share·p(token): any credited token will do, and
// nothing is said about the choice among equals.
func (e *Example) AddNLL(weight float32, targets ...Target) { e.add(term{weight: weight}, targets...) }

// AddPPOClip adds −advantage·p(token)/drawn for a token that was sampled with the
// prob drawn. The push ends once the chance has changed by the factor reach,
// since the sample says little about a policy far from the one that drew it.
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
