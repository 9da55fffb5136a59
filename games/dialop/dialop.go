package dialop

import (
	"fmt"
	"math/rand/v2"

	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

// Name is what users and results call the game, and its one arm.
const Name = "dialop"

// Game is Assignment under DialOp's own rules, as the engine plays it.
var Game = game.New[boards.Board, Rules, Observation, Episode](rulebook{})

func init() { game.Register(Game) }

// Rules have no settings, except where recorded games are read out.
type Rules struct {
	// Recorded, if not nil, holds the conversation on each board. It takes the place of a team.
	Recorded [][]boards.Line `json:"recorded,omitempty" toml:"-"`
}

type rulebook struct{}

func (rulebook) Name() string        { return Name }
func (rulebook) Seats() int          { return 2 }
func (rulebook) Boards() game.Source { return boards.Source{} }
func (rulebook) Rules() Rules        { return Rules{} }
func (rulebook) Endings() []string   { return []string{game.Agreed, game.NoAgreement} }

func (rulebook) Arms(base Rules) (usual, further []game.Arm[Rules]) {
	return []game.Arm[Rules]{{Name: Name, Rules: base}}, nil
}

func (rulebook) Start(m game.Match[boards.Board, Rules]) (game.State[Observation, Episode], error) {
	var speakers []int
	if m.Index < len(m.Rules.Recorded) {
		for _, line := range m.Rules.Recorded[m.Index] {
			speakers = append(speakers, line.Seat)
		}
	}
	return NewState(m.Board, m.Opener, speakers), nil
}

func (rulebook) Cast(m game.Match[boards.Board, Rules], team []game.Player) ([]game.Actor[Observation], error) {
	if m.Index < len(m.Rules.Recorded) {
		team = []game.Player{reader(m.Rules.Recorded[m.Index]), reader(m.Rules.Recorded[m.Index])}
	}
	if len(team) != 2 {
		return nil, fmt.Errorf("%s has 2 seats, and the team has %d players", Name, len(team))
	}
	return game.SitAll[Observation](m.Seed, team...)
}

func (rulebook) Outcome(e Episode) game.Outcome {
	o := game.Outcome{Score: e.Score, Ending: string(e.Ending)}
	for _, turn := range e.Turns {
		o.Calls = append(o.Calls, game.Call{
			Seat: turn.Seat, Text: turn.Text, Cost: turn.Cost, Reason: turn.Reason, WellFormed: turn.Parsed, CleanedUp: new(!turn.AsWritten),
		})
	}
	return o
}

func (rulebook) Random(seen Observation, random *rand.Rand) string {
	actions := []Action{{Move: Accept}, {Move: Reject}}
	if seen.Pending == nil {
		var matching boards.Matching
		for reviewer, paper := range random.Perm(boards.Size) {
			matching[reviewer] = uint8(paper)
		}
		actions = []Action{{Move: Message, Text: "What do you see?"}, {Move: Propose, Proposal: &matching}}
	}
	return actions[random.IntN(len(actions))].String()
}

func (rulebook) Scripts() map[string]game.Player {
	scripts := map[string]game.Player{}
	for _, name := range scripted.Names() {
		agent, _ := scripted.Named(name) // it is one of the names
		scripts[name] = translator{agent}
	}
	return scripts
}

// Line returns an episode in the form that is exported. A failed episode's score is null.
func (rulebook) Line(_ game.Match[boards.Board, Rules], e game.Entry[Episode]) any {
	line := map[string]any{
		"rules": Name, "board": e.Board, "ending": e.Episode.Ending, "score": e.Episode.Score,
		"matching": e.Episode.Matching, "turns": append([]Turn{}, e.Episode.Turns...),
	}
	if e.Failed() {
		line["ending"], line["score"], line["failure"] = game.Failed, nil, e.Failure
	}
	if e.Written != nil {
		line["written"] = e.Written
	}
	if e.Faults != nil {
		line["faults"] = e.Faults
	}
	return line
}
