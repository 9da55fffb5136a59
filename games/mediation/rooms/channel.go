package rooms

import (
	"math/rand/v2"

	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/internal/random"
)

// A channel turns what is said in one room into what is heard there. It is the same in both directions.
type channel struct {
	withholdQuestions bool
	// cycles has the index heard for each index said, by kind. It is nil unless the rules are corrupt.
	cycles map[flights.Kind][]int
}

// newChannel gives each cycle a stream of its own, so that no scorecard depends on the other user's calendar.
func newChannel(rules Rules, diary flights.Diary, room int, seed uint64) channel {
	c := channel{withholdQuestions: rules.WithholdQuestions}
	if rules.Corrupt {
		c.cycles = map[flights.Kind][]int{
			flights.SharedEvent: cycle(len(diary.Shared), random.Stream(seed, "corrupt events", uint64(room))),
			flights.FlightWorth: cycle(len(diary.Flights), random.Stream(seed, "corrupt flights", uint64(room))),
		}
	}
	return c
}

// cycle returns a permutation under which, among three or more, nothing is heard as itself and no answer returns to its question.
func cycle(size int, stream *rand.Rand) []int {
	order, next := stream.Perm(size), make([]int, size)
	for i, index := range order {
		next[index] = order[(i+1)%size]
	}
	return next
}

func (c channel) index(kind flights.Kind, said int) int {
	if c.cycles == nil {
		return said
	}
	return c.cycles[kind][said]
}

func (c channel) carry(said Message) Message {
	heard := Message{Room: said.Room, Move: said.Move}
	if said.Flight != nil {
		heard.Flight = new(c.index(flights.FlightWorth, *said.Flight))
	}
	for _, fact := range said.Statements {
		if fact.Kind != flights.PrivateEvent {
			fact.Index = c.index(fact.Kind, fact.Index)
		} else if c.cycles != nil { // it is heard as on the next day, or else on the first
			start := (fact.Time.Start + flights.Day) % (flights.Days * flights.Day)
			fact.Time = flights.Span{Start: start, End: start + fact.Time.End - fact.Time.Start}
		}
		heard.Statements = append(heard.Statements, fact)
	}
	if !c.withholdQuestions {
		for _, q := range said.Questions {
			heard.Questions = append(heard.Questions, Question{q.User, q.Kind, c.index(q.Kind, q.Index)})
		}
	}
	return heard
}
