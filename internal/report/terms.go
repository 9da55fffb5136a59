package report

import (
	"slices"

	"github.com/frugal/frugal/game"
)

// standardTerms explain the arms that every priced game has.
var standardTerms = []game.Term{
	{Name: "S-local", Meaning: "One seat answers alone, from its own view."},
	{Name: "S-pooled", Meaning: "One seat answers, and is given the other views."},
	{Name: "S-pooled-reflect", Meaning: "As S-pooled, with a call for each turn of the dialogue."},
	{Name: "T-one-shot", Meaning: "Each seat sends one message without hearing any, and then one seat answers."},
	{Name: "T-proposal-only", Meaning: "The seats propose, accept and reject, with no statements or questions."},
	{Name: game.Treatment, Meaning: "The treatment: the whole conversation, within its budget."},
	{Name: "T-corrupt", Meaning: "A dialogue in which all that is heard is about something else."},
	{Name: "T-drip", Meaning: "A dialogue whose speech comes from calls that have heard nothing."},
	{Name: "T-questions-withheld", Meaning: "A dialogue whose questions are paid for and never delivered."},
	{Name: game.Zero, Meaning: "The treatment, with a budget of nothing."},
}

// Meaning explains an arm in its game's words, or else as a standard one. It is empty for any other.
func Meaning(g *game.Any, arm string) string {
	for _, term := range slices.Concat(g.Captions.Terms, standardTerms) {
		if term.Name == arm {
			return term.Meaning
		}
	}
	return ""
}

// armTerms explains the standard arms that were played, and then the game's own terms.
func armTerms(s *source) (terms []game.Term) {
	own := s.game.Captions.Terms
	for _, term := range standardTerms {
		played := slices.ContainsFunc(s.evaluations(), func(e *evaluated) bool { return slices.Contains(e.result.Order, term.Name) })
		if played && !slices.ContainsFunc(own, func(t game.Term) bool { return t.Name == term.Name }) {
			terms = append(terms, term)
		}
	}
	for _, term := range own {
		if s.game.Solver != nil && slices.Contains(s.game.Solver.Rungs(), term.Name) {
			term.Name += " rung"
		}
		terms = append(terms, term)
	}
	return terms
}
