package retention

import (
	"fmt"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
)

// Rules are a task's, with the place in the team of the member that plays both seats.
type Rules struct {
	Task   conductor.Rules `json:"task"`
	Member int             `json:"member"`
}

// Validate checks the task's rules.
func (r Rules) Validate() error { return r.Task.Validate() }

type match = game.Match[boards.Board, Rules]

// rulebook is the study's game: Assignment's dialogue, for a team that has a member for each arm and task.
type rulebook struct{ studies.OnAssignment }

func (rulebook) Name() string                             { return "retention-study" }
func (rulebook) Rules() Rules                             { return Rules{Task: conductor.DefaultRules()} }
func (rulebook) Endings() []string                        { return []string{game.Agreed, game.NoAgreement} }
func (rulebook) Outcome(e conductor.Episode) game.Outcome { return e.Outcome() }

func (rulebook) Start(m match) (game.State[conductor.Observation, conductor.Episode], error) {
	return conductor.New(m.Rules.Task, m.Board, m.Opener, m.Seed)
}

func (rulebook) Cast(m match, team []game.Player) ([]game.Actor[conductor.Observation], error) {
	at := m.Rules.Member
	if at < 0 || at >= len(team) {
		return nil, fmt.Errorf("a team of %d has no member %d", len(team), at)
	}
	return game.SitAll[conductor.Observation](m.Seed, team[at], team[at])
}
