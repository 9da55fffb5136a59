package assignment

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

// Behaviour is a policy as its transcripts show it. A share of nothing is 0.
type Behaviour struct {
	// Rank is the mean rank of a stated number among those that its speaker sees,
	// from 0 for the lowest to 1 for the highest. Chance is 0.5.
	Rank float64 `json:"rank"`
	// RankFifths is the share of statements in each fifth of that range, lowest first.
	RankFifths [5]float64 `json:"rank_fifths"`
	// News is the share of statements about a cell that the partner neither sees nor has been told.
	News float64 `json:"news"`
	// Statements, Questions and Proposals are means for an episode.
	Statements float64 `json:"statements"`
	Questions  float64 `json:"questions"`
	Proposals  float64 `json:"proposals"`
	// Answered is the share of questions that the partner went on to answer, among those it could.
	Answered float64 `json:"answered"`
	// OpenerProposes is the share of first proposals that the opener made.
	OpenerProposes float64 `json:"opener_proposes"`
	// AgreementTurn is the mean number of turns in an episode that ended in agreement.
	AgreementTurn float64 `json:"agreement_turn"`
}

// An Observer works out a [Behaviour] in constant memory. The zero value has seen nothing.
type Observer struct {
	episodes, statements, questions, proposals float64
	rank, news, answerable, answered           float64
	fifths                                     [5]float64
	firstProposals, byOpener                   float64
	agreements, agreementTurns                 float64
}

// Add reads one episode, which was played on the given board.
func (o *Observer) Add(episode conductor.Episode, board boards.Board) {
	o.episodes++
	knows, proposed := board.Seen, false
	var asked [2]boards.CellSet // what each seat has been asked and could answer
	turns := episode.Turns()
	for _, turn := range turns {
		partner, view := 1-turn.Seat, board.View(turn.Seat)
		for _, s := range turn.Said.Statements {
			o.addRank(&view, s.Shown)
			o.news += indicator(!knows[partner].Has(s.Cell))
			o.answered += indicator(asked[turn.Seat].Has(s.Cell))
			knows[partner], asked[turn.Seat] = knows[partner].With(s.Cell), asked[turn.Seat]&^boards.CellSet(0).With(s.Cell)
		}
		for _, q := range turn.Said.Questions {
			o.questions++
			if board.Seen[partner].Has(q.Cell) && !asked[partner].Has(q.Cell) {
				o.answerable, asked[partner] = o.answerable+1, asked[partner].With(q.Cell)
			}
		}
		if turn.Said.Move.Proposes() {
			o.proposals++
			o.firstProposals += indicator(!proposed)
			o.byOpener += indicator(!proposed && turn.Seat == episode.Opener)
			proposed = true
		}
	}
	if episode.Ending == conductor.Agreed {
		o.agreements, o.agreementTurns = o.agreements+1, o.agreementTurns+float64(len(turns))
	}
}

// addRank counts a statement. Its number and any tied with it fill a stretch of
// the range, which is shared among the fifths, so that chance comes out even.
func (o *Observer) addRank(view *boards.View, shown int) {
	var below, tied float64
	for c := range view.Seen.All() {
		below += indicator(view.Shown[c] < shown)
		tied += indicator(view.Shown[c] == shown)
	}
	from, to := below/float64(view.Seen.Len()), (below+tied)/float64(view.Seen.Len())
	o.statements++
	o.rank += float64((from + to) / 2)
	for i := range o.fifths {
		o.fifths[i] += max(0, min(to, float64(i+1)/5)-max(from, float64(i)/5)) / (to - from)
	}
}

// Behaviour returns the measures of the episodes so far.
func (o *Observer) Behaviour() Behaviour {
	per := func(sum, count float64) float64 { return sum / max(count, 1) }
	b := Behaviour{
		Rank: per(o.rank, o.statements), News: per(o.news, o.statements),
		Statements: per(o.statements, o.episodes), Questions: per(o.questions, o.episodes), Proposals: per(o.proposals, o.episodes),
		Answered: per(o.answered, o.answerable), OpenerProposes: per(o.byOpener, o.firstProposals),
		AgreementTurn: per(o.agreementTurns, o.agreements),
	}
	for i, sum := range o.fifths {
		b.RankFifths[i] = per(sum, o.statements)
	}
	return b
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
