package pupil

import (
	"math/bits"
	"slices"

	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/model"
)

// A group is some features in a row.
type group struct{ first, size int }

// then returns the group that follows.
func (g group) then(size int) group { return group{g.first + g.size, size} }

// of is the flag for a value, or for the nearest that has one.
func (g group) of(value int) model.Feature { return g.at(min(max(value, 0), g.size-1), 1) }

func (g group) at(index int, amount float32) model.Feature {
	return model.Feature{Index: int32(g.first + index), Value: amount}
}

const (
	kinds = int(trip.Kinds)
	// mostValues is how many values a feature of a site may have.
	mostValues = 10
	// latest is how many proposals are told apart, counting back. Older ones count as the last of those.
	latest = 5
)

// Features of a site.
var (
	siteIs  = group{0, trip.MaxSites}
	placeIs = siteIs.then(3)
	isNear  = placeIs.then(columns * rows)
	typeIs  = isNear.then(int(trip.Types))
	traitIs = typeIs.then(int(trip.Features) * mostValues)
	priceIs = traitIs.then(2)
	// meets is positive if the site meets the told preference of a kind, and negative if it goes against it.
	// meetsWeighted is the same, in proportion to how far a told weight lies from the middle.
	meets         = priceIs.then(kinds)
	meetsWeighted = meets.then(kinds)
	meetsStrict   = meetsWeighted.then(kinds)
	// proposedAgo counts proposals back from the latest, and proposedFor has the total stated for one.
	proposedAgo     = meetsStrict.then(latest)
	proposedFor     = proposedAgo.then(2)
	inLastCandidate = proposedFor.then(1)
)

// Features of one of the user's preferences, and of a scorecard.
var (
	preferenceIs = inLastCandidate.then(kinds)
	detailIs     = preferenceIs.then(5)
	// statusIs says whether it has a printed weight, was stated, was stated with a weight, and was asked about.
	statusIs = detailIs.then(4)
	weightIs = statusIs.then(1)
	// lastCardHas says which of the latest proposal's sites meet it or go against it, and what its own line was.
	lastCardHas = weightIs.then(2*trip.Stops + 2)
	cardAgo     = lastCardHas.then(6)
	cardHas     = cardAgo.then(3)
)

// Features of the turn, and of a written token.
var (
	rulesAllow     = cardHas.then(7)
	turnIs         = rulesAllow.then(13)
	turnsLeftIs    = turnIs.then(7)
	kindWasTold    = turnsLeftIs.then(kinds)
	kindWasAsked   = kindWasTold.then(kinds)
	tripWeightIs   = kindWasAsked.then(kinds - int(trip.Budget))
	partIs         = tripWeightIs.then(int(Finished))
	sitesWrittenIs = partIs.then(trip.Stops)
	wroteSite      = sitesWrittenIs.then(trip.MaxSites)
	wroteFor       = wroteSite.then(3 * trip.Stops)
	wroteProposed  = wroteFor.then(latest * trip.Stops)
	// Unspent bytes are counted in whole statements, questions and proposals.
	forStatements = wroteProposed.then(8)
	forQuestions  = forStatements.then(4)
	allowanceIs   = forQuestions.then(3)
	forProposals  = allowanceIs.then(6)

	features = forProposals.then(0).first
)

// The map has a lattice of so many columns and rows, some miles apart, around its middle.
const (
	columns, rows = 9, 7
	spacing       = 0.7
)

// Features stand out, and are learned sooner, in proportion to these.
const (
	faint  = 0.3
	strong = 2
	loud   = 3
)

// points scales a score to stand out among the flags.
func points(score int) float32 { return float32(score) / 8 }

// fromMiddle takes a weight to the range from -1 to 1, and an unknown one to 0.
func fromMiddle(weight int) float32 {
	if weight == 0 {
		return 0
	}
	return float32(2*weight-trip.MaxWeight-1) / (trip.MaxWeight - 1)
}

// mark gives the last position those of some features that are not 0.
func mark(to *model.Sequence, some ...model.Feature) {
	for _, f := range some {
		if f.Value != 0 {
			to.Mark(f)
		}
	}
}

// markFlags gives the last position a group's features that hold.
func markFlags(to *model.Sequence, g group, hold ...bool) {
	for i, holds := range hold {
		if holds {
			to.Mark(g.of(i))
		}
	}
}

// appendItem appends an item's position, which is the same in the prompt and in a record.
func (v *view) appendItem(to *model.Sequence, item Token) {
	to.Append(item)
	if p, ok := v.preference(item); ok {
		v.markPreference(to, p)
	} else if proposal, ok := v.card(item); ok {
		v.markCard(to, proposal)
	} else {
		v.markSite(to, SiteOf(item))
	}
}

// markPlace gives a site's coordinates, and its nearness to each of the four points of the lattice around it.
func (v *view) markPlace(to *model.Sequence, index int) {
	x, y := v.places[index][0], v.places[index][1]
	mark(to, placeIs.at(0, x), placeIs.at(1, y), placeIs.at(2, (float32(x*x)+float32(y*y))/4))
	column, east := between(x, columns)
	row, north := between(y, rows)
	for i, across := range [2]float32{1 - east, east} {
		for j, up := range [2]float32{1 - north, north} {
			mark(to, isNear.at((row+j)*columns+column+i, loud*across*up))
		}
	}
}

// between returns the last of some lines of the lattice before a coordinate, and how far it lies towards the next.
func between(miles float32, lines int) (line int, beyond float32) {
	at := min(max(miles/spacing+float32(lines/2), 0), float32(lines-1))
	line = min(int(at), lines-2)
	return line, at - float32(line)
}

func (v *view) markSite(to *model.Sequence, index int) {
	site := &v.seen.Sites[index]
	v.markPlace(to, index)
	mark(to, siteIs.at(index, strong))
	mark(to, typeIs.at(int(site.Type), faint), priceIs.at(0, float32(min(site.Price, 100))/100), priceIs.at(1, float32(min(site.Price, 30))/60))
	for k := range trip.Features {
		if value, ok := site.Traits.Value(k); ok {
			mark(to, traitIs.at(int(k)*mostValues+value, faint))
		}
	}
	for _, p := range v.told {
		sign := strong * v.standing(p.Preference, index)
		mark(to, meets.at(int(p.Kind), sign), meetsWeighted.at(int(p.Kind), sign*fromMiddle(p.Weight)))
		if p.Strict {
			mark(to, meetsStrict.at(int(p.Kind), sign))
		}
	}
	for number, proposal := range v.proposals {
		if slices.Contains(proposal[:], index) {
			to.Mark(proposedAgo.of(len(v.proposals) - 1 - number))
			if total, told := v.totals[number]; told {
				mark(to, proposedFor.of(0), proposedFor.at(1, points(total)/2))
			}
		}
	}
	if n := len(v.seen.Records); n > 0 && v.seen.Records[n-1].Move != booking.Propose {
		markFlags(to, inLastCandidate, slices.Contains(v.seen.Records[n-1].Candidate[:], index))
	}
}

// standing is 1 if a site meets a preference and -1 if it goes against it. For a budget it is minus the price, in budgets.
func (v *view) standing(p trip.Preference, index int) float32 {
	switch site := &v.seen.Sites[index]; {
	case p.MetBy(index, site):
		return 1
	case p.Kind == trip.Budget:
		return -min(float32(site.Price)/float32(max(p.Limit, 1)), 1.25)
	default:
		return float32(p.Sign(&site.Traits))
	}
}

func (v *view) markPreference(to *model.Sequence, p trip.Weighted) {
	share := func(values trip.Set) float32 {
		return float32(bits.OnesCount64(uint64(values))) / float32(max(len(p.Kind.Values()), 1))
	}
	to.Mark(preferenceIs.of(int(p.Kind)))
	markFlags(to, detailIs, p.Strict)
	mark(to, detailIs.at(1, 2*share(p.Good)), detailIs.at(2, 2*share(p.Bad)),
		detailIs.at(3, float32(min(p.Limit, 100))/50), detailIs.at(4, float32(min(bits.OnesCount64(uint64(p.Sites)), 3))/2))
	stated, wasStated := v.toldOf(p.Kind)
	markFlags(to, statusIs, p.Weight != 0, wasStated, stated.Weight != 0, v.asked.Has(int(p.Kind)))
	mark(to, weightIs.at(0, 2*fromMiddle(p.Weight)))
	if len(v.seen.Scorecards) == 0 {
		return
	}
	card := &v.seen.Scorecards[len(v.seen.Scorecards)-1]
	for stop := range card.Visits {
		if sign := p.Sign(&card.Visits[stop].Traits); sign != 0 {
			to.Mark(lastCardHas.of(2*stop + (1-sign)/2))
		}
	}
	for _, line := range card.Trip {
		if line.Kind == p.Kind {
			mark(to, lastCardHas.of(2*trip.Stops), lastCardHas.at(2*trip.Stops+1, points(line.Score)))
		}
	}
}

// markCard gives a total twice, the second time from the latest one, since totals differ far less within a board than between boards.
func (v *view) markCard(to *model.Sequence, proposal int) {
	cards := v.seen.Scorecards
	total, last := cards[proposal].Total, len(cards)-1
	_, stated := v.totals[proposal]
	markFlags(to, cardHas, stated)
	mark(to, cardAgo.of(last-proposal), cardHas.at(1, points(total)/3), cardHas.at(2, strong*points(total-cards[last].Total)))
}

// markBegun gives the last position the sites that a candidate has so far, where the middle one lies,
// which proposals had them, and how each stands with the told preferences about the whole trip.
func (v *view) markBegun(to *model.Sequence, sites []int) {
	to.Mark(sitesWrittenIs.of(len(sites)))
	for i, site := range sites {
		if mark(to, siteIs.at(site, strong), wroteSite.of(site)); i == 0 {
			v.markPlace(to, site)
		}
		for number, proposal := range v.proposals {
			if slices.Contains(proposal[:], site) {
				to.Mark(wroteProposed.of(latest*i + min(len(v.proposals)-number, latest) - 1))
			}
		}
	}
	for _, p := range v.told {
		if p.Kind.OfSites() {
			continue
		}
		mark(to, tripWeightIs.at(int(p.Kind-trip.Budget), fromMiddle(p.Weight)))
		for i, site := range sites {
			mark(to, wroteFor.at(3*i+int(p.Kind-trip.Budget), strong*v.standing(p.Preference, site)))
		}
	}
}

// markTurn gives the last position what the rules allow this call, and how far the talk has come.
func (v *view) markTurn(to *model.Sequence) {
	allowed := &v.seen.Allowed
	markFlags(to, rulesAllow, v.seen.Seat == booking.User, v.seen.Pending, allowed.Statements, allowed.Questions, allowed.Moves, allowed.FreeProposal, allowed.Answer)
	to.Mark(turnIs.of(allowed.Turn), turnsLeftIs.of(allowed.TurnsLeft-1))
	for _, p := range v.told {
		to.Mark(kindWasTold.at(int(p.Kind), 0.5))
	}
	for k := range v.asked.All() {
		to.Mark(kindWasAsked.at(k, 0.25))
	}
}

// markUnspent gives the last position the bytes that a record has left, measured in prices.
func (v *view) markUnspent(to *model.Sequence, record booking.Record) {
	allowed := &v.seen.Allowed
	budget, allowance := v.seen.Price(record)
	budget, allowance = allowed.Budget-budget, allowed.Allowance-allowance
	if prices := allowed.Prices; v.seen.Seat == booking.User {
		to.Mark(forStatements.of(budget / prices.Statement))
	} else {
		to.Mark(forQuestions.of((budget+allowance)/prices.Question), allowanceIs.of(allowance/prices.Question), forProposals.of(budget/prices.Proposal))
	}
}
