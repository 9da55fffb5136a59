package tutor

import (
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/pupil"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/selfplay"
)

// assistantsShare is the share of lessons that are the assistant's, which has the most to learn.
const assistantsShare = 0.8

// Lesson plays a board with random speech and moves, up to a call that is drawn beforehand.
func (Tutor) Lesson(_ int, on any, among []any, silent bool, r *rand.Rand) (selfplay.Sample, error) {
	board, rules := on.(trip.Board), among[r.IntN(len(among))].(booking.Rules)
	state, err := booking.New(rules, board, r.Uint64())
	if err != nil {
		return nil, err
	}
	seat, turn := booking.Assistant, r.IntN(rules.Schedule.Turns(rules.Turns))
	if r.Float64() >= assistantsShare && rules.Schedule != game.Solo {
		seat = booking.User
	}
	x := extra{r, route.NewTown(board.Sites), 0.3 + float64(0.6*r.Float64())}
	var picked booking.Observation
	for _, over := state.Turn(); !over; _, over = state.Turn() {
		seen := state.Observe()
		if seen.Seat == seat || picked.Allowed.TurnsLeft == 0 {
			// Either call of a turn that has two may be picked.
			if picked = seen; seen.Seat == seat && seen.Allowed.Turn >= turn && (rules.Schedule != game.Drip || r.IntN(2) == 0) {
				break
			}
		}
		_, text := x.write(&seen, true)
		state.Apply(game.Reply{Text: text})
	}
	if silent {
		picked.Transcript = nil
	}
	tokens, _ := x.write(&picked, false)
	return &sample{picked, tokens, target{preferences: picked.Told(), scale: taughtScale}}, nil
}

// An extra is a random player, which writes the records that lead up to a sample. Its own choices are never a target.
type extra struct {
	random *rand.Rand
	town   *route.Town
	// eagerness is the probability of proposing, or of stating something new, without a draw.
	// It varies, so that long records and full transcripts are met too.
	eagerness float64
}

// write draws a record. One that is for the scene never accepts, since a later call is wanted.
func (x extra) write(seen *booking.Observation, scene bool) (tokens []pupil.Token, text string) {
	draft := pupil.NewDraft(seen)
	if seen.Seat == booking.Assistant {
		tokens = x.candidate(seen, scene)
	}
	for _, token := range tokens {
		draft.Write(token)
	}
	told := booking.Record{Speech: booking.Speech{Statements: seen.Told()}}
	for !draft.Finished() {
		legal := options(draft, seen)
		if scene {
			legal = slices.DeleteFunc(legal, func(t pupil.Token) bool { return t == pupil.MoveToken(booking.Accept) })
		}
		if x.random.Float64() < x.eagerness {
			eager := slices.DeleteFunc(unnamed(legal, told), func(t pupil.Token) bool {
				return t < pupil.FirstWord || t == pupil.MoveToken(booking.None) || t == pupil.End || t == pupil.Ask
			})
			if len(eager) > 0 {
				legal = eager
			}
		}
		token := legal[x.random.IntN(len(legal))]
		draft.Write(token)
		tokens = append(tokens, token)
	}
	return tokens, draft.Text()
}

// candidate solves what the seat holds, with noise. That gives a sample a mistake to recover
// from. In a scene there is much more, so that an earlier proposal is no answer to copy.
func (x extra) candidate(seen *booking.Observation, scene bool) (tokens []pupil.Token) {
	values, noise := x.town.Held(seen.Told()), 6*route.Point
	if scene {
		noise = 40 * route.Point
	}
	noise = 1 + x.random.IntN(noise)
	for site := range seen.Sites {
		values.Favour(site, x.random.IntN(noise))
	}
	best, _ := values.Best()
	if x.random.IntN(2) == 0 {
		slices.Reverse(best[:])
	}
	for _, stop := range pupil.Order {
		tokens = append(tokens, pupil.SiteToken(best[stop]))
	}
	return tokens
}
