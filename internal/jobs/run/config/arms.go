package config

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
)

// ArmsUnder returns the arms to evaluate, given the dialogue's rules as the pilot left them.
func (c Config) ArmsUnder(rules any) ([]evaluation.Arm, error) {
	g, err := game.Named(c.Game)
	if err != nil {
		return nil, err
	}
	if rules, err = c.Evaluation.Under(g, rules); err != nil {
		return nil, err
	}
	arms, err := evaluation.ArmsOf(g, rules, c.Evaluation.Arms...)
	if err != nil {
		return nil, settings.At("evaluation.arms", err)
	}
	if slices.Index(g.ArmNames(), "T-drip") >= len(arms) && len(c.Evaluation.Arms) == 0 {
		drip, _ := evaluation.ArmsOf(g, rules, "T-drip") // the game has it
		arms = append(arms, drip...)
	}
	own, err := c.Arms.Under(g, rules)
	return append(arms, own...), err
}

// Under returns the arms, given the treatment's rules.
func (a Arms) Under(g *game.Any, rules any) ([]evaluation.Arm, error) {
	builtIn, err := evaluation.ArmsOf(g, rules, g.ArmNames()...)
	if err != nil {
		return nil, err
	}
	for i, arm := range a {
		if slices.Contains(g.ArmNames(), arm.Name) {
			return nil, settings.Invalid(fmt.Sprintf("arms[%d].name", i), fmt.Sprintf("is %q: an arm of your own needs a name that no built-in one has", arm.Name))
		}
	}
	return evaluation.Vary(g, rules, builtIn, a)
}

// Arms are a run's own. A recipe stores each as one table of its name, what it is like, and
// every rule, which is nil unless changed. So a run is the same one however its file spells them.
type Arms []evaluation.Variant

// speltOut returns the arms with every rule of some type.
func (a Arms) speltOut(of reflect.Type) (Arms, error) {
	a = slices.Clone(a)
	for i, arm := range a {
		rules, changes := reflect.New(of).Interface(), arm.Changes()
		wrong := game.Retype(changes, rules)
		table, err := store.Plain(rules)
		if err := cmp.Or(wrong, err); err != nil {
			return nil, err
		}
		a[i].Rules, a[i].Flat = only(table.(map[string]any), changes), nil
	}
	return a, nil
}

// MarshalMsgpack returns the stored form of the arms of [Config.Stored].
func (a Arms) MarshalMsgpack() ([]byte, error) {
	var stored []map[string]any
	for _, arm := range a {
		flat := arm.Changes()
		flat["name"], flat["like"] = arm.Name, arm.Like
		stored = append(stored, flat)
	}
	if a != nil && stored == nil {
		stored = []map[string]any{}
	}
	return store.Marshal(stored)
}

// only sets to nil the rules that are not among the changes. A rule that is not stored when it is zero is there only if it is changed.
func only(rules, changes map[string]any) map[string]any {
	for name, value := range changes {
		if _, stored := rules[name]; !stored {
			rules[name] = value
		}
	}
	for name, value := range rules {
		if inner, isTable := value.(map[string]any); isTable {
			changed, _ := changes[name].(map[string]any)
			only(inner, changed)
		} else if changes[name] == nil {
			rules[name] = nil
		}
	}
	return rules
}

// UnmarshalMsgpack reads the stored form. A nil rule changes nothing.
func (a *Arms) UnmarshalMsgpack(data []byte) error {
	var stored []map[string]any
	err := store.Unmarshal(data, &stored)
	*a = make(Arms, len(stored))
	for i, flat := range stored {
		arm := &(*a)[i]
		arm.Name, _ = flat["name"].(string)
		arm.Like, _ = flat["like"].(string)
		maps.DeleteFunc(flat, func(key string, _ any) bool { return key == "name" || key == "like" })
		arm.Rules = flat
	}
	return err
}
