package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
)

func newRecipeSection() section {
	return section{ID: "recipe", Title: "Recipe",
		Intro: "All that decided these results. Given the folder, “frugal verify” replays every transcript and works the results out again."}
}

func recipeSection(s *source) section {
	built := newRecipeSection()
	built.add(part{Tables: []*table{provenanceTable(s), rulesTable(s), gatesTable(s)}})
	built.add(settingsPart(s.settings))
	return built
}

func settingsPart(settings map[string]string) part {
	t := &table{Name: "settings", Caption: "Every setting, as it is stored.", Header: []string{"setting", "value"}}
	for _, key := range slices.Sorted(maps.Keys(settings)) {
		t.add(text(key), text(settings[key]))
	}
	return part{Fold: "Every setting", Tables: []*table{t}}
}

func provenanceTable(s *source) *table {
	t := &table{Name: "provenance", Caption: "Who played, and on what. A digest covers every episode.", Header: []string{"of", "item", "value"}}
	if s.sealed != nil {
		t.add(text("registration"), text("fingerprint"), text(s.sealed.Registration.Fingerprint))
		for _, set := range s.sealed.Registration.Sets {
			t.add(text(set.Name), text("seal"), text(set.Fingerprint))
		}
	}
	for _, e := range s.evaluations() {
		set := e.recipe.Boards
		origin := fmt.Sprintf("%d from %s", set.Len(), set.Name)
		if len(set.Boards) == 0 {
			origin += fmt.Sprintf(", drawn for %s with seed %d", set.Purpose, set.Seed)
		}
		for _, item := range [][2]string{
			{"players", evaluation.TeamName(e.result.Players)}, {"boards", origin}, {"play seed", strconv.FormatUint(e.recipe.Seed, 10)}, {"digest", e.result.Digest},
		} {
			t.add(text(e.title), text(item[0]), text(item[1]))
		}
	}
	return t
}

func rulesTable(s *source) *table {
	t := &table{
		Name: "rules", Caption: "Each arm's rules. Budgets and allowances are bytes for each seat, and prices are of a statement, a question and a proposal.",
		Header: []string{"arm", "schedule", "turns", "budget", "allowance", "prices", "other rules"},
	}
	if len(s.teams) == 0 {
		return t
	}
	for _, a := range s.teams[0].sets[0].arms {
		r := a.Rules
		budget, turns := count(r.Budget), when(r.Schedule != conductor.OneShot, count(r.Turns))
		if r.Budget == conductor.Unlimited {
			budget.Shown = "unlimited"
		}
		var others []string
		for name, holds := range map[string]bool{
			"pooled": r.Pooled, "no statements": r.NoStatements, "no questions": r.NoQuestions, "questions withheld": r.WithholdQuestions, "corrupt": r.Corrupt,
		} {
			if holds {
				others = append(others, name)
			}
		}
		slices.Sort(others)
		prices := fmt.Sprintf("%d, %d, %d", r.Prices.Statement, r.Prices.Question, r.Prices.Proposal)
		t.add(text(a.Name), text(string(r.Schedule)), turns, budget, count(r.QuestionAllowance), text(prices), text(strings.Join(others, ", ")))
	}
	return t
}

func gatesTable(s *source) *table {
	t := &table{Name: "gates", Caption: "The gates of teaching, on held-out boards.", Header: []string{"gate", "measured", "required"}}
	for _, stage := range s.history.Teaching {
		for _, gate := range stage.Gates {
			t.add(text(gate.Name), score(gate.Measured), score(gate.Required))
		}
	}
	return t
}
