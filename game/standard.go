package game

// A Departure says how one of the [StandardArms] of a game with prices differs from the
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

// Controls are the settings by which a priced game's control arms depart from its treatment. It embeds them in its rules.
type Controls struct {
	// Pooled starts the transcript of the seat that answers with what the others know.
	Pooled bool `toml:"pooled" json:"pooled"`
	// NoStatements and NoQuestions make those illegal.
	NoStatements bool `toml:"no_statements" json:"no_statements"`
	NoQuestions  bool `toml:"no_questions" json:"no_questions"`
	// WithholdQuestions charges for questions and does not deliver them.
	WithholdQuestions bool `toml:"withhold_questions" json:"withhold_questions"`
	// Corrupt delivers every message as if it were about other things.
	Corrupt bool `toml:"corrupt" json:"corrupt"`
}

// With returns the controls with a departure's switched on as well.
func (c Controls) With(d Departure) Controls {
	return Controls{
		Pooled: c.Pooled || d.Pooled, NoStatements: c.NoStatements || d.Silent, NoQuestions: c.NoQuestions || d.Silent,
		WithholdQuestions: c.WithholdQuestions || d.WithholdQuestions, Corrupt: c.Corrupt || d.Corrupt,
	}
}
