package escalation

import (
	"errors"
	"fmt"

	"github.com/frugal/frugal/game"
)

// The four tools.
const (
	Ask      = "ask"
	Verify   = "verify"
	Score    = "score"
	AskHuman = "ask_human"
)

// Accept and Reject end a case, and take no step. Refused is the step that a forbidden move uses up.
const (
	Accept  = "accept"
	Reject  = "reject"
	Refused = "refused"
)

// The endings. An escalated case waits for a person.
const (
	Accepted  = "accepted"
	Escalated = "escalated"
	Rejected  = "rejected"
)

// Endings lists the ways in which a case can end.
func Endings() []string { return []string{Accepted, Escalated, Rejected} }

// Rules say which tools a case has, and how far they may be used.
type Rules struct {
	// First and Last are the tiers that may be asked, counted from 0.
	First int `json:"first,omitempty"`
	Last  int `json:"last,omitempty"`
	// Verifies and Scores offer the check and the judge. With neither, an answer needs only to
	// be legal, and to have the true score Oracle, which no real controller knows.
	Verifies bool    `json:"verifies,omitempty"`
	Scores   bool    `json:"scores,omitempty"`
	Oracle   float64 `json:"oracle,omitempty"`
	// Confident is the judge's chance from which an answer may be accepted.
	Confident float64 `json:"confident,omitempty"`
	// Repairs is how many times each tier may be asked again after a failed answer.
	Repairs int `json:"repairs,omitempty"`
	// Steps is the most uses of a tool in one case. The last is kept for asking a person.
	Steps int `json:"steps,omitempty"`
}

// Validate refuses rules under which no tier could be asked.
func (r Rules) Validate() error {
	if r.First < 0 || r.Last < r.First || r.Repairs < 0 || r.Steps < 2 {
		return errors.New("a cascade needs tiers that count up from 0, repairs from 0, and at least 2 steps")
	}
	return nil
}

// A Step is one use of a tool, on the answer of one tier.
type Step struct {
	Tool string `json:"tool"`
	Tier int    `json:"tier"`
	// An ask has a reply, and its true score if the game knows one.
	Reply   *Reply  `json:"reply,omitempty"`
	Score   float64 `json:"score,omitempty"`
	Finding Finding `json:"finding,omitempty"`
	// Reason is what the check or the judge said, or why a move was refused.
	Reason string `json:"reason,omitempty"`
}

// A Reply is a tier's answer. A player that cannot tell its confidence has none.
type Reply struct {
	Text       string    `json:"text"`
	Confidence float32   `json:"confidence"`
	Cost       game.Cost `json:"cost"`
}

// A Desk is one case in progress. [Desk.Begin] is the only way to use a tool or to end the case.
type Desk struct {
	rules  Rules
	steps  []Step
	ending string
	// pending is the move whose result is awaited.
	pending Move
	asks    map[int]int // by tier
	// held is the latest answer, which is the only one that can be checked or accepted.
	held answer
	// kept is the latest legal one, which a person is offered.
	kept *Reply
}

type answer struct {
	Step
	legal, judged, convincing bool
}

// NewDesk opens a case.
func NewDesk(rules Rules) *Desk {
	return &Desk{rules: rules, asks: map[int]int{}, held: answer{Step: Step{Tier: rules.First}}}
}

// Steps returns the evidence so far.
func (d *Desk) Steps() []Step { return d.steps }

// Ending is empty until the case is over.
func (d *Desk) Ending() string { return d.ending }

// Pending returns the move whose result is awaited, or the zero move.
func (d *Desk) Pending() Move { return d.pending }

// Held returns the latest ask, with any finding and reason of its check, and whether its answer was legal.
func (d *Desk) Held() (ask Step, legal bool) { return d.held.Step, d.held.legal }

// Kept returns the latest legal answer, or nil.
func (d *Desk) Kept() *Reply { return d.kept }

// StepsLeft counts those that ask, verify and score may still use.
func (d *Desk) StepsLeft() int { return d.rules.Steps - 1 - len(d.steps) }

// Begin makes a move. Ask, verify and score then await their results. A forbidden move is
// an error, and is handled as by [Desk.Refuse].
func (d *Desk) Begin(m Move) error {
	if err := d.check(m); err != nil {
		return d.Refuse(fmt.Errorf("%v is not allowed: %w", m, err))
	}
	switch m.Tool {
	case Accept:
		d.ending = Accepted
	case Reject:
		d.ending = Rejected
	case AskHuman:
		d.steps, d.ending = append(d.steps, Step{Tool: AskHuman, Tier: d.held.Tier}), Escalated
	default:
		d.pending = m
	}
	return nil
}

// Refuse charges a step for a controller's reply that is no allowed move, and returns the cause.
// If no step is left, the case ends as the script would end it.
func (d *Desk) Refuse(cause error) error {
	if d.StepsLeft() > 0 {
		d.record(Step{Tool: Refused, Reason: cause.Error()})
	} else {
		d.FollowScript()
	}
	return cause
}

// Answered reports the result of an ask.
func (d *Desk) Answered(reply Reply, legal bool, trueScore float64) {
	d.asks[d.pending.Tier]++
	d.held = answer{Step: Step{Tool: Ask, Tier: d.pending.Tier, Reply: &reply, Score: trueScore}, legal: legal}
	if d.record(d.held.Step); legal {
		d.kept = &reply
	}
}

// Checked reports the result of verify.
func (d *Desk) Checked(finding Finding, reason string) {
	d.held.Finding, d.held.Reason = finding, reason
	d.record(Step{Tool: Verify, Finding: finding, Reason: reason})
}

// Judged reports the result of score: the chance that the answer is right, or NaN if the judge gave none.
func (d *Desk) Judged(chance float64, reason string) {
	d.held.judged, d.held.convincing = true, chance >= d.rules.Confident
	d.record(Step{Tool: Score, Reason: reason})
}

func (d *Desk) record(step Step) {
	step.Tier = d.held.Tier
	d.steps, d.pending = append(d.steps, step), Move{}
}
