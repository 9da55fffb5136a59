package selfplay

import (
	"context"
	"fmt"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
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

// A Pilot records the settings that were tried, the rule, and its choice.
type Pilot struct {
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

var pilotFormat = store.Format{Name: "pilot", Version: 1}

// PilotTeams are the scripted players of the pilot: tellers and askers.
func PilotTeams() []string { return []string{"exact", "exact-ask", "tell", "ask"} }

// Pilot sweeps the turns and the question allowance with scripted players.
// It must come before teaching, because a member learns the prompts that it is taught on.
func (e Setup) Pilot(ctx context.Context, sweep Sweep) (Pilot, error) {
	if err := sweep.Validate(); err != nil {
		return Pilot{}, err
	}
	return store.Once(e.path("pilot.zst"), pilotFormat, func() (Pilot, error) {
		pilot := Pilot{
			Rule: fmt.Sprintf("Keep the run's own setting unless the best scripted team leads it at another by more than %g, "+
				"over the whole 95%% interval; then take the largest lead.", sweep.Margin),
			Boards: e.draw(boards.Validation, "pilot", sweep.Boards), Chosen: e.Rules,
		}
		var own []float64
		var largest float64
		for _, rules := range sweep.settings(e.Rules) {
			trial, scores, err := e.try(ctx, pilot.Boards, rules)
			if err != nil {
				return Pilot{}, err
			}
			if own == nil {
				own = scores
			}
			if trial.Lead, err = evaluation.Paired(scores, own); err != nil {
				return Pilot{}, err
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
func (e Setup) try(ctx context.Context, set boards.Set, rules conductor.Rules) (trial Trial, scores []float64, err error) {
	trial = Trial{Turns: rules.Turns, QuestionAllowance: rules.QuestionAllowance, Scores: map[string]float64{}}
	best := -1.0
	for _, name := range PilotTeams() {
		player, err := scripted.Named(name)
		if err != nil {
			return trial, nil, err
		}
		episodes, err := e.playSet(ctx, player, set, rules)
		if err != nil {
			return trial, nil, err
		}
		if trial.Scores[name] = meanScore(episodes); trial.Scores[name] > best {
			best, scores = trial.Scores[name], scoresOf(episodes)
		}
	}
	return trial, scores, nil
}
