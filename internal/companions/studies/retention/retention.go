package retention

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/cumulative"
	"github.com/frugal/frugal/internal/text/settings"
)

// Study is the retention study.
var Study = studies.New(studies.About{
	Name: "retention", Question: "Does keeping earlier work help later?", Player: "the member that every arm starts from, in place of builtin:frozen",
	Method: "Each arm works through the same tasks on one account. Retained adapts a member by self-play, starting from the nearest one that it kept; ablation " +
		"does the same with no look-up; fresh adapts with no validation; fixed does not adapt. Success and score are on the unseen and shifted tasks.",
	Terms: []game.Term{
		{Name: "task", Meaning: "A distribution of boards, with a budget. Acquisition tasks come first, unseen ones are like them, and in shifted ones both seats see a fair share."},
		{Name: "success", Meaning: "The share of episodes that reach the score that the settings ask for."},
		{Name: "catalogue", Meaning: "The adapted members that an arm has kept, each as an entry under its task. To keep one is to promote it."},
		{Name: "hits, misses, refused", Meaning: "Look-ups that gave an entry to start from, that found none, or whose entry did not beat the first member on validation boards."},
		{Name: "billion per success", Meaning: "The arm's multiply-adds, over its successful episodes."},
		{Name: "ceiling", Meaning: "The most that each account may spend."},
	},
}, retentionGame, defaults)

var retentionGame = studies.Register[Rules, conductor.Observation, conductor.Episode](rulebook{})

// Settings are the study's design.
type Settings struct {
	studies.Sample
	// Start is the member that every arm begins with, and the only one that the arm "fixed" has.
	Start string `json:"start" toml:"start"`
	// These count the tasks of each phase.
	Acquisition int `json:"acquisition" toml:"acquisition"`
	Unseen      int `json:"unseen" toml:"unseen"`
	Shifted     int `json:"shifted" toml:"shifted"`
	// Ceiling is each arm's, in trillions of multiply-adds.
	Ceiling float64 `json:"ceiling" toml:"ceiling"`
	// Success is the score from which an episode is one.
	Success float64 `json:"success" toml:"success"`
	// Radius is how far from a task a catalogue's entry may be.
	Radius           float64 `json:"radius" toml:"radius"`
	ValidationBoards int     `json:"validation_boards" toml:"validation_boards"`

	// A task has at most Generations of self-play, each with four conversations on each of RolloutBoards.
	Generations   int     `json:"generations" toml:"generations"`
	RolloutBoards int     `json:"practice_boards" toml:"practice_boards"`
	Rate          float64 `json:"rate" toml:"rate"`
	Exploration   float64 `json:"exploration" toml:"exploration"`
}

func defaults(choice studies.Choice) Settings {
	s := Settings{
		Sample: choice.Sample(150, 250), Start: cmp.Or(choice.Player, "builtin:frozen"), Acquisition: 8, Unseen: 8, Shifted: 4,
		Ceiling: 28, Success: 0.95, Radius: 0.5, ValidationBoards: 300,
		Generations: 20, RolloutBoards: 100, Rate: 0.001, Exploration: 0.05,
	}
	if choice.Quick {
		s.Acquisition, s.Unseen, s.Shifted, s.Ceiling = 2, 2, 1, 3
		s.ValidationBoards, s.Generations = 200, 12
	}
	return s
}

// Validate reports the first setting that is out of range.
func (s Settings) Validate() error {
	return cmp.Or(s.Sample.Validate(),
		settings.Between("settings.acquisition", s.Acquisition, 1, 1000),
		settings.Between("settings.unseen", s.Unseen, 1, 1000),
		settings.Between("settings.shifted", s.Shifted, 0, 1000),
		settings.Between("settings.ceiling", s.Ceiling, 0, 1e5),
		settings.Between("settings.success", s.Success, 0, 1),
		settings.Between("settings.radius", s.Radius, 0, 4),
		settings.Between("settings.validation_boards", s.ValidationBoards, 1, 1e5),
		settings.Between("settings.generations", s.Generations, 1, 1000),
		settings.Between("settings.practice_boards", s.RolloutBoards, 1, 1e5),
		settings.Between("settings.rate", s.Rate, 1e-9, 1),
		settings.Between("settings.exploration", s.Exploration, 0, 1))
}

func (s Settings) ceiling() int64 { return int64(s.Ceiling * 1e12) }

// The score counts on the later two phases only, so the others have measures of their own.
const (
	acquisitionScore game.Measure = "acquisition_score"
	anyScore         game.Measure = "any_score"
	multiplyAdds     game.Measure = "multiply_adds"
)

// Plan sets the arm that keeps its work against each of the others.
func (s Settings) Plan() studies.Plan {
	p := studies.Plan{
		Arms: cumulative.ArmNames(), Players: []string{s.Start}, Admit: s.admit,
		Measures: []game.Measure{cumulative.Success, cumulative.UnseenSuccess, cumulative.ShiftedSuccess, game.Score, acquisitionScore},
		Claims: cumulative.Claims(studies.Claim("keeping work beats both adapting afresh and not adapting",
			studies.Over(cumulative.Success, "retained", "fresh"), studies.Over(cumulative.Success, "retained", "fixed")), s.Shifted > 0),
	}
	for _, t := range s.tasks() {
		p.Boards = append(p.Boards, s.Draw(t.Distribution, "retention", boards.Test, s.Boards))
	}
	return p
}

func (s Settings) admit(players []game.Player) error {
	start, isMember := players[0].(*member.Member)
	if !isMember || start.Packed() {
		return errors.New(s.Start + " cannot be adapted: start from builtin:frozen, builtin:taught, or a member's file that is not packed")
	}
	if l := (learner{Settings: s, start: start}); l.usable() < 0 {
		return errors.New("the ceiling may not cover the test boards: raise it, or play fewer")
	}
	return nil
}

// Rules returns the rules of the board's task, which the arm's member for that task plays.
func (s Settings) Rules(arm string, board int) Rules {
	tasks, at := s.tasks(), board/s.Boards
	return Rules{tasks[at].rules(), slices.Index(cumulative.ArmNames(), arm)*len(tasks) + at}
}

// Prepare takes each arm through the tasks. No test board is opened until all are through.
func (s Settings) Prepare(ctx context.Context, space studies.Workspace) (team evaluation.Team, err error) {
	advance := space.Stage("tasks", 0, len(cumulative.Arms)*len(s.tasks()))
	for _, a := range cumulative.Arms {
		l := learner{Settings: s, Arm: a, space: space, start: space.Players[0].(*member.Member)}
		members, err := l.work(ctx, advance)
		if err != nil {
			return nil, err
		}
		team = append(team, members...)
	}
	return team, nil
}

// Measure keeps the phases apart.
func (s Settings) Measure(m match, c conductor.Episode) studies.Values {
	phase := s.tasks()[m.Index/s.Boards].phase
	values := cumulative.Successes(phase, studies.OneIf(c.Score >= s.Success))
	values[game.Score] = cumulative.In(phase, c.Score, cumulative.Unseen, cumulative.Shifted)
	values[acquisitionScore] = cumulative.In(phase, c.Score, cumulative.Acquisition)
	values[anyScore], values[multiplyAdds] = c.Score, float64(c.Cost().MultiplyAdds)
	return values
}
