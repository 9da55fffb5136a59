package mediation

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/rooms"
)

// In points.
const (
	// worthTelling is the least error in a flight's worth that a user corrects.
	worthTelling = 2
	// worthRejecting is the least shortfall at which a user that can say nothing rejects a flight.
	worthRejecting = 4
	// rejectedLoss is what the assistant takes from a flight that was rejected without a word.
	rejectedLoss = 8
)

// exactRecord is the policy of scripted:exact. It uses only what the seat was sent.
func exactRecord(seen rooms.Observation, _ *rand.Rand) string {
	if seen.View.Seat == flights.Assistant {
		return assistantRecord(seen).String()
	}
	return userRecord(seen).String()
}

// assistantRecord proposes the exact listener's pair, and keeps the last proposal that it can pay for until the last chance.
func assistantRecord(seen rooms.Observation) rooms.Record {
	listener := flights.NewListener(*seen.View.Briefs)
	var proposed [flights.Users]int
	var spoke [flights.Users]bool
	rejected := map[[2]int]float64{}
	for _, m := range seen.Transcript {
		if m.Flight != nil {
			proposed[m.Room], spoke[m.Room] = *m.Flight, false
		}
		listener.Beliefs[m.Room].Hear(m.Statements...)
		if spoke[m.Room] = spoke[m.Room] || len(m.Statements) > 0; m.Move == rooms.Reject && !spoke[m.Room] {
			rejected[[2]int{m.Room, proposed[m.Room]}] = rejectedLoss
		}
	}
	listener.Doubt = func(user, flight int) float64 { return rejected[[2]int{user, flight}] }

	record := rooms.Record{Candidate: &listener.Best()[0], Move: rooms.Propose}
	left := seen.Budget
	if !seen.FreeProposal {
		left -= seen.Prices.Proposal
	}
	if seen.Check(record) != nil || left < seen.Prices.Proposal && seen.TurnsLeft > 3 {
		record.Move = rooms.None
	}
	return record
}

// userRecord spreads its statements over its turns. It rejects while it has news, or a bad flight and no way to say so.
func userRecord(seen rooms.Observation) rooms.Record {
	belief := flights.NewBelief(seen.View.Diary.Brief())
	spoke, shown := false, 0 // since the last proposal; and how often the pending flight has been proposed
	for _, m := range seen.Transcript {
		belief.Hear(m.Statements...)
		spoke = len(m.Statements) > 0 || spoke && m.Flight == nil
		if m.Flight != nil && seen.Pending != nil && *m.Flight == seen.Pending.Flight {
			shown++
		}
	}
	// A statement is of use only if the assistant can still answer, or propose and be answered.
	chances := (seen.TurnsLeft - 1) / 2
	if seen.TurnsLeft == 2 && seen.Pending == nil {
		chances = 1
	}
	record := rooms.Record{Move: rooms.None}
	if seen.MayState && chances > 0 {
		affordable := seen.Budget / seen.Prices.Statement
		news := news(*seen.View.Diary, belief, seen.Pending)
		record.Statements = news[:min(len(news), (affordable+chances-1)/chances)]
	}
	if card := seen.Pending; card != nil {
		bad := shown == 1 && belief.Worth(card.Flight)-float64(card.Worth()) >= worthRejecting
		if record.Move = rooms.Accept; seen.TurnsLeft > 2 && (spoke || bad || len(record.Statements) > 0) {
			record.Move = rooms.Reject
		}
	}
	return record
}

// news returns what a user has yet to tell. Events come first, by how wrong the assistant has each
// and by the appeal of the flights that miss it. A proposed flight's worth says nothing of any other, and comes last.
func news(diary flights.Diary, belief *flights.Belief, proposed *flights.Scorecard) (facts []flights.Fact) {
	uses, appeals := map[flights.Fact]float64{}, appeals(belief)
	if proposed != nil {
		appeals[proposed.Flight] = 1
	}
	for _, fact := range diary.Facts() {
		span := fact.Time
		if fact.Kind == flights.SharedEvent {
			span = diary.Shared[fact.Index].Span
		}
		for flight, appeal := range appeals {
			if span.Clashes(diary.Flights[flight].Span) {
				uses[fact] += float64(belief.Surprise(fact) * appeal)
			}
		}
		if uses[fact] > 0 {
			facts = append(facts, fact)
		}
	}
	slices.SortStableFunc(facts, func(a, b flights.Fact) int { return cmp.Compare(uses[b], uses[a]) })
	if proposed != nil && belief.Surprise(proposed.Fact()) >= worthTelling {
		facts = append(facts, proposed.Fact())
	}
	return facts
}

// appeals has 1 for the flight that the assistant takes to be best, and a quarter for one that is four points behind.
func appeals(belief *flights.Belief) []float64 {
	appeals := make([]float64, len(belief.Flights))
	for flight := range appeals {
		appeals[flight] = belief.Worth(flight)
	}
	best := slices.Max(appeals)
	for flight, worth := range appeals {
		root := 4 / (4 + best - worth)
		appeals[flight] = root * root
	}
	return appeals
}
