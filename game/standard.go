package game

// A Departure says how one of the standard arms of a priced game differs from the
// treatment. A zero field leaves the treatment's setting as it is.
type Departure struct {
	Schedule Schedule
	Turns    int
	// Pooled gives the seat that answers the others' views, and Silent forbids statements and questions.
	Pooled, Silent bool
	// Corrupt has all that is said heard as something else. WithholdQuestions charges for questions, and delivers none.
	Corrupt, WithholdQuestions bool
}

// StandardArms returns the arms that the four claims compare, for a game's method Arms.
// depart returns the treatment's rules with a departure made.
func StandardArms[R any](depart func(Departure) R) (usual, further []Arm[R]) {
	return []Arm[R]{
			{"S-local", depart(Departure{Schedule: Solo, Turns: 1})},
			{"S-pooled", depart(Departure{Schedule: Solo, Turns: 1, Pooled: true})},
			{"S-pooled-reflect", depart(Departure{Schedule: Solo, Pooled: true})},
			{"T-one-shot", depart(Departure{Schedule: OneShot})},
			{"T-proposal-only", depart(Departure{Silent: true})},
			{Treatment, depart(Departure{})},
			{"T-corrupt", depart(Departure{Corrupt: true})},
		}, []Arm[R]{
			{"T-drip", depart(Departure{Schedule: Drip})},
			{"T-questions-withheld", depart(Departure{WithholdQuestions: true})},
		}
}
