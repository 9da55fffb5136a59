package planning

import (
	"fmt"
	"math"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

const (
	kinds, features = int(trip.Kinds), int(trip.Features)
	// mostValues is the most that a feature has, and keptProposals how many of the latest the arrays show.
	mostValues, keptProposals = 10, 8
	// cardLines are a scorecard's three visits and two legs, and then its budget, wish and wanted type.
	cardLines  = 2*trip.Stops - 1 + int(trip.Distance-trip.Budget)
	mostPoints = 999
)

// Where each range of actions starts.
const (
	firstState  = trip.MaxSites
	firstWeigh  = firstState + kinds
	firstTotal  = firstWeigh + kinds
	firstAsk    = firstTotal + keptProposals
	firstMove   = firstAsk + kinds
	firstAccept = firstMove + 3
)

var (
	_ game.Arrayed[booking.Observation] = Rulebook{}
	_ game.Decided[trip.Board]          = common{}

	plainMoves = [firstAccept - firstMove]booking.Move{booking.None, booking.Propose, booking.Reject}
	arrays     = game.Arrays{
		Observation: slices.Concat([]game.Field{
			{Name: "type", Shape: []int{trip.MaxSites}, Low: -1, High: int16(trip.Types) - 1},
			{Name: "price", Shape: []int{trip.MaxSites}, Low: -1, High: 999},
			{Name: "place", Shape: []int{trip.MaxSites, 2}, Low: -1, High: 9999}, // hundredths of a mile
			{Name: "traits", Shape: []int{trip.MaxSites, features}, Low: -1, High: mostValues - 1},
			{Name: "weight", Shape: []int{kinds}, Low: -1, High: trip.MaxWeight},
			{Name: "good", Shape: []int{int(trip.Budget), mostValues}, High: 1},
			{Name: "bad", Shape: []int{int(trip.Budget), mostValues}, High: 1},
			{Name: "strict", Shape: []int{kinds}, High: 1},
			{Name: "wish", Shape: []int{trip.MaxSites}, High: 1},
			{Name: "limit", Low: -1, High: 999},
			{Name: "wanted_type", Low: -1, High: int16(trip.Types) - 1},
			{Name: "told", Shape: []int{kinds}, High: 2},
			{Name: "asked", Shape: []int{kinds}, High: 1},
			{Name: "proposals", Shape: []int{keptProposals, trip.Stops}, Low: -1, High: trip.MaxSites - 1},
			{Name: "scorecards", Shape: []int{keptProposals, cardLines}, Low: -mostPoints, High: mostPoints},
			{Name: "totals", Shape: []int{keptProposals}, Low: -mostPoints, High: mostPoints},
			{Name: "total_told", Shape: []int{keptProposals}, High: 1},
			{Name: "candidate", Shape: []int{trip.Stops}, Low: -1, High: trip.MaxSites - 1},
			{Name: "previous", Shape: []int{trip.Stops}, Low: -1, High: trip.MaxSites - 1},
			{Name: "seat", High: 1},
			{Name: "pending", High: 1},
		}, game.PricedFields),
		Actions: []game.Field{
			{Name: "site", Shape: []int{trip.MaxSites}},
			{Name: "state", Shape: []int{kinds}}, {Name: "weigh", Shape: []int{kinds}}, {Name: "total", Shape: []int{keptProposals}},
			{Name: "ask", Shape: []int{kinds}}, {Name: "move", Shape: []int{len(plainMoves)}}, {Name: "accept", Shape: []int{keptProposals}},
		},
	}
)

// Arrays describes a record as the assistant's three sites, then any speech, and last the move. Both seats have the same rows.
func (Rulebook) Arrays() game.Arrays { return arrays }

// Composer returns a composer whose masks come from [booking.Observation.Check].
func (Rulebook) Composer(observation []int16, mask []bool) game.Composer[booking.Observation] {
	c := &composer{parts: game.Cut(observation, arrays.Observation), mask: mask}
	c.menu = game.Menu[booking.Record]{With: c.with, Check: c.seen.Check}
	for move := firstMove; move < len(mask); move++ {
		c.menu.Moves = append(c.menu.Moves, move)
	}
	return c
}

type composer struct {
	parts game.Parts
	mask  []bool
	menu  game.Menu[booking.Record]

	seen   booking.Observation
	speech map[int]booking.Speech // by its action
	// dropped counts the proposals that are too old to show.
	dropped int
	stops   []int
	record  booking.Record
}

func (c *composer) Begin(seen booking.Observation) error {
	proposals := seen.Proposals()
	c.seen, c.stops, c.record, c.dropped = seen, nil, booking.Record{}, max(0, len(proposals)-keptProposals)
	c.parts.Blank()
	c.showSites()
	for _, p := range slices.Concat(seen.Told(), seen.Weighed()) {
		c.showPreference(p)
	}
	for slot, proposal := range proposals[c.dropped:] {
		c.parts["proposals"].Put(slot*trip.Stops, proposal[:]...)
	}
	for number := c.dropped; number < len(seen.Scorecards); number++ {
		c.showScorecard(number-c.dropped, &seen.Scorecards[number])
	}
	for i := range seen.Transcript {
		c.showSpeech(seen.Transcript[i].Speech)
	}
	if last := len(seen.Records) - 1; last >= 0 && seen.Records[last].Candidate != nil {
		c.parts["previous"].Put(0, seen.Records[last].Candidate[:]...)
	}
	c.parts["seat"].Put(0, seen.Seat)
	c.parts["pending"].Flag(0, seen.Pending)
	c.listItems()
	c.offer()
	return nil
}

func (c *composer) showSites() {
	types, prices, places := c.parts["type"], c.parts["price"], c.parts["place"]
	for i, place := range trip.Miles(c.seen.Sites) {
		site := &c.seen.Sites[i]
		types.Put(i, int(site.Type))
		prices.Put(i, site.Price)
		places.Put(2*i, int(math.Round(100*place[0])), int(math.Round(100*place[1])))
		c.showTraits(i, &site.Traits)
	}
}

func (c *composer) showTraits(site int, traits *trip.Traits) {
	row := c.parts["traits"].Numbers[site*features:]
	for feature, value := range traits {
		row[feature] = int16(value) - 1
	}
}

func (c *composer) showPreference(p trip.Weighted) {
	kind := int(p.Kind)
	c.parts["weight"].Put(kind, p.Weight)
	c.parts["strict"].Flag(kind, p.Strict)
	for value := range (p.Good | p.Bad).All() {
		c.parts["good"].Flag(kind*mostValues+value, p.Good.Has(value))
		c.parts["bad"].Flag(kind*mostValues+value, p.Bad.Has(value))
	}
	for site := range p.Sites.All() {
		c.parts["wish"].Put(site, 1)
	}
	if p.Kind == trip.Budget {
		c.parts["limit"].Put(0, p.Limit)
	}
	if p.Kind == trip.WantedType {
		c.parts["wanted_type"].Put(0, int(p.Type))
	}
}

func (c *composer) showScorecard(slot int, card *trip.Scorecard) {
	lines := [cardLines]int{card.Visits[0].Score, card.Visits[1].Score, card.Visits[2].Score, card.Legs[0].Score, card.Legs[1].Score}
	for _, line := range card.Trip {
		lines[cardLines-int(trip.Distance-line.Kind)] = line.Score
	}
	c.parts["scorecards"].Put(slot*cardLines, lines[:]...)
	c.parts["totals"].Put(slot, card.Total)
	for stop, site := range card.Itinerary {
		c.showTraits(site, &card.Visits[stop].Traits)
	}
}

func (c *composer) showSpeech(s booking.Speech) {
	for _, p := range s.Statements {
		told := &c.parts["told"].Numbers[p.Kind]
		*told = max(*told, int16(1+min(p.Weight, 1)))
	}
	for _, total := range s.Totals {
		if slot := total.Proposal - c.dropped; slot >= 0 {
			c.parts["totals"].Put(slot, total.Points)
			c.parts["total_told"].Put(slot, 1)
		}
	}
	for _, kind := range s.Questions {
		c.parts["asked"].Put(int(kind), 1)
	}
}

func (c *composer) listItems() {
	c.speech, c.menu.Items = map[int]booking.Speech{}, c.menu.Items[:0]
	for _, item := range c.seen.Items() {
		var action int
		switch {
		case item.Questions != nil:
			action = firstAsk + int(item.Questions[0])
		case item.Totals != nil && item.Totals[0].Proposal < c.dropped:
			continue
		case item.Totals != nil:
			action = firstTotal + item.Totals[0].Proposal - c.dropped
		case item.Statements[0].Weight != 0:
			action = firstWeigh + int(item.Statements[0].Kind)
		default:
			action = firstState + int(item.Statements[0].Kind)
		}
		c.speech[action], c.menu.Items = item, append(c.menu.Items, action)
	}
}

func (c *composer) with(r booking.Record, action int) booking.Record {
	switch {
	case action < firstMove:
		r.Speech = r.And(c.speech[action])
	case action < firstAccept:
		r.Move = plainMoves[action-firstMove]
	default:
		r.Move, r.Accepted = booking.Accept, action-firstAccept+c.dropped
	}
	return r
}

func (c *composer) offer() {
	allowed := &c.seen.Allowed
	budget, allowance := c.seen.Price(c.record)
	c.parts.PutPriced(allowed.TurnsLeft, allowed.Budget-budget, allowed.Allowance-allowance, allowed.FreeProposal, allowed.Answer)
	if c.seen.Seat == booking.User || c.record.Candidate != nil {
		c.menu.Offer(c.record, c.mask)
		return
	}
	for site := range c.seen.Sites {
		c.mask[site] = !slices.Contains(c.stops, site)
	}
}

func (c *composer) Extend(action int) (text string, done bool) {
	if action < firstState {
		c.stops = append(c.stops, action)
		if c.parts["candidate"].Put(0, c.stops...); len(c.stops) == trip.Stops {
			c.record.Candidate = (*trip.Itinerary)(c.stops)
		}
	} else if c.record, done = c.menu.Take(c.record, action); done {
		return c.record.String(), true
	}
	c.showSpeech(c.speech[action])
	c.offer()
	return "", false
}

// Solve returns the positions of a best itinerary's sites.
func (common) Solve(board trip.Board) []int {
	best, _ := route.NewTown(board.Sites).Values(board.Preferences).Best()
	return best[:]
}

// Score returns an itinerary's norm.
func (common) Score(board trip.Board, sites []int) (float64, error) {
	if len(sites) != trip.Stops || slices.Min(sites) < 0 {
		return 0, fmt.Errorf("%v is no itinerary: give the positions of %d sites", sites, trip.Stops)
	}
	if err := trip.Itinerary(sites).Check(len(board.Sites)); err != nil {
		return 0, err
	}
	return route.Solve(board).Norm(float64(board.Scorecard(trip.Itinerary(sites)).Total)), nil
}
