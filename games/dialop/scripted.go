package dialop

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
)

// A translator has one of the Conductor's scripted players play these rules, with no
// budget. It speaks and understands one kind of sentence: "Ava Li on BLEU is 649".
type translator struct{ agents.Agent }

func (t translator) Identity() string { return game.SeatOf(t.Agent).Identity }

// Unidentified returns the player that a result of release 0.1 means by this name.
func (t translator) Unidentified() game.Player {
	return translator{players.As(t.Agent, t.Name()).(agents.Agent)}
}

var statementPattern = regexp.MustCompile(`(?i)([a-z]+) on ([a-z]+) is (\d{1,3})\b`)

func (t translator) Act(ctx context.Context, seen Observation, random *rand.Rand) (conductor.Reply, error) {
	reply, err := t.Agent.Act(ctx, asConducted(seen), random)
	if err != nil {
		return reply, err
	}
	record, err := conductor.ParseRecord(reply.Text)
	reply.Text = actionOf(record, seen).String()
	return reply, err
}

func asConducted(seen Observation) conductor.Observation {
	conducted := conductor.Observation{View: seen.View, Pending: seen.Pending, Allowed: conductor.Allowed{
		Turn: Turns - seen.TurnsLeft, TurnsLeft: seen.TurnsLeft,
		Budget: conductor.Unlimited, Prices: conductor.DefaultRules().Prices, Statements: true, Proposals: true,
	}}
	if seen.Pending != nil {
		conducted.Allowed.TurnsLeft-- // here a rejection takes a turn of its own
	}
	for _, heard := range seen.Transcript {
		message := conductor.Message{Own: heard.Own}
		if heard.Action.Move == freetext.Propose {
			message.Move, message.Proposal = conductor.Propose, *heard.Action.Proposal
		}
		for _, match := range statementPattern.FindAllStringSubmatch(heard.Action.Text, -1) {
			if cell, ok := cellsByWords[strings.ToLower(match[1]+" "+match[2])]; ok {
				shown, _ := strconv.Atoi(match[3]) // three digits at most
				message.Statements = append(message.Statements, conductor.Statement{Cell: cell, Shown: shown})
			}
		}
		conducted.Transcript = append(conducted.Transcript, message)
	}
	return conducted
}

// actionOf picks the part of a record that comes first, since a reply makes only one move.
func actionOf(record conductor.Record, seen Observation) Action {
	lastChance := seen.TurnsLeft <= 2
	switch {
	case record.Move == conductor.Accept:
		return Action{Move: freetext.Accept}
	case seen.Pending != nil:
		return Action{Move: freetext.Reject}
	case record.Move.Proposes() && (len(record.Statements) == 0 || lastChance):
		return Action{Move: freetext.Propose, Proposal: &record.Candidate}
	}
	return telling(record.Statements)
}

// telling returns the message that makes some statements.
func telling(statements []conductor.Statement) Action {
	if len(statements) == 0 {
		return Action{Move: freetext.Message, Text: "I have nothing to add."}
	}
	sentences := make([]string, len(statements))
	for i, s := range statements {
		sentences[i] = fmt.Sprintf("%s on %s is %d.", Reviewers[s.Cell.Reviewer()], Papers[s.Cell.Paper()], s.Shown)
	}
	return Action{Move: freetext.Message, Text: strings.Join(sentences, " ")}
}
