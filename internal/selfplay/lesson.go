package selfplay

import (
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/kernels"
	"github.com/frugal/frugal/internal/kernels/assign"
	"github.com/frugal/frugal/internal/member"
	"github.com/frugal/frugal/internal/model"
)

// A lesson is one call, with what is to be learned from it.
type lesson struct {
	seen   conductor.Observation
	tokens []member.Token
	// table is what the candidate is judged on: what the seat holds when taught,
	// and the true table in self-play.
	table boards.Table
	// even is the weight that pulls speech and moves towards an even choice among
	// the legal options. At 0, and with no advantage, only their form is learned.
	even float32
	// advantage is how much better this conversation went than the others on its
	// board, and chances are those with which its speech and moves were drawn.
	advantage float32
	chances   []float32
	stress    stress
}

// stress weighs the parts of a lesson.
type stress struct {
	candidate, form float32
	// tolerance is the regret at which a cell's credit has fallen to 1/e.
	tolerance float32
}

// The true table holds values that a seat cannot know, so self-play forgives more regret.
var (
	taughtStress = stress{candidate: 1, form: 1, tolerance: 5}
	playedStress = stress{candidate: 2, form: 2, tolerance: 40}
)

// reach is the factor by which one generation may move a choice's chance from the one it was drawn with.
const reach = 2

// fill writes the lesson as an example. It ends at the first illegal token, since
// nothing that follows one can be right.
func (l *lesson) fill(e *model.Example) {
	draft := member.NewDraft(l.seen)
	draft.Prompt(&e.Sequence)
	e.EndPrompt()

	var reviewers, papers uint8
	for i := 0; draft.Part() != member.Finished; i++ {
		draft.Last(&e.Sequence)
		var legal []member.Token
		if draft.Part() == member.CandidateCell {
			legal = teachCell(e, assign.Regrets((*[boards.Cells]uint8)(&l.table), reviewers, papers), l.stress)
		} else {
			legal = options(draft, &l.seen)
			l.teachChoice(e, legal, i)
		}
		teachForm(e, legal, l.stress.form)
		if i == len(l.tokens) || !slices.Contains(legal, l.tokens[i]) {
			return
		}
		if draft.Part() == member.CandidateCell {
			c := cellOf(l.tokens[i])
			reviewers, papers = reviewers|1<<c.Reviewer(), papers|1<<c.Paper()
		}
		draft.Write(l.tokens[i])
	}
}

func cellOf(t member.Token) boards.Cell { return boards.Cell(t - member.CellToken(0)) }

// teachCell credits each free cell by how little choosing it would lose, and returns those cells.
func teachCell(e *model.Example, regrets [boards.Cells]int16, s stress) []member.Token {
	legal := make([]member.Token, 0, boards.Cells)
	var lost [boards.Cells]float32
	for c, regret := range regrets {
		if regret >= 0 {
			lost[len(legal)] = float32(regret)
			legal = append(legal, member.CellToken(boards.Cell(c)))
		}
	}
	shares := lost[:len(legal)]
	kernels.Scale(shares, -1/s.tolerance, shares)
	kernels.Exp(shares, shares)
	var credits [boards.Cells]model.Credit
	for i, token := range legal {
		credits[i] = model.Credit{Token: token, Share: shares[i]}
	}
	e.Accept(s.candidate, credits[:len(legal)]...)
	return legal
}

// teachChoice teaches the i-th token, which is speech or a move.
func (l *lesson) teachChoice(e *model.Example, legal []member.Token, i int) {
	if len(legal) == 1 {
		return
	}
	if l.even > 0 {
		for _, token := range legal {
			e.Accept(l.even/float32(len(legal)), model.Credit{Token: token, Share: 1})
		}
	}
	if l.advantage != 0 && i < len(l.tokens) && slices.Contains(legal, l.tokens[i]) {
		e.Reinforce(l.tokens[i], l.advantage, l.chances[i-boards.Size], reach)
	}
}

// teachForm accepts any legal token, and says that cells are copied and words generated.
func teachForm(e *model.Example, legal []member.Token, weight float32) {
	var credits [boards.Cells]model.Credit
	var positions [boards.Cells]int32
	for i, token := range legal {
		credits[i], positions[i] = model.Credit{Token: token, Share: 1}, int32(cellOf(token))
	}
	e.Accept(weight, credits[:len(legal)]...)
	if len(legal) > 0 && legal[0] <= member.CellToken(boards.Cells-1) {
		e.Copy(positions[:len(legal)]...)
	} else {
		e.Generate()
	}
}
