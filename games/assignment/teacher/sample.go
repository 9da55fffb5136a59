package teacher

import (
	"slices"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/kernels"
	"github.com/frugal/frugal/kernels/assign"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/selfplay"
)

// A sample is one call, with what is to be learned from it.
type sample struct {
	layout prompt.Layout
	seen   conductor.Observation
	tokens []prompt.Token
	// table is what the candidate is judged on: what the seat holds when taught,
	// and the true table in self-play.
	table       boards.Table
	lossWeights lossWeights
}

// lossWeights weighs the parts of a sample's loss.
type lossWeights struct {
	candidate, form float32
	// regretScale is the regret at which a cell's target weight has fallen to 1/e.
	regretScale float32
}

// The weights of each layout. The true table holds values that a seat cannot know, so self-play forgives more regret.
var (
	supervisedWeights = [...]lossWeights{prompt.Aligned: {1, 1, 5}, prompt.Plain: {1, 1, 1.5}}
	selfPlayWeights   = [...]lossWeights{prompt.Aligned: {2, 2, 40}, prompt.Plain: {2, 2, 20}}
)

// Played judges a call's candidate on the true table.
func (Teacher) Played(layout int, board, seen any, text string) selfplay.Sample {
	return &sample{
		layout: prompt.Layout(layout), seen: seen.(conductor.Observation), tokens: prompt.Tokens(text),
		table: board.(boards.Board).Table, lossWeights: selfPlayWeights[layout],
	}
}

func (s *sample) Place() (turn int, tokens []prompt.Token, prefix any) {
	return s.seen.Allowed.Turn, s.tokens, s.layout.CellsOf(&s.seen)
}

func (s *sample) Grade(x *selfplay.Exam) float64 { return (&exam{Exam: x}).quality(s.seen, s.table) }

// Fill ends at the first illegal token, since nothing that follows one can be right.
func (s *sample) Fill(e *model.Example, policy selfplay.Policy) {
	draft := s.layout.NewDraft(s.seen)
	draft.Prompt(&e.Sequence)
	e.EndPrompt()

	var reviewers, papers uint8
	for i := 0; draft.Part() != prompt.Finished; i++ {
		draft.Last(&e.Sequence)
		var legal []prompt.Token
		if draft.Part() == prompt.CandidateCell {
			legal = addCandidateLoss(e, assign.Regrets((*[boards.Cells]uint8)(&s.table), reviewers, papers), s.lossWeights)
		} else {
			legal = options(draft, &s.seen)
			policy.AddLoss(e, legal, s.tokens[boards.Size:], i-boards.Size)
			if draft.Part() == prompt.SpeechWord {
				spent, _ := s.seen.Price(draft.Record())
				policy.ExploreSpeech(e, legal, prompt.Say, (s.seen.Allowed.Budget-spent)/s.seen.Allowed.Prices.Statement)
			}
		}
		addFormLoss(e, legal, s.lossWeights.form)
		if i == len(s.tokens) || !slices.Contains(legal, s.tokens[i]) {
			return
		}
		if draft.Part() == prompt.CandidateCell {
			c := cellOf(s.tokens[i])
			reviewers, papers = reviewers|1<<c.Reviewer(), papers|1<<c.Paper()
		}
		draft.Write(s.tokens[i])
	}
}

func cellOf(t prompt.Token) boards.Cell { return boards.Cell(t - prompt.CellToken(0)) }

// addCandidateLoss makes each free cell a target of weight exp(−regret/regretScale), and returns those cells.
func addCandidateLoss(e *model.Example, regrets [boards.Cells]int16, w lossWeights) []prompt.Token {
	legal := make([]prompt.Token, 0, boards.Cells)
	var scaled [boards.Cells]float32
	for c, regret := range regrets {
		if regret >= 0 {
			scaled[len(legal)] = float32(regret)
			legal = append(legal, prompt.CellToken(boards.Cell(c)))
		}
	}
	weights := scaled[:len(legal)]
	kernels.Scale(weights, -1/w.regretScale, weights)
	kernels.Exp(weights, weights)
	var targets [boards.Cells]model.Target
	for i, token := range legal {
		targets[i] = model.Target{Token: token, Weight: weights[i]}
	}
	e.AddNLL(w.candidate, targets[:len(legal)]...)
	return legal
}

// addFormLoss accepts any legal token, and says that cells are copied and words generated.
func addFormLoss(e *model.Example, legal []prompt.Token, weight float32) {
	var targets [boards.Cells]model.Target
	var positions [boards.Cells]int32
	for i, token := range legal {
		targets[i], positions[i] = model.Target{Token: token, Weight: 1}, int32(cellOf(token))
	}
	e.AddNLL(weight, targets[:len(legal)]...)
	if len(legal) > 0 && legal[0] <= prompt.CellToken(boards.Cells-1) {
		e.Copy(positions[:len(legal)]...)
	} else {
		e.Generate()
	}
}
