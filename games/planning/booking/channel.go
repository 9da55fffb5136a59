package booking

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/internal/random"
)

// A channel turns what one seat says into what the other hears. It is the same in both directions.
type channel struct {
	corrupt, withholdQuestions bool
	// corruption is nil if nothing can be garbled.
	corruption *corruption
}

// A corruption has what is heard for each thing said. Each list is one cycle, so nothing is heard as itself.
type corruption struct {
	sites, types, weights, limits, questions []int
	// A flag is heard as another flag. Any other feature keeps its kind, and its values change.
	flags  map[trip.Kind]trip.Kind
	values [trip.Features][]int
}

func newChannel(rules Rules, sites int, seed uint64) channel {
	if !rules.Corrupt && rules.Garble == 0 {
		return channel{false, rules.WithholdQuestions, nil}
	}
	stream := random.Stream(seed, "corrupt")
	c := &corruption{
		sites: cycle(sites, stream), types: cycle(int(trip.Types), stream), weights: cycle(trip.MaxWeight, stream),
		limits: cycle(limits, stream), questions: cycle(int(trip.Kinds), stream), flags: map[trip.Kind]trip.Kind{},
	}
	var flags []trip.Kind
	for k := range trip.Budget {
		if k.IsFlag() {
			flags = append(flags, k)
		} else {
			c.values[k] = cycle(len(k.Values()), stream)
		}
	}
	for said, heard := range cycle(len(flags), stream) {
		c.flags[flags[said]] = flags[heard]
	}
	return channel{rules.Corrupt, rules.WithholdQuestions, c}
}

// cycle is Sattolo's shuffle of the first numbers.
func cycle(length int, stream *rand.Rand) []int {
	order := make([]int, length)
	for i := 1; i < length; i++ {
		j := stream.IntN(i)
		order[i], order[j] = order[j], i
	}
	return order
}

// Drawn budgets are so many steps of ten dollars, from the lowest.
const limits, lowestLimit = 7, 30

func mapped(set trip.Set, to []int) (heard trip.Set) {
	for member := range set.All() {
		heard |= trip.SetOf(to[member])
	}
	return heard
}

func (c *corruption) statement(p trip.Weighted) trip.Weighted {
	if p.Weight != 0 {
		p.Weight = 1 + c.weights[p.Weight-1]
	}
	switch {
	case p.Kind == trip.Budget:
		p.Limit = lowestLimit + 10*c.limits[min(max(p.Limit-lowestLimit, 0)/10, limits-1)]
	case p.Kind == trip.Wish:
		p.Sites = mapped(p.Sites, c.sites)
	case p.Kind == trip.WantedType:
		p.Type = trip.Type(c.types[p.Type])
	case p.Kind.IsFlag():
		p.Kind = c.flags[p.Kind]
	case p.Kind.OfSites():
		p.Good, p.Bad = mapped(p.Good, c.values[p.Kind]), mapped(p.Bad, c.values[p.Kind])
	}
	return p
}

func (c *corruption) question(kind trip.Kind) trip.Kind { return trip.Kind(c.questions[kind]) }

// carry garbles no total: that of a garbled proposal is already that of other sites.
func (c channel) carry(said Message, noise game.Noise) Message {
	noise = noise.Corrupting(c.corrupt)
	heard := Message{Move: said.Move, Proposal: said.Proposal, Accepted: said.Accepted}
	if noise.Garbles() && said.Move == Propose {
		for stop, site := range said.Proposal {
			heard.Proposal[stop] = c.corruption.sites[site]
		}
	}
	heard.Statements = game.Carry(noise, said.Statements, c.corruption.statement)
	heard.Totals = game.Carry(noise, said.Totals, func(t Total) Total { return t })
	if !c.withholdQuestions {
		heard.Questions = game.Carry(noise, said.Questions, c.corruption.question)
	}
	return heard
}

// pooled returns the user's whole view as the assistant hears it, in the order of the kinds heard.
func (c channel) pooled(view []trip.Preference) Message {
	heard := c.carry(Message{Speech: Speech{Statements: trip.Unweighted(view)}}, game.Noise{})
	slices.SortFunc(heard.Statements, func(a, b trip.Weighted) int { return cmp.Compare(a.Kind, b.Kind) })
	return heard
}
