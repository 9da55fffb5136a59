package tutor

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/selfplay"
)

// stated is how many preferences the assistant has heard in each scene.
const stated = 4

// An exam is one board's questions.
type exam struct {
	*selfplay.Exam
	board trip.Board
	town  *route.Town
}

// Examine asks the assistant for a candidate with nothing heard, and after four statements in three scenes.
func (Tutor) Examine(on *selfplay.Exam) selfplay.Answers {
	board := on.Board.(trip.Board)
	x := exam{on, board, route.NewTown(board.Sites)}
	heaviest := slices.SortedStableFunc(slices.Values(board.Preferences), func(a, b trip.Weighted) int { return b.Weight - a.Weight })
	drawn := slices.Clone(board.Preferences)
	x.Random.Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	count := min(stated, len(drawn))
	return selfplay.Answers{
		OwnView:           quality(on, x.after(), x.town.Held(nil)),
		ToldTopFour:       quality(on, x.after(heaviest[:count]), x.town.Values(board.Preferences)),
		Follows:           x.follows(x.after(drawn[:count])),
		FollowsInDialogue: x.follows(x.after(drawn[:count/2], drawn[count/2:count])),
	}
}

// candidate returns the assistant's candidate, or nil if its record was illegal.
func candidate(reply game.Reply, seen *booking.Observation) *trip.Itinerary {
	if record, err := booking.ParseRecord(reply.Text); err == nil && seen.Check(record) == nil {
		return record.Candidate
	}
	return nil
}

// quality is the norm of the assistant's candidate under some values.
func quality(x *selfplay.Exam, seen booking.Observation, values *route.Values) float64 {
	chosen := candidate(x.Reply(seen), &seen)
	if chosen == nil {
		return 0
	}
	return min(max(values.Scale().Norm(float64(values.Of(*chosen))/route.Point), 0), 1)
}

// after returns what the assistant sees once the user has sent some messages, with no
// weights. Between two of them the assistant proposes its own candidate, and is refused.
func (x exam) after(messages ...[]trip.Weighted) booking.Observation {
	// The scenes have room, whatever the run's rules.
	rules := x.Rules.(booking.Rules)
	rules.Turns, rules.Budget = max(rules.Turns, 2*len(messages)+1), min(max(rules.Budget, stated*rules.Prices.Statement), game.Unlimited)
	state, _ := booking.New(rules, x.board, x.Seed) // the examiner has played the board under such rules
	for i, preferences := range messages {
		asks, says := booking.Record{Candidate: &trip.Itinerary{0, 1, 2}}, booking.Record{}
		seen := state.Observe()
		if own := candidate(x.Reply(seen), &seen); own != nil {
			asks.Candidate = own
		}
		if i > 0 {
			asks.Move, says.Move = booking.Propose, booking.Reject
		}
		for _, p := range preferences {
			says.Statements = append(says.Statements, trip.Weighted{Preference: p.Preference})
		}
		state.Apply(game.Reply{Text: asks.String()})
		state.Apply(game.Reply{Text: says.String()})
	}
	return state.Observe()
}

// follows swaps the good and the bad values in the latest message's first statement about a feature.
// The case counts if the best itinerary for either form loses a few points under the other. It is
// followed if, under each form, the candidate that heard it beats the one that heard the other.
func (x exam) follows(seen booking.Observation) float64 {
	const clearLoss = 3 * route.Point
	latest := seen.Transcript[len(seen.Transcript)-1].Statements
	at := slices.IndexFunc(latest, func(p trip.Weighted) bool { return p.Kind.OfSites() })
	if at < 0 {
		return math.NaN()
	}
	var values [2]*route.Values
	var best, chosen [2]*trip.Itinerary
	for form := range values {
		latest[at].Good, latest[at].Bad = latest[at].Bad, latest[at].Good
		values[form] = x.town.Held(seen.Told())
		exact, _ := values[form].Best()
		best[form], chosen[form] = &exact, candidate(x.Reply(seen), &seen)
	}
	lead := func(of [2]*trip.Itinerary) int {
		return min(values[0].Of(*of[0])-values[0].Of(*of[1]), values[1].Of(*of[1])-values[1].Of(*of[0]))
	}
	switch {
	case lead(best) < clearLoss:
		return math.NaN()
	case chosen[0] == nil || chosen[1] == nil || lead(chosen) <= 0:
		return 0
	}
	return 1
}

// Influence calls the assistant twice, with the same draws, at its first call that follows statements: once as it
// was, and once with all that they like disliked. The result is the share of the candidate's sites that change.
func (Tutor) Influence(ctx context.Context, listener game.Player, match game.Match[any, any], episode any) (share float64, ok bool, err error) {
	state, err := booking.New(match.Rules.(booking.Rules), match.Board.(trip.Board), match.Seed)
	if err != nil {
		return 0, false, err
	}
	calls := episode.(booking.Episode).Calls
	at := slices.IndexFunc(calls, func(call booking.Call) bool {
		return slices.ContainsFunc(call.Heard.Statements, func(p trip.Weighted) bool { return p.Kind.OfSites() })
	})
	if at < 0 || at == len(calls)-1 {
		return 0, false, nil
	}
	for _, call := range calls[:at+1] {
		state.Apply(call.Reply())
	}
	var chosen [2]*trip.Itinerary
	seen := state.Observe()
	for form := range chosen {
		act, err := game.Sit[booking.Observation](listener, random.Stream(match.Seed, "influence"))
		if err != nil {
			return 0, false, err
		}
		reply, err := act(ctx, seen)
		if chosen[form] = candidate(reply, &seen); err != nil || chosen[form] == nil {
			return 0, false, err
		}
		latest := seen.Transcript[len(seen.Transcript)-1].Statements
		for i := range latest {
			latest[i].Good, latest[i].Bad = latest[i].Bad, latest[i].Good
		}
	}
	changed := trip.SetOf(chosen[0][:]...) &^ trip.SetOf(chosen[1][:]...)
	return float64(bits.OnesCount64(uint64(changed))) / trip.Stops, true, nil
}
