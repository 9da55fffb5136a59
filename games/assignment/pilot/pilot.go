package pilot

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/selfplay"
)

// A Sweep is the plan for the pilot.
type Sweep struct {
	// Boards is how many unsealed boards each setting plays. At 0 there is no pilot.
	Boards             int   `json:"boards"`
	Turns              []int `json:"turns"`
	QuestionAllowances []int `json:"question_allowances"`
	// Margin is the lead that a setting needs to replace the run's own.
	Margin float64 `json:"margin"`
}

// Validate reports the first setting that cannot be used, by its key in a study file.
func (s Sweep) Validate() error {
	return cmp.Or(
		settings.Between("pilot.boards", s.Boards, 0, 10_000_000),
		settings.Each("pilot.turns", s.Turns, 1, 1000),
		settings.Each("pilot.question_allowances", s.QuestionAllowances, 0, conductor.Unlimited),
		settings.Between("pilot.margin", s.Margin, 0, 1),
	)
}

// A Result records the settings that were tried, the rule, and its choice.
type Result struct {
	Rule   string     `json:"rule"`
	Boards boards.Set `json:"boards"`
	// Trials starts with the run's own setting.
	Trials []Trial         `json:"trials"`
	Chosen conductor.Rules `json:"chosen"`
}

// A Trial is one setting of the pilot.
type Trial struct {
	Turns             int `json:"turns"`
	QuestionAllowance int `json:"question_allowance"`
	// Scores has the full dialogue's score for each scripted team.
	Scores map[string]float64 `json:"scores"`
	// Lead is the best team's score less that at the run's own setting, paired by board.
	Lead evaluation.Estimate `json:"lead"`
}

var format = store.Format{Name: "pilot", Version: 1}

// File holds the result, within the setup's folder.
const File = "pilot.zst"

// Default returns the sweep that a study file changes. It has no boards.
func Default() Sweep {
	return Sweep{Turns: []int{2, 4, 6, 8, 12}, QuestionAllowances: []int{0, 10, 20}, Margin: 0.005}
}

// Verify checks the result against a setup's folder.
func (r Result) Verify(dir string) error { return store.Holds(filepath.Join(dir, File), format, r) }

// Teams are the scripted players of the pilot: tellers and askers.
func Teams() []string { return []string{"exact", "exact-ask", "tell", "ask"} }

// Run sweeps the turns and the question allowance with scripted players.
// It must come before teaching, because a member learns the prompts that it is taught on.
func Run(ctx context.Context, e selfplay.Setup, sweep Sweep) (Result, error) {
	if err := cmp.Or(e.Validate(), sweep.Validate()); err != nil {
		return Result{}, err
	}
	if e.Game.Name != assignment.Game.Name {
		return Result{}, fmt.Errorf("%s has no pilot", e.Game.Name)
	}
	return store.Once(filepath.Join(e.Dir, File), format, func() (Result, error) {
		pilot := Result{
			Rule: fmt.Sprintf("Keep the run's own setting unless the best scripted team leads it at another by more than %g, "+
				"over the whole 95%% interval; then take the largest lead.", sweep.Margin),
			Boards: e.Draw(string(boards.Validation), "pilot", sweep.Boards).(boards.Set), Chosen: e.Rules.(conductor.Rules),
		}
		var own []float64
		var largest float64
		for _, rules := range sweep.settings(pilot.Chosen) {
			trial, scores, err := try(ctx, e, pilot.Boards, rules)
			if err != nil {
				return Result{}, err
			}
			if own == nil {
				own = scores
			}
			if trial.Lead, err = evaluation.Paired(scores, own); err != nil {
				return Result{}, err
			}
			if pilot.Trials = append(pilot.Trials, trial); trial.Lead.Low > sweep.Margin && trial.Lead.Mean > largest {
				pilot.Chosen, largest = rules, trial.Lead.Mean
			}
		}
		return pilot, nil
	})
}

func (s Sweep) settings(own conductor.Rules) []conductor.Rules {
	settings := []conductor.Rules{own}
	for _, turns := range s.Turns {
		for _, allowance := range s.QuestionAllowances {
			rules := own
			if rules.Turns, rules.QuestionAllowance = turns, allowance; rules != own {
				settings = append(settings, rules)
			}
		}
	}
	return settings
}

// try plays one setting, and also returns the best team's score on each board.
func try(ctx context.Context, e selfplay.Setup, set boards.Set, rules conductor.Rules) (trial Trial, scores []float64, err error) {
	trial = Trial{Turns: rules.Turns, QuestionAllowance: rules.QuestionAllowance, Scores: map[string]float64{}}
	best := -1.0
	for _, name := range Teams() {
		player, err := scripted.Named(name)
		if err != nil {
			return trial, nil, err
		}
		own, err := e.Scores(ctx, player, set, rules)
		if err != nil {
			return trial, nil, err
		}
		var sum float64
		for _, score := range own {
			sum += score
		}
		if trial.Scores[name] = sum / float64(len(own)); trial.Scores[name] > best {
			best, scores = trial.Scores[name], own
		}
	}
	return trial, scores, nil
}
