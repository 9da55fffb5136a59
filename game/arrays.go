package game

import "slices"

// Arrayed is a game that a network can play without reading or writing text. An observation is
// a row of whole numbers, and a record is made by several actions in a row, such as one for each
// statement. A mask says which actions keep the record legal.
type Arrayed[O any] interface {
	// Arrays describes the rows of observations and actions. They are the same under all rules.
	Arrays() Arrays
	// Composer returns a [Composer] that keeps its observation and its mask in these slices.
	Composer(observation []int16, mask []bool) Composer[O]
}

// A Composer puts one seat's records together, action by action. It is given nothing but the
// seat's observation. Its mask always allows some action, and those always lead to a legal record.
type Composer[O any] interface {
	// Begin starts a record. It finds the observation and the mask zeroed. An error is for a board that does not fit them.
	Begin(seen O) error
	// Extend takes an action that the mask allows. It returns the record's text if that is
	// now done, and otherwise brings the observation and the mask up to date.
	Extend(action int) (text string, done bool)
}

// Arrays name the parts of an observation, and the ranges of actions, in the order in which they lie.
type Arrays struct {
	Observation []Field `json:"observation"`
	Actions     []Field `json:"actions"`
}

// A Field is one part of a row, with its last index running fastest.
type Field struct {
	Name  string `json:"name"`
	Shape []int  `json:"shape"`
	// Low and High bound an observation's numbers.
	Low  int16 `json:"low"`
	High int16 `json:"high"`
}

// Size returns the length of a row with these fields.
func Size(fields ...Field) (total int) {
	for _, field := range fields {
		size := 1
		for _, length := range field.Shape {
			size *= length
		}
		total += size
	}
	return total
}

// A Part is one field's numbers in an observation.
type Part struct {
	Numbers   []int16
	low, high int
}

// Parts are an observation's fields, by their names.
type Parts map[string]Part

// Cut divides an observation among its fields.
func Cut(observation []int16, fields []Field) Parts {
	parts := Parts{}
	for _, field := range fields {
		size := Size(field)
		parts[field.Name], observation = Part{observation[:size:size], int(field.Low), int(field.High)}, observation[size:]
	}
	return parts
}

// Blank sets every number to its field's lowest, which by custom stands for one that the seat lacks.
func (p Parts) Blank() {
	for _, part := range p {
		for i := range part.Numbers {
			part.Numbers[i] = int16(part.low)
		}
	}
}

// Put writes numbers from an index on, each held within the field's bounds.
func (p Part) Put(at int, numbers ...int) {
	for i, number := range numbers {
		p.Numbers[at+i] = int16(min(max(number, p.low), p.high))
	}
}

// Flag writes 1 at an index if something holds, and 0 if not.
func (p Part) Flag(at int, holds bool) {
	if p.Numbers[at] = 0; holds {
		p.Numbers[at] = 1
	}
}

// mostCounted caps turns and bytes, so that an unlimited budget fits.
const mostCounted = 255

// PricedFields are what the rules still allow a seat in a game with prices.
var PricedFields = []Field{
	{Name: "turns_left", High: mostCounted}, {Name: "budget", High: mostCounted}, {Name: "question_allowance", High: mostCounted},
	{Name: "free_proposal", High: 1}, {Name: "answer", High: 1},
}

// PutPriced fills in the [PricedFields].
func (p Parts) PutPriced(turnsLeft, budget, allowance int, freeProposal, answer bool) {
	p["turns_left"].Put(0, turnsLeft)
	p["budget"].Put(0, budget)
	p["question_allowance"].Put(0, allowance)
	p["free_proposal"].Flag(0, freeProposal)
	p["answer"].Flag(0, answer)
}

// A Menu helps a [Composer] with the actions that finish a record R: any statements and questions
// (the items), once each, and last a move.
type Menu[R any] struct {
	// Items must all be true and have one price, so that one can be tried for all.
	Items, Moves []int
	// With returns a record with an item added, or with its move.
	With  func(record R, action int) R
	Check func(record R) error
}

// Offer masks the actions after which a record is legal, or can still be made so.
func (m *Menu[R]) Offer(record R, mask []bool) {
	clear(mask)
	for _, move := range m.Moves {
		mask[move] = m.Check(m.With(record, move)) == nil
	}
	if len(m.Items) > 0 && slices.ContainsFunc(m.Moves, func(move int) bool {
		return mask[move] && m.Check(m.With(m.With(record, m.Items[0]), move)) == nil
	}) {
		for _, item := range m.Items {
			mask[item] = true
		}
	}
}

// Take returns a record with an action, and whether that was its move.
func (m *Menu[R]) Take(record R, action int) (_ R, done bool) {
	m.Items = slices.DeleteFunc(m.Items, func(item int) bool { return item == action })
	return m.With(record, action), slices.Contains(m.Moves, action)
}

// Decided is a game whose decisions are rows of whole numbers, such as each reviewer's paper.
type Decided[B any] interface {
	// Solve returns a best decision, with the whole board known.
	Solve(board B) []int
	// Score returns a decision's score, or says why the row is no decision.
	Score(board B, decision []int) (float64, error)
}

func addArrays[B, R, O, E any](a *Any, g Game[B, R, O, E]) {
	if arrayed, ok := g.(Arrayed[O]); ok {
		a.Arrayed = erasedArrayed[O]{arrayed}
	}
	if decided, ok := g.(Decided[B]); ok {
		a.Decided = erasedDecided[B]{decided}
	}
}

type erasedArrayed[O any] struct{ Arrayed[O] }

func (a erasedArrayed[O]) Composer(observation []int16, mask []bool) Composer[any] {
	return erasedComposer[O]{a.Arrayed.Composer(observation, mask)}
}

type erasedComposer[O any] struct{ Composer[O] }

func (c erasedComposer[O]) Begin(seen any) error { return c.Composer.Begin(seen.(O)) }

type erasedDecided[B any] struct{ typed Decided[B] }

func (d erasedDecided[B]) Solve(board any) []int { return d.typed.Solve(board.(B)) }

func (d erasedDecided[B]) Score(board any, decision []int) (float64, error) {
	return d.typed.Score(board.(B), decision)
}
