package cascade

import (
	"context"
	"errors"
	"fmt"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/random"
)

// A policy is an arm: the tiers that it may ask, and what decides on an answer.
type policy struct {
	First    int  `json:"first"`
	Last     int  `json:"last"`
	Verifies bool `json:"verifies"`
	Scores   bool `json:"scores"`
	Oracle   bool `json:"oracle"`
}

// Rules are a policy, with the [Settings] that the controller needs.
type Rules struct {
	Policy    policy  `json:"policy"`
	Steps     int     `json:"steps"`
	Right     float64 `json:"right"`
	Tolerance float64 `json:"tolerance"`
	Confident float64 `json:"confident"`
}

// Validate refuses a policy that has no tier to ask.
func (r Rules) Validate() error {
	if r.Policy.First < 0 || r.Policy.Last < r.Policy.First {
		return errors.New("a policy's tiers must count up from 0")
	}
	return nil
}

type match = game.Match[boards.Board, Rules]

// rulebook is the study's game. Its team is the tiers.
type rulebook struct{ studies.OnAssignment }

func (rulebook) Name() string      { return "cascade-study" }
func (rulebook) Rules() Rules      { return defaults(studies.Choice{}).Rules("both", 0) }
func (rulebook) Endings() []string { return []string{accepted, escalated, rejected} }

func (rulebook) Start(m match) (game.State[conductor.Observation, Case], error) {
	seen, err := studies.Alone("S-pooled", m)
	return &controller{Rules: m.Rules, board: m.Board, seen: seen, tier: m.Rules.Policy.First}, err
}

func (rulebook) Outcome(c Case) game.Outcome {
	outcome := game.Outcome{Score: c.Score, Ending: c.Ending}
	for _, step := range c.Steps {
		if r := step.Reply; r != nil {
			outcome.Calls = append(outcome.Calls, game.Call{Seat: step.Tier, Text: r.Text, Cost: r.Cost, Confidence: r.Confidence})
		}
	}
	return outcome
}

// Cast also asks a member for its confidence.
func (rulebook) Cast(m match, team []game.Player) (tiers []game.Actor[conductor.Observation], err error) {
	if m.Rules.Policy.Last >= len(team) {
		return nil, fmt.Errorf("the arm asks %d tiers, and the team has %d", m.Rules.Policy.Last+1, len(team))
	}
	tiers = make([]game.Actor[conductor.Observation], len(team))
	for tier, player := range team {
		stream := random.Stream(m.Seed, "tier", uint64(tier))
		if own, isMember := player.(*member.Member); isMember {
			tiers[tier] = func(_ context.Context, seen conductor.Observation) (game.Reply, error) {
				reply, confidence := own.ActWithConfidence(seen, stream)
				reply.Confidence = confidence
				return reply, nil
			}
		} else if tiers[tier], err = studies.Sit(player, stream); err != nil {
			return nil, err
		}
	}
	return tiers, nil
}
