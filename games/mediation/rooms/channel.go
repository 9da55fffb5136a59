package rooms

import (
	"math/rand/v2"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/internal/random"
)

// A channel turns what is said in one room into what is heard there. It is the same in both directions.
type channel struct {
	corrupt, withholdQuestions bool
	// cycles has the index heard for each index that is garbled, by kind. It is nil if none can be.
	cycles map[flights.Kind][]int
}

// newChannel gives each cycle a stream of its own, so that no scorecard depends on the other user's calendar.
func newChannel(rules Rules, diary flights.Diary, room int, seed uint64) channel {
	c := channel{corrupt: rules.Corrupt, withholdQuestions: rules.WithholdQuestions}
	if rules.Corrupt || rules.Garble > 0 {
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

// fact garbles a private event into one on the next day, or else on the first.
func (c channel) fact(said flights.Fact) flights.Fact {
	if said.Kind != flights.PrivateEvent {
		said.Index = c.cycles[said.Kind][said.Index]
		return said
	}
	start := (said.Time.Start + flights.Day) % (flights.Days * flights.Day)
	said.Time = flights.Span{Start: start, End: start + said.Time.End - said.Time.Start}
	return said
}

func (c channel) question(q Question) Question {
	return Question{q.User, q.Kind, c.cycles[q.Kind][q.Index]}
}

func (c channel) carry(said Message, noise game.Noise) Message {
	noise = noise.Corrupting(c.corrupt)
	heard := Message{Room: said.Room, Move: said.Move}
	if garbled := noise.Garbles(); said.Flight != nil {
		if heard.Flight = new(*said.Flight); garbled {
			*heard.Flight = c.cycles[flights.FlightWorth][*said.Flight]
		}
	}
	heard.Statements = game.Carry(noise, said.Statements, c.fact)
	if !c.withholdQuestions {
		heard.Questions = game.Carry(noise, said.Questions, c.question)
	}
	return heard
}
