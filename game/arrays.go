package game

// Arrayed is a game that a network can play without reading or writing text. An observation is
// a row of whole numbers, and a record is made by several actions in a row, such as one for each
// statement. A mask says which actions keep the record legal.
type Arrayed[O any] interface {
	// Arrays describes the rows. They are the same under all rules.
	Arrays() Arrays
	// Composer returns one that keeps its observation and its mask in these slices.
	Composer(observation []int16, mask []bool) Composer[O]
}

// A Composer puts one seat's records together, action by action. It is given nothing but the
// seat's observation. Its mask always allows some action, and those always lead to a legal record.
type Composer[O any] interface {
	// Begin starts a record. It finds the observation and the mask zeroed.
	Begin(seen O)
	// Choose takes an action that the mask allows. It returns the record's text if that is
	// now done, and otherwise brings the observation and the mask up to date.
	Choose(action int) (text string, done bool)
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

// Cut returns each field's part of a row, by its name.
func Cut[T any](row []T, fields []Field) map[string][]T {
	parts := map[string][]T{}
	for _, field := range fields {
		size := Size(field)
		parts[field.Name], row = row[:size:size], row[size:]
	}
	return parts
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

func (c erasedComposer[O]) Begin(seen any) { c.Composer.Begin(seen.(O)) }

type erasedDecided[B any] struct{ typed Decided[B] }

func (d erasedDecided[B]) Solve(board any) []int { return d.typed.Solve(board.(B)) }

func (d erasedDecided[B]) Score(board any, decision []int) (float64, error) {
	return d.typed.Score(board.(B), decision)
}
