package evaluation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/conductor"
)

// An Arm is one condition of a study.
type Arm struct {
	Name  string          `json:"name"`
	Rules conductor.Rules `json:"rules"`
}

// Dialogue names the treatment, with which the other arms are compared.
const Dialogue = "T-dialogue"

// A variant says how a built-in arm departs from the treatment's rules.
type variant struct {
	name   string
	change func(*conductor.Rules)
}

// variants lists the default arms first.
var variants = []variant{
	{"S-local", func(r *conductor.Rules) { r.Schedule, r.Turns = conductor.Solo, 1 }},
	{"S-pooled", func(r *conductor.Rules) { r.Schedule, r.Turns, r.Pooled = conductor.Solo, 1, true }},
	{"S-pooled-reflect", func(r *conductor.Rules) { r.Schedule, r.Pooled = conductor.Solo, true }},
	{"T-one-shot", func(r *conductor.Rules) { r.Schedule = conductor.OneShot }},
	{"T-proposal-only", func(r *conductor.Rules) { r.NoStatements, r.NoQuestions = true, true }},
	{Dialogue, func(*conductor.Rules) {}},
	{"T-corrupt", func(r *conductor.Rules) { r.Corrupt = true }},

	{"T-drip", func(r *conductor.Rules) { r.Schedule = conductor.Drip }},
	{"T-questions-withheld", func(r *conductor.Rules) { r.WithholdQuestions = true }},
}

const defaultArms = 7

// ArmNames lists the built-in arms. The first seven are the default.
func ArmNames() []string {
	names := make([]string, len(variants))
	for i, v := range variants {
		names[i] = v.name
	}
	return names
}

// Arms returns the named built-in arms, or with no names the default seven.
// base holds the rules of [Dialogue], from which the others are derived.
func Arms(base conductor.Rules, names ...string) ([]Arm, error) {
	known := ArmNames()
	if len(names) == 0 {
		names = known[:defaultArms]
	}
	arms := make([]Arm, len(names))
	for i, name := range names {
		at := slices.Index(known, name)
		if at < 0 {
			return nil, fmt.Errorf("no arm is named %q: the arms are %s", name, strings.Join(known, ", "))
		}
		arms[i] = Arm{name, base}
		variants[at].change(&arms[i].Rules)
	}
	return arms, nil
}
