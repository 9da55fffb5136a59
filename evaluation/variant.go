package evaluation

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// A Variant is an arm as plans and study files spell it: another arm, and the rules that differ.
type Variant struct {
	Name string `toml:"name"`
	// Like defaults to the arm of the same name, or else to the treatment.
	Like  string         `toml:"like"`
	Rules map[string]any `toml:"rules"`
	// Flat holds any rules that stand beside the name, outside their table.
	Flat map[string]any `toml:",remain"`
}

// Changes returns the rules that differ, wherever they stand.
func (v Variant) Changes() map[string]any {
	changes := map[string]any{}
	maps.Copy(changes, v.Flat)
	maps.Copy(changes, v.Rules)
	return changes
}

// Vary returns the arms that a file lists under [[arms]]. base holds the treatment's rules,
// and known the arms that they may be like. An error names its key, so that it can be given a line.
func Vary(g *game.Any, base any, known []Arm, variants []Variant) (arms []Arm, err error) {
	for i, v := range variants {
		key, rules := fmt.Sprintf("arms[%d]", i), base
		switch at := armIndex(known, cmp.Or(v.Like, v.Name)); {
		case v.Name == "" || armIndex(arms, v.Name) >= 0:
			return nil, settings.Invalid(key+".name", fmt.Sprintf("is %q: an arm needs a name that no earlier one has", v.Name))
		case at >= 0:
			rules = known[at].Rules
		case v.Like != "":
			return nil, settings.Invalid(key+".like", fmt.Sprintf("no arm is named %q: the arms are %s", v.Like, strings.Join(ArmNames(known), ", ")))
		}
		if v.Rules != nil {
			if beside := slices.Sorted(maps.Keys(v.Flat)); len(beside) > 0 {
				return nil, settings.Invalid(key+"."+beside[0], "an arm takes name, like and rules: put each rule that differs in rules")
			}
			key += ".rules"
		}
		if rules, err = ChangeRules(g, rules, v.Changes(), key); err != nil {
			return nil, err
		}
		arms = append(arms, Arm{v.Name, rules})
	}
	return arms, nil
}

// ChangeRules is [game.Any.Change] for the table that a file has under a key.
func ChangeRules(g *game.Any, rules any, table map[string]any, key string) (any, error) {
	changed, err := g.Change(rules, table)
	if err != nil {
		// A misspelt or mistyped setting is reported as in any other table.
		return nil, cmp.Or(settings.Decode(key, table, reflect.New(reflect.TypeOf(g.Rules)).Interface()), settings.In(key, err))
	}
	return changed, nil
}

// ArmNames returns the name of each arm.
func ArmNames(arms []Arm) (names []string) {
	for _, arm := range arms {
		names = append(names, arm.Name)
	}
	return names
}
