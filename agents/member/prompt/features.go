package prompt

import (
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/model"
)

// Features of a cell. Reviewer and paper take eight each.
const (
	reviewerIs = iota * boards.Size
	paperIs
	cellFacts
)

const (
	isSeen = cellFacts + iota
	isOnlyTold
	isToldInOwnUnits
	isSeenAndTold
	isUnknown
	number // relative to the largest from the same seat, as are the next three
	numberOverHalf
	numberOverThreeQuarters
	toldNumber
	toldAsShown // with the next two, what a number says by its size alone
	toldUnder100
	toldUnder300
	toldAmongFew
	wasSaid
	wasAsked
	wasAskedByPartner
	inLastCandidate
	inOwnProposal
	inPartnersProposal
	inPartnersEarlierProposal
	inPendingProposal

	// Features of the turn.
	facesProposal
	mayState
	mayAsk
	mayPropose
	proposalIsFree
	isAnswer
	cellsTold
	cellsSaid
	ownProposals
	partnersProposals
	budgetLeft
	firstCount
)

// Counts, each with a feature for every value from 0 up to its cap.
var (
	turnIs          = count{firstCount, 8}
	turnsLeftIs     = turnIs.then(5)
	writtenIs       = turnsLeftIs.then(boards.Size + 2)
	budgetIs        = writtenIs.then(17) // in eighths of a statement's price
	allowanceIs     = budgetIs.then(10)  // in fifths of a question's price
	alignedFeatures = allowanceIs.then(0).first
)

// Features that only the [Plain] layout has.
var (
	// The bytes that could pay for a question, and for a proposal, in halves of its price.
	forQuestionsIs = allowanceIs.then(6)
	forProposalsIs = forQuestionsIs.then(6)
	// toldBesideOwn is the partner's number for a cell that the seat sees too.
	toldBesideOwn = forProposalsIs.then(0).first
	firstPrice    = toldBesideOwn + 1 // of a statement, a question and a proposal
	plainFeatures = firstPrice + 3
)

type count struct{ first, most int }

func (c count) then(most int) count { return count{c.first + c.most + 1, most} }

func (c count) of(value int) model.Feature { return model.Flag(c.first + min(max(value, 0), c.most)) }

func amount(index int, value float32) model.Feature {
	return model.Feature{Index: int32(index), Value: value}
}

// knowledge is an observation, sorted by cell.
type knowledge struct {
	layout    Layout
	own, told numbers
	// exchange turns the partner's relative numbers into the seat's own. It is 0
	// until the partner has stated a cell that both see, and always in the [Plain] layout.
	exchange  float32
	marks     [inPendingProposal + 1 - wasSaid]boards.CellSet
	proposals [2]int // the partner's, then the seat's own
}

// Cells is equal for observations whose prompts have the same positions for the cells.
type Cells struct{ known knowledge }

// CellsOf returns what the cells' positions of an observation's prompt are made from.
func (l Layout) CellsOf(seen *conductor.Observation) (c Cells) {
	c.known.gather(l, seen)
	c.known.proposals = [2]int{}
	return c
}

// numbers are cells with what one seat is shown there.
type numbers struct {
	boards.View
	largest int
}

func (n *numbers) add(c boards.Cell, shown int) {
	n.Seen, n.Shown[c], n.largest = n.Seen.With(c), shown, max(n.largest, shown)
}

// relative removes the seat's hidden scale, as far as its own numbers can.
func (n *numbers) relative(c boards.Cell) float32 {
	return float32(n.Shown[c]) / float32(max(n.largest, 1))
}

func (k *knowledge) marked(feature int) *boards.CellSet { return &k.marks[feature-wasSaid] }

func (k *knowledge) mark(feature int, c boards.Cell) { *k.marked(feature) = k.marked(feature).With(c) }

func (k *knowledge) gather(layout Layout, seen *conductor.Observation) {
	k.layout = layout
	for c := range seen.View.Seen.All() {
		k.own.add(c, seen.View.Shown[c])
	}
	if n := len(seen.Records); n > 0 {
		*k.marked(inLastCandidate) = seen.Records[n-1].Candidate.Cells()
	}
	if seen.Pending != nil {
		*k.marked(inPendingProposal) = seen.Pending.Cells()
	}
	for i := range seen.Transcript {
		if message := &seen.Transcript[i]; message.Own {
			k.recall(message)
		} else {
			k.hear(message)
		}
	}
	if layout == Aligned {
		k.align()
	}
}

func (k *knowledge) align() {
	const legible = 10 // rounding down distorts smaller numbers too much
	var own, told int
	for c := range (k.own.Seen & k.told.Seen).All() {
		own, told = own+k.own.Shown[c], told+k.told.Shown[c]
	}
	if min(own, told) >= legible {
		k.exchange = float32(own*k.told.largest) / float32(told*k.own.largest)
	}
}

func (k *knowledge) recall(m *conductor.Message) {
	for _, s := range m.Statements {
		k.mark(wasSaid, s.Cell)
	}
	for _, q := range m.Questions {
		k.mark(wasAsked, q.Cell)
	}
	if m.Move.Proposes() {
		*k.marked(inOwnProposal) = m.Proposal.Cells()
		k.proposals[1]++
	}
}

func (k *knowledge) hear(m *conductor.Message) {
	for _, s := range m.Statements {
		k.told.add(s.Cell, s.Shown)
	}
	for _, q := range m.Questions {
		if k.mark(wasAskedByPartner, q.Cell); q.Numbered {
			k.told.add(q.Cell, q.Shown)
		}
	}
	if m.Move.Proposes() {
		*k.marked(inPartnersEarlierProposal) |= *k.marked(inPartnersProposal)
		*k.marked(inPartnersProposal) = m.Proposal.Cells()
		k.proposals[0]++
	}
}

// appendCell appends a cell's position, which is the same in the prompt and in a record.
func (k *knowledge) appendCell(to *model.Sequence, c boards.Cell) {
	to.Append(CellToken(c), model.Flag(reviewerIs+c.Reviewer()), model.Flag(paperIs+c.Paper()))
	switch seen, told := k.own.Seen.Has(c), k.told.Seen.Has(c); {
	case seen:
		markNumber(to, isSeen, k.own.relative(c))
		if told {
			to.Mark(model.Flag(isSeenAndTold))
		}
		if told && k.layout == Plain {
			to.Mark(amount(toldBesideOwn, spread*(k.told.relative(c)-0.5)))
		}
	case told && k.exchange > 0:
		markNumber(to, isToldInOwnUnits, min(k.exchange*k.told.relative(c), 1.1))
	case told:
		markNumber(to, isOnlyTold, k.told.relative(c))
		// A number's size says less, the more numbers it can be compared with, and would drown out its rank.
		few, weight := 1/float32(k.told.Seen.Len()), float32(1)
		if k.layout == Plain {
			weight = few
		}
		to.Mark(
			amount(toldNumber, weight*k.told.relative(c)),
			amount(toldAsShown, weight*float32(k.told.Shown[c])/500),
			amount(toldUnder100, weight*float32(max(100-k.told.Shown[c], 0))/50),
			amount(toldUnder300, weight*float32(max(300-k.told.Shown[c], 0))/150),
			amount(toldAmongFew, few))
	default:
		to.Mark(model.Flag(isUnknown))
	}
	for i, cells := range k.marks {
		if cells.Has(c) {
			to.Mark(model.Flag(wasSaid + i))
		}
	}
}

// spread takes a number from 0 to 1 over a range that stands out among the flags.
const spread = 4

func markNumber(to *model.Sequence, kind int, relative float32) {
	to.Mark(model.Flag(kind), amount(number, spread*(relative-0.5)))
	if relative > 0.5 {
		to.Mark(amount(numberOverHalf, spread*(relative-0.5)))
	}
	if relative > 0.75 {
		to.Mark(amount(numberOverThreeQuarters, spread*(relative-0.75)))
	}
}

// markTurn gives the last position what the rules allow this call, and how far the talk has come.
func (k *knowledge) markTurn(to *model.Sequence, seen *conductor.Observation) {
	allowed := &seen.Allowed
	to.Mark(turnIs.of(allowed.Turn), turnsLeftIs.of(allowed.TurnsLeft))
	for i, holds := range [...]bool{
		seen.Pending != nil, allowed.Statements, allowed.Questions, allowed.Proposals, allowed.FreeProposal, allowed.Answer,
	} {
		if holds {
			to.Mark(model.Flag(facesProposal + i))
		}
	}
	for i, tally := range [...]int{
		k.told.Seen.Len(), k.marked(wasSaid).Len(), k.proposals[1], k.proposals[0], allowed.Budget / allowed.Prices.Statement,
	} {
		if tally > 0 {
			to.Mark(amount(cellsTold+i, float32(min(tally, 12))/4))
		}
	}
	if k.layout == Plain {
		for i, price := range [...]int{allowed.Prices.Statement, allowed.Prices.Question, allowed.Prices.Proposal} {
			// From −1 to 1 for any price, and 0 at eight bytes.
			to.Mark(amount(firstPrice+i, float32(price-8)/float32(price+8)))
		}
	}
}

// markUnspent gives the last position the bytes that a record has left, measured in prices.
func (k *knowledge) markUnspent(to *model.Sequence, seen *conductor.Observation, record conductor.Record) {
	budget, allowance := seen.Price(record)
	budget, allowance = seen.Allowed.Budget-budget, seen.Allowed.QuestionAllowance-allowance
	prices := seen.Allowed.Prices
	to.Mark(budgetIs.of(8*budget/prices.Statement), allowanceIs.of(5*allowance/prices.Question))
	if k.layout == Plain {
		to.Mark(forQuestionsIs.of(2*(budget+allowance)/prices.Question), forProposalsIs.of(2*budget/prices.Proposal))
	}
}
