package game

import "fmt"

// Prices say what each item of a message costs its speaker, in bytes.
type Prices struct {
	// Statement is also the price of a question that gives a fact away, as one with a number does.
	Statement int `toml:"statement" json:"statement"`
	Question  int `toml:"question" json:"question"`
	Proposal  int `toml:"proposal" json:"proposal"`
}

// DefaultPrices returns those that every priced game starts from.
func DefaultPrices() Prices { return Prices{Statement: 8, Question: 5, Proposal: 8} }

// Validate names the first price that is out of range.
func (p Prices) Validate() error {
	return CheckSettings(
		Setting{"prices.statement", p.Statement, 1, Unlimited},
		Setting{"prices.question", p.Question, 1, Unlimited},
		Setting{"prices.proposal", p.Proposal, 1, Unlimited},
	)
}

// A Setting is a whole number of the rules, under the name that a study file gives it, with its range.
type Setting struct {
	Name             string
	Value, Low, High int
}

// CheckSettings names the first setting that is out of range.
func CheckSettings(settings ...Setting) error {
	for _, s := range settings {
		if s.Value < s.Low || s.Value > s.High {
			return fmt.Errorf("%s is %d: use %d to %d", s.Name, s.Value, s.Low, s.High)
		}
	}
	return nil
}

// A Purse is the bytes that a seat has left.
type Purse struct {
	// Budget pays for anything. It may be [Unlimited].
	Budget int
	// Allowance pays for questions only.
	Allowance int
}

// Split returns what a record takes from the budget and from the allowance, given the price
// of its questions and that of the rest. Questions empty the allowance first.
func (p Purse) Split(questions, rest int) (budget, allowance int) {
	allowance = min(questions, p.Allowance)
	return rest + questions - allowance, allowance
}

// Afford returns the reason why a record that takes so much from the budget is illegal, or nil.
func (p Purse) Afford(budget int) error {
	if budget > p.Budget && p.Budget != Unlimited {
		return overBudgetError{budget, p.Budget}
	}
	return nil
}

// Pay draws down both parts, and returns the total paid.
func (p *Purse) Pay(budget, allowance int) int {
	if p.Budget != Unlimited {
		p.Budget -= budget
	}
	p.Allowance -= allowance
	return budget + allowance
}

// Teaching tries many illegal records, so the text is built only when it is read.
type overBudgetError struct{ price, budget int }

func (e overBudgetError) Error() string {
	return fmt.Sprintf("over budget: the record takes %d bytes from the budget, and %d are left", e.price, e.budget)
}

// Terms are what the rules allow on one turn. A priced game embeds them in what it gives templates and programs.
type Terms struct {
	Turn int `json:"turn"`
	// TurnsLeft counts this one.
	TurnsLeft         int    `json:"turns_left"`
	Budget            int    `json:"budget"`
	QuestionAllowance int    `json:"question_allowance"`
	Prices            Prices `json:"prices"`
	FreeProposal      bool   `json:"free_proposal"`

	// Moves are those that are legal in a record with no speech.
	Moves    []string `json:"moves"`
	MayState bool     `json:"may_state"`
	MayAsk   bool     `json:"may_ask"`
	// Answer is set if this record's candidate is the one scored.
	Answer bool `json:"answer"`
}
