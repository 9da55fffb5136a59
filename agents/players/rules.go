package players

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store"
)

// Rules returns the dialogue's rules that the members among some players trained
// under, or with no member the default ones. It is an error if two members disagree.
func Rules(team ...agents.Agent) (conductor.Rules, error) {
	rules, first := conductor.DefaultRules(), ""
	for _, agent := range team {
		m, isMember := agent.(*member.Member)
		if !isMember || len(m.Card().Rules) == 0 {
			continue
		}
		own := trainedUnder(m.Card().Rules)
		if first == "" {
			rules, first = own, m.Name()
		}
		differences, err := store.Differences(rules, own)
		if err != nil {
			return rules, err
		}
		var listed []string
		for _, d := range differences {
			listed = append(listed, fmt.Sprintf("%s is %s and %s", d.Name, d.A, d.B))
		}
		if listed != nil {
			return rules, fmt.Errorf("%s and %s trained under different rules (%s): choose with --study-file, a file with a [rules] table",
				first, m.Name(), strings.Join(listed, "; "))
		}
	}
	return rules, nil
}

// trainedUnder finds the dialogue from which the latest of a card's rules were derived.
// A card lists each arm at each step of the ladder, in the order in which it first met them.
func trainedUnder(met []conductor.Rules) conductor.Rules {
	met = slices.DeleteFunc(slices.Clone(met), func(r conductor.Rules) bool {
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
