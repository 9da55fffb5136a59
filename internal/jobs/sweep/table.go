package sweep

import (
	"cmp"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// A Table is what some runs found.
type Table struct {
	// Axes are the settings in which conditions differ.
	Axes       []settings.Axis `json:"axes"`
	Conditions []Condition     `json:"conditions"`
	Runs       []Run           `json:"runs"`
}

// A Run is one finished folder.
type Run struct {
	Settings map[string]any `json:"settings"`
	Folder   string         `json:"folder"`
	// Score is the mean in Arm, which is the treatment if that was played.
	Arm    string  `json:"arm"`
	Score  float64 `json:"score"`
	Digest string  `json:"digest"`

	stored    *evaluation.Stored
	condition []any
}

// A Condition is the runs that have one value of each axis.
type Condition struct {
	Settings map[string]any `json:"settings"`
	Score    Estimate       `json:"score"`
	// Reward is the mean, and is nil unless bytes have a cost.
	Reward *float64 `json:"reward,omitempty"`
	// Lead is over the condition that differs only in having the first axis's first value.
	// It is nil for that one itself, and if their runs cannot be paired.
	Lead *Estimate `json:"lead,omitempty"`
	// DialogueLeads has the treatment's lead over each other arm.
	DialogueLeads map[string]Estimate `json:"dialogue_leads,omitempty"`

	// Values are the settings, in the order of the axes.
	Values []any `json:"-"`
	runs   []Run
}

func named(axes []settings.Axis, values []any) map[string]any {
	byName := map[string]any{}
	for i, axis := range axes {
		byName[axis.Name] = values[i]
	}
	return byName
}

func readRun(dir, armName string) (Run, error) {
	stored, err := evaluation.OpenFinished(dir)
	if err != nil {
		return Run{}, err
	}
	arm, err := stored.Arm(armName)
	return Run{Folder: dir, Arm: arm.Name, Score: stored.Arms[arm.Name].Mean, Digest: stored.Digest, stored: stored}, cmp.Or(err, stored.Failures())
}

// Result returns that of the run's evaluation.
func (r Run) Result() evaluation.Result { return r.stored.Result }

// Game returns the game of all the runs.
func (t Table) Game() *game.Any { return t.Runs[0].stored.Recipe.Game }

// Arms names the arms whose scores the table has. Unless the runs played different ones, there is one.
func (t Table) Arms() string {
	var names []string
	for _, r := range t.Runs {
		names = append(names, r.Arm)
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " or ")
}

// Baseline spells the setting that leads are measured from, or is empty if no condition has a lead.
func (t Table) Baseline() string {
	if !slices.ContainsFunc(t.Conditions, func(c Condition) bool { return c.Lead != nil }) {
		return ""
	}
	return describe(t.Axes[:1], t.Axes[0].Values)
}

func (t Table) digests() (digests []string) {
	for _, r := range t.Runs {
		digests = append(digests, r.Digest)
	}
	return digests
}

// Find returns the condition with a value of each axis, or nil.
func (t Table) Find(values []any) *Condition {
	alike := func(a, b any) bool { return settings.Spell(a) == settings.Spell(b) }
	if at := slices.IndexFunc(t.Conditions, func(c Condition) bool { return slices.EqualFunc(c.Values, values, alike) }); at >= 0 {
		return &t.Conditions[at]
	}
	return nil
}

// estimate groups the runs, and fills in the conditions.
func (t *Table) estimate() (err error) {
	for _, r := range t.Runs {
		if t.Find(r.condition) == nil {
			t.Conditions = append(t.Conditions, Condition{Settings: named(t.Axes, r.condition), Values: r.condition})
		}
		c := t.Find(r.condition)
		c.runs = append(c.runs, r)
		slices.SortStableFunc(c.runs, func(a, b Run) int { return cmp.Compare(a.stored.Seed, b.stored.Seed) })
	}
	for i := 0; err == nil && i < len(t.Conditions); i++ {
		c := &t.Conditions[i]
		c.Score, c.Reward, c.DialogueLeads = scoreOf(c.runs), rewardOf(c.runs), dialogueLeadsOf(c.runs)
		if len(t.Axes) == 0 {
			break
		}
		if base := t.Find(slices.Concat(t.Axes[0].Values[:1], c.Values[1:])); base != nil && base != c {
			c.Lead, err = leadOf(c.runs, base.runs)
		}
	}
	return err
}
