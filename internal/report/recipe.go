package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

func newRecipeSection() section {
	return section{ID: "recipe", Title: "Recipe",
		Intro: "All that decided these results. Given the folder, “frugal verify” replays every transcript and works the results out again."}
}

func recipeSection(s *source) section {
	built := newRecipeSection()
	built.add(part{Tables: []*table{provenanceTable(s), rulesTable(s), s.history.gatesTable()}})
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
	t.add(text("all"), text("game"), text(s.game.Name))
	if s.sealed != nil {
		t.add(text("registration"), text("fingerprint"), text(s.sealed.Registration.Fingerprint))
		for _, set := range s.sealed.Registration.Sets {
			t.add(text(set.Name), text("seal"), text(set.Fingerprint))
		}
	}
	for _, e := range s.evaluations() {
		set := e.recipe.Boards.Origin()
		origin := fmt.Sprintf("%d from %s", e.result.Count, set.Name)
		if !set.Listed() {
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

// rulesTable has a column for each setting, and one for all the switches that are on. Long
// lists are data and no settings, so it leaves them out. It is empty for rules that have none.
func rulesTable(s *source) *table {
	t := &table{Name: "rules", Caption: "Each arm's rules, as they are stored.", Header: []string{"arm"}}
	if len(s.teams) == 0 {
		return t
	}
	arms := s.teams[0].sets[0].arms
	var columns, switches []string
	for _, a := range arms {
		for name, value := range a.settings {
			switch {
			case strings.Contains(name, "["):
			case value == "true" || value == "false":
				switches = append(switches, name)
			default:
				columns = append(columns, name)
			}
		}
	}
	columns, switches = distinct(columns), distinct(switches)
	inWords := strings.NewReplacer("_", " ", ".", ": ").Replace
	for _, name := range columns {
		t.Header = append(t.Header, cmp.Or(inWords(name), "rules"))
	}
	if len(switches) > 0 {
		t.Header = append(t.Header, "other rules")
	}
	for i := 0; i < len(arms) && len(t.Header) > 1; i++ {
		row := []cell{text(arms[i].Name)}
		for _, name := range columns {
			row = append(row, settingCell(arms[i].settings[name]))
		}
		if on := slices.DeleteFunc(slices.Clone(switches), func(name string) bool { return arms[i].settings[name] != "true" }); len(on) > 0 {
			row = append(row, text(inWords(strings.Join(on, ", "))))
		}
		t.add(row...)
	}
	return t
}

// settingCell takes a value as [store.Flatten] spells it.
func settingCell(value string) cell {
	if words, err := strconv.Unquote(value); err == nil {
		return text(words)
	}
	if _, err := strconv.ParseFloat(value, 64); err != nil {
		return text(value)
	}
	if value == strconv.Itoa(game.Unlimited) {
		return cell{Shown: "unlimited", Exact: value}
	}
	return cell{Shown: value, Exact: value}
}
