package selfplay

import (
	"context"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/evaluation"
	"github.com/frugal/frugal/internal/member"
)

// A Drill is one generation of self-play in the lab's own dialogue alone, in two
// halves, so that a caller can count what each costs before it goes on.
type Drill struct {
	line    line
	parent  *member.Member
	session *session
}

// Drill has a member play the conversations of one generation.
func (l Lab) Drill(ctx context.Context, parent *member.Member, plan Evolution, generation int) (*Drill, error) {
	d := &Drill{line: line{Lab: l, plan: plan, name: "adapted", twin: "adapted"}, parent: parent}
	var err error
	d.session, err = d.line.practise(ctx, parent, generation, evaluation.Dialogue)
	return d, err
}

// Cost is that of the conversations.
func (d *Drill) Cost() conductor.Cost { return d.session.summary().Cost }

// Learn makes at most one pass over the conversations. The child keeps its parent's temperature.
func (d *Drill) Learn(ctx context.Context) (*member.Member, error) {
	child, err := d.line.learn(ctx, d.parent, d.session)
	if err != nil {
		return nil, err
	}
	return atTemperature(child, d.parent.Card().Temperature)
}
