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

// A sample is one call, with what is to be learned from it.
type sample struct {
	seen   conductor.Observation
	tokens []member.Token
	// table is what the candidate is judged on: what the seat holds when taught,
	// and the true table in self-play.
	table boards.Table
	// uniformWeight is the weight that pulls speech and moves towards an even choice among
	// the legal options. At 0, and with no advantage, only their form is learned.
	uniformWeight float32
	// advantage is how much better this conversation went than the others on its
	// board, and chances are those with which its speech and moves were drawn.
	advantage   float32
	oldProbs    []float32
	lossWeights lossWeights
}

// lossWeights weighs the parts of a lesson.
type lossWeights struct {
	candidate, form float32
	// regretScale is the regret at which a cell's credit has fallen to 1/e.
	regretScale float32
}

// The true table holds values that a seat cannot know, so self-play forgives more regret.
var (
	supervisedWeights = lossWeights{candidate: 1, form: 1, regretScale: 5}
	selfPlayWeights   = lossWeights{candidate: 2, form: 2, regretScale: 40}
)

// clipRatio is the factor by which one generation may move a choice's chance from the one it was drawn with.
const clipRatio = 2

// fill writes the lesson as an example. It ends at the first illegal token, since
// nothing that follows one can be right.
func (l *sample) fill(e *model.Example) {
	draft := member.NewDraft(l.seen)
	draft.Prompt(&e.Sequence)
	e.EndPrompt()

	var reviewers, papers uint8
	for i := 0; draft.Part() != member.Finished; i++ {
		draft.Last(&e.Sequence)
		var legal []member.Token
		if draft.Part() == member.CandidateCell {
			legal = addCandidateLoss(e, assign.Regrets((*[boards.Cells]uint8)(&l.table), reviewers, papers), l.lossWeights)
		} else {
			legal = options(draft, &l.seen)
			l.addPolicyLoss(e, legal, i)
		}
		addFormLoss(e, legal, l.lossWeights.form)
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

// addCandidateLoss credits each free cell by how little choosing it would lose, and returns those cells.
func addCandidateLoss(e *model.Example, regrets [boards.Cells]int16, s lossWeights) []member.Token {
	legal := make([]member.Token, 0, boards.Cells)
	var lost [boards.Cells]float32
	for c, regret := range regrets {
		if regret >= 0 {
			lost[len(legal)] = float32(regret)
			legal = append(legal, member.CellToken(boards.Cell(c)))
		}
	}
	weights := lost[:len(legal)]
	kernels.Scale(weights, -1/s.regretScale, weights)
	kernels.Exp(weights, weights)
	var targets [boards.Cells]model.Target
	for i, token := range legal {
		targets[i] = model.Target{Token: token, Weight: weights[i]}
	}
	e.AddNLL(s.candidate, targets[:len(legal)]...)
	return legal
}

// addPolicyLoss teaches the i-th token, which is speech or a move.
func (l *sample) addPolicyLoss(e *model.Example, legal []member.Token, i int) {
	if len(legal) == 1 {
		return
	}
	if l.uniformWeight > 0 {
		for _, token := range legal {
			e.AddNLL(l.uniformWeight/float32(len(legal)), model.Target{Token: token, Weight: 1})
		}
	}
	if l.advantage != 0 && i < len(l.tokens) && slices.Contains(legal, l.tokens[i]) {
		e.AddPPOClip(l.tokens[i], l.advantage, l.oldProbs[i-boards.Size], clipRatio)
	}
}

// addFormLoss accepts any legal token, and says that cells are copied and words generated.
func addFormLoss(e *model.Example, legal []member.Token, weight float32) {
	var targets [boards.Cells]model.Target
	var positions [boards.Cells]int32
	for i, token := range legal {
		targets[i], positions[i] = model.Target{Token: token, Weight: 1}, int32(cellOf(token))
	}
	e.AddNLL(weight, targets[:len(legal)]...)
	if len(legal) > 0 && legal[0] <= member.CellToken(boards.Cells-1) {
		e.Copy(positions[:len(legal)]...)
	} else {
		e.Generate()
	}
}
