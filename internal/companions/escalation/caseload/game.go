package caseload

import (
	"context"
	_ "embed"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/frugal/frugal/agents/replytext"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/companions/escalation"
	"github.com/frugal/frugal/internal/random"
)

// Game is the cascade on a user's tasks.
var Game = game.New[Task, Rules, Observation, Episode](rulebook{})

func init() { game.Register(Game) }

//go:embed prompt.tmpl
var prompt string

type (
	rulebook struct{}
	match    = game.Match[Task, Rules]
)

func (rulebook) Name() string      { return "cascade" }
func (rulebook) Prompt() string    { return prompt }
func (rulebook) Endings() []string { return escalation.Endings() }

// Seats and Rules are the smallest cascade's: one tier and the checker. Cast seats a team of any size.
func (rulebook) Seats() int { return 2 }
func (rulebook) Rules() Rules {
	return Rules{Rules: escalation.Rules{Verifies: true, Repairs: 1, Steps: 5}}
}

// Boards draws tasks only so that a prompt's template can be tried on some.
func (rulebook) Boards() game.Source {
	return game.Generator[Task]{"main": func(*rand.Rand) Task { return Task{ID: "1", Prompt: "What is 2 + 2?"} }}
}

func (rulebook) Start(m match) (game.State[Observation, Episode], error) {
	return start(m.Board, m.Rules), nil
}

func (rulebook) Outcome(e Episode) game.Outcome {
	outcome := game.Outcome{Ending: e.Ending, Calls: e.Calls}
	if e.Ending == escalation.Accepted {
		outcome.Score = 1
	}
	return outcome
}

func (rulebook) Captions() game.Captions {
	return game.Captions{Score: "A board here is one of your tasks. It scores 1 if the check or the judge vouched for an answer, and 0 if it was left to a person."}
}

func (rulebook) Line(m match, e game.Entry[Episode]) any { return caseOf(m.Board, m.Rules, e) }

// Cast gives each seat the same seeds in every arm, so that arms share the replies to equal requests.
func (rulebook) Cast(m match, team []game.Player) (seats []game.Actor[Observation], err error) {
	if needed := m.Rules.controllerSeat(); len(team) < needed || m.Rules.Controlled && len(team) == needed {
		return nil, fmt.Errorf("the team's %d players are too few for the rules", len(team))
	}
	for seat, player := range team {
		stream := random.Stream(m.Rules.Seed, "task "+m.Board.ID, uint64(seat))
		if seat == m.Rules.checkerSeat() {
			check, err := game.Sit[claim](player, stream)
			if err != nil {
				return nil, err
			}
			seats = append(seats, func(ctx context.Context, seen Observation) (game.Reply, error) {
				return check(ctx, claim{m.Board, seen.Answer})
			})
			continue
		}
		act, err := game.Sit[Observation](player, stream)
		if err != nil {
			return nil, err
		}
		seats = append(seats, func(ctx context.Context, seen Observation) (game.Reply, error) {
			reply, err := act(ctx, seen)
			return tidy(reply, seen.Role), err
		})
	}
	return seats, nil
}

var (
	fenced = regexp.MustCompile("(?s)^```[^\\s`]*[ \\t]*\\r?\\n(.*?)\\r?\\n```$")
	// One space is no indent, since many models begin a reply with one.
	indent = regexp.MustCompile(`(?:^|\n)(?:\t|[ \t]{2,})$`)
)

// tidy takes from an outside tier's answer only its reasoning, and a code fence round the whole. The
// clean-up that suits a game's moves would damage code and markup. What a guest wrote stays among the replies.
func tidy(reply game.Reply, role string) game.Reply {
	const longest = 4096 // bytes of a verdict or a move
	switch {
	case role != "tier" && len(reply.Text) > longest:
		reply.Text = ""
	case role == "tier" && reply.Written != nil && !reply.Cut:
		reply.Text = answerIn(*reply.Written)
	}
	reply.Written = nil
	return reply
}

// answerIn keeps the indent of the first line, which the body of a function needs.
func answerIn(written string) string {
	text := replytext.StripThinkTags(written)
	if inner := fenced.FindStringSubmatch(text); inner != nil && !strings.Contains(inner[1], "```") {
		return inner[1]
	}
	if at := strings.LastIndex(written, text); at > 0 && text != "" {
		return strings.TrimPrefix(indent.FindString(written[:at]), "\n") + text
	}
	return text
}
