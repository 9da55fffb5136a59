package selfplay

import (
	"cmp"
	"fmt"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// mostDialogues bounds the rules that a member's card has to list.
const mostDialogues = 100

// dialogues returns the treatment's rules under each combination of the values that [Plan.Vary] lists, if it lists any.
func (p Plan) dialogues(g *game.Any, base any) (all []any, err error) {
	const key = "selfplay.vary"
	if len(p.Vary) == 0 {
		return nil, nil
	}
	axes, err := settings.Axes(key, p.Vary, mostDialogues)
	if err != nil {
		return nil, err
	}
	for _, values := range settings.Combinations(axes) {
		changes := map[string]any{}
		for i, axis := range axes {
			if changes, err = settings.Set(changes, axis.Name, values[i]); err != nil {
				return nil, fmt.Errorf("%s: %w", key, err)
			}
		}
		rules, err := evaluation.ChangeRules(g, base, changes, key)
		if err != nil {
			return nil, err
		}
		all = append(all, rules)
	}
	return all, nil
}

// ValidateFor reports rules to vary, or a partner, that a game cannot use. base has the dialogue's rules.
func (p Plan) ValidateFor(g *game.Any, base any) error {
	teacher, untaught := TeacherOf(g)
	dialogues, err := p.dialogues(g, base)
	err = cmp.Or(untaught, err)
	for i := 0; err == nil && i < len(dialogues); i++ {
		err = settings.At("selfplay.vary", teacher.CheckDialogue(dialogues[i]))
	}
	return cmp.Or(err, p.checkPartners(g))
}
