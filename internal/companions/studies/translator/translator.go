package translator

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/text/settings"
)

// Study is the translator study.
var Study = studies.New(studies.About{
	Name: "translator", Question: "Does shorthand in an agent's loop pay for its translators?",
	Player: "the model in every role, in place of scripted:exact, which counts no tokens",
	Method: "One player repairs the same formulas in three systems, and tests decide whether it did. " +
		"Tokens are all that it read and wrote in every role, prompts included, as the player itself counts them.",
	Terms: []game.Term{
		{Name: bare, Meaning: "An agent is told the commands, and the task in English."},
		{Name: worked, Meaning: "It is also shown a worked example."},
		{Name: translated, Meaning: "The task is put into shorthand, a worker gives the commands, a coder turns each fix into a formula, and the report is put into English."},
		{Name: "false reports", Meaning: "The share of tasks that were reported done with a formula that fails."},
		{Name: "boundary tokens", Meaning: "Those of the calls that translate or code."},
		{Name: "legal commands", Meaning: "The share of an episode's steps that were commands."},
	},
}, translatorGame, defaults)

// Settings are the study's design.
type Settings struct {
	studies.Sample
	Player string `json:"player" toml:"player"`
	// Steps is the most commands that any system may give on a task.
	Steps int `json:"steps" toml:"steps"`
}

// defaultSteps leaves room to read, edit, test, edit and test again, and report.
const defaultSteps = 6

func defaults(choice studies.Choice) Settings {
	return Settings{choice.Sample(12, 200), cmp.Or(choice.Player, "scripted:exact"), defaultSteps}
}

// Validate reports the first setting that is out of range.
func (s Settings) Validate() error {
	return cmp.Or(s.Sample.Validate(), settings.In("settings", s.Rules(bare, 0).Validate()))
}

const (
	falseReports game.Measure = "false_reports"
	legal        game.Measure = "legal_commands"
	calls        game.Measure = "calls"
	tokens       game.Measure = "tokens"
	written      game.Measure = "tokens_written"
	boundary     game.Measure = "boundary_tokens"
	// These two serve the check and the tables alone.
	uncounted game.Measure = "uncounted"
	kindIndex game.Measure = "kind"
)

// Plan sets the translated system, and the bare prompt, against the worked example.
func (s Settings) Plan() studies.Plan {
	set, _ := translatorGame.Boards.Draw("main", game.Test, s.Seed, s.Boards) // both names are known, so it cannot fail
	return studies.Plan{
		Boards: []game.Boards{set}, Arms: systems, Players: []string{s.Player},
		Measures: []game.Measure{game.Score, falseReports, legal, calls, tokens, written, boundary},
		Claims: []evaluation.Claim{
			studies.Claim("the translated system takes fewer tokens than the worked example, and succeeds as often",
				studies.Over(tokens, worked, translated), studies.NoWorse(game.Score, translated, worked)),
			studies.Claim("the worked example succeeds more often than the bare prompt", studies.Over(game.Score, worked, bare)),
			studies.Claim("the translated system makes no more false reports than the worked example", studies.NoWorse(falseReports, worked, translated)),
		},
	}
}

// Rules returns an arm's rules, which are the same on every task.
func (s Settings) Rules(arm string, _ int) Rules { return Rules{arm, s.Steps} }

// Prepare trains nothing.
func (Settings) Prepare(_ context.Context, w studies.Workspace) (evaluation.Team, error) {
	return w.Players, nil
}

// Measure charges every call, whatever its role and whether or not its reply could be used.
func (Settings) Measure(m match, r Repair) studies.Values {
	values := studies.Values{
		game.Score: studies.OneIf(r.Passes), falseReports: studies.OneIf(r.Ending == reportedDone && !r.Passes),
		calls: float64(len(r.Steps)), tokens: 0, written: 0, boundary: 0, uncounted: 0,
		kindIndex: float64(slices.IndexFunc(kinds, func(k kind) bool { return k.name == m.Board.Name })),
	}
	var commands []float64
	for _, step := range r.Steps {
		cost := step.Call.Cost
		spent := float64(cost.TokensRead + cost.TokensWritten)
		values[tokens] += spent
		values[written] += float64(cost.TokensWritten)
		values[uncounted] += studies.OneIf(cost.TokensRead == 0)
		if step.Role == agent || step.Role == worker {
			commands = append(commands, studies.OneIf(step.Call.Reason == ""))
		} else {
			values[boundary] += spent
		}
	}
	values[legal] = studies.Mean(commands)
	return values
}

// leastSuccess is the share of tasks that some system must solve. Under it, one could match another by failing as well.
const leastSuccess = 0.1

// Conclude checks that every call was counted and that the player can do the work, and breaks the figures down.
func (Settings) Conclude(_ string, measured evaluation.Measurements, r *studies.Result) error {
	var missing, best float64
	for _, system := range systems {
		missing, best = missing+sum(measured[system][uncounted]), max(best, studies.Mean(measured[system][game.Score]))
	}
	r.Check = studies.Check{
		Says:   fmt.Sprintf("the player counts the tokens of every call, and some system solves %g of the tasks", leastSuccess),
		Found:  fmt.Sprintf("%.0f calls have no count, and the best system solves %.3f", missing, best),
		Passed: missing == 0 && best >= leastSuccess,
	}
	r.Tables = []studies.Table{countsTable(measured), kindsTable(measured)}
	return nil
}

func countsTable(measured evaluation.Measurements) studies.Table {
	t := studies.Table{
		Name: "counts", Caption: "Tasks by how they came out, and tokens against the worked example's on the same task.",
		Header: []string{"arm", "solved", "failed", "failed but reported done", "median tokens", "median ratio", "tasks that cost less"},
	}
	for _, system := range systems {
		of := measured[system]
		var ratios []float64
		var cheaper float64
		for task, control := range measured[worked][tokens] {
			if cheaper += studies.OneIf(of[tokens][task] < control); control > 0 {
				ratios = append(ratios, of[tokens][task]/control)
			}
		}
		solved := sum(of[game.Score])
		t.Add([]string{system}, solved, float64(len(of[game.Score]))-solved, sum(of[falseReports]), median(of[tokens]), median(ratios), cheaper)
	}
	return t
}

func kindsTable(measured evaluation.Measurements) studies.Table {
	t := studies.Table{Name: "kinds", Caption: "How many tasks of each kind each system solved.", Header: append([]string{"kind", "tasks"}, systems...)}
	for index, k := range kinds {
		counts := make([]float64, 1+len(systems))
		for task, drawn := range measured[bare][kindIndex] {
			if int(drawn) != index {
				continue
			}
			counts[0]++
			for i, system := range systems {
				counts[1+i] += measured[system][game.Score][task]
			}
		}
		t.Add([]string{k.name}, counts...)
	}
	return t
}

func sum(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total
}

// median is NaN for no values.
func median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
