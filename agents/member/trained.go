package member

import (
	"slices"

	"github.com/frugal/frugal/conductor"
)

// Caveat says so if the member was not trained for some [conductor.Rules], and is otherwise empty.
func (m *Member) Caveat(played any) string {
	rules, _ := played.(conductor.Rules)
	// A seat cannot tell these two from the rules that they alter.
	rules.Corrupt, rules.WithholdQuestions = false, false
	return m.Member.Caveat(rules)
}

// TrainedUnder returns the dialogue's [conductor.Rules] in the member's latest training, or nil if it has had none.
func (m *Member) TrainedUnder() any {
	card := m.Card()
	if card.Treatment != nil || len(card.Rules) == 0 {
		return card.Treatment
	}
	met := make([]conductor.Rules, len(card.Rules))
	for i, rules := range card.Rules {
		met[i], _ = rules.(conductor.Rules)
	}
	return trainedUnder(met)
}

// trainedUnder finds the dialogue from which the latest of a card's rules were derived.
// A card lists each arm at each step of the ladder, in the order in which it first met them.
func trainedUnder(met []conductor.Rules) conductor.Rules {
	met = slices.DeleteFunc(met, func(r conductor.Rules) bool {
		return r.Budget == 0 || r.Budget == conductor.Unlimited || r.Schedule == conductor.Solo && r.Turns == 1
	})
	if len(met) == 0 {
		return conductor.DefaultRules()
	}
	latest := met[len(met)-1]
	met = slices.DeleteFunc(met, func(r conductor.Rules) bool {
		return r.Prices != latest.Prices || r.Turns != latest.Turns || r.QuestionAllowance != latest.QuestionAllowance
	})
	has := func(budget int) bool {
		return slices.ContainsFunc(met, func(r conductor.Rules) bool { return r.Budget == budget })
	}
	dialogue := conductor.Rules{
		Turns: latest.Turns, Budget: latest.Budget, QuestionAllowance: latest.QuestionAllowance, Prices: latest.Prices, Schedule: conductor.Alternate,
		// Arms only add restrictions, so the dialogue has those that all have.
		NoStatements: !slices.ContainsFunc(met, func(r conductor.Rules) bool { return !r.NoStatements }),
		NoQuestions:  !slices.ContainsFunc(met, func(r conductor.Rules) bool { return !r.NoQuestions }),
	}
	for _, normal := range []int{latest.Budget / 2, 2*latest.Budget + 1, 2 * latest.Budget, latest.Budget} {
		if has(normal/2) && has(normal) && has(2*normal) {
			dialogue.Budget = normal
		}
	}
	return dialogue
}
