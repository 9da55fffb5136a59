package humans

import (
	"errors"
	"fmt"
	"math"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

// Source draws Planning's boards, and reads files of them.
func Source() game.Source {
	return game.Benchmark[trip.Board]{Generator: game.Generator[trip.Board]{"main": trip.Draw}, Parse: Parse}
}

// A log is what a line holds beside its board. A pointer is nil where it leaves a field out.
type log struct {
	Actions []action `json:"action_log"`
	Result  struct {
		Score *float64 `json:"score"`
		Best  *float64 `json:"best"`
		Worst *float64 `json:"worst"`
		Norm  *float64 `json:"norm"`
	} `json:"result"`
}

// An action's field player is unreliable, so its type says whose it is.
type action struct {
	Type string `json:"type"`
	// Proposal has a site, a leg, a site, a leg and a site, each null where empty.
	Proposal []*struct {
		Name string `json:"name"`
	} `json:"proposal"`
	Scores struct {
		Total *float64 `json:"total"`
	} `json:"scores"`
	Response struct {
		Accept *bool `json:"accept"`
	} `json:"response"`
}

// Parse reads one object of a file. It works every score out again, and notes each logged one that differs.
// A best or a worst that differs is an error, since the board would then not be the one that was played.
func Parse(object []byte) (r game.Recording[trip.Board], err error) {
	var logged log
	if r.Board, err = trip.Parse(object); err != nil {
		return r, err
	}
	if err := trip.Decode(object, &logged); err != nil {
		return r, err
	}
	result := logged.Result
	if r.Played = len(logged.Actions) > 0; !r.Played && result.Best == nil && result.Worst == nil {
		return r, nil
	}
	scale := route.Solve(r.Board)
	if differs(result.Best, scale.Best) || differs(result.Worst, scale.Worst) {
		return r, fmt.Errorf("result.best and result.worst are not this board's, which are %d and %d: remove them if the board was changed", scale.Best, scale.Worst)
	}
	if !r.Played {
		return r, nil
	}
	accepted, err := replay(&r, logged.Actions)
	played := booking.Result{Scale: scale}
	played.End(game.Answered, r.Board, accepted)
	r.Agreed, r.Score, r.Measures = accepted != nil, played.Score, played.Measures()
	switch {
	case !r.Agreed:
	case differs(result.Score, played.Points):
		r.Differences = append(r.Differences, fmt.Sprintf("result.score is %v, and the accepted proposal scores %d", *result.Score, played.Points))
	case result.Norm != nil && math.Abs(*result.Norm-r.Score) > 1e-6:
		r.Differences = append(r.Differences, fmt.Sprintf("result.norm is %v, and the accepted proposal's is %v", *result.Norm, r.Score))
	}
	return r, err
}

func differs(logged *float64, points int) bool { return logged != nil && *logged != float64(points) }

// replay returns the full proposal that was accepted, if any. People were held to no order of turns.
func replay(r *game.Recording[trip.Board], actions []action) (pending *trip.Itinerary, err error) {
	for i, a := range actions {
		switch a.Type {
		case "message":
		case "proposal":
			it, err := a.itinerary(r.Board)
			if err != nil {
				return nil, fmt.Errorf("action_log[%d]: %w", i, err)
			}
			pending = &it
			if total := r.Board.Scorecard(it).Total; it.Full() && differs(a.Scores.Total, total) {
				r.Differences = append(r.Differences, fmt.Sprintf("action_log[%d] logs a total of %v for a proposal that scores %d", i, *a.Scores.Total, total))
			}
		case "proposal_response":
			if a.Response.Accept == nil {
				return nil, fmt.Errorf("action_log[%d]: response.accept is missing", i)
			}
			if *a.Response.Accept && pending != nil && pending.Full() {
				return pending, nil
			}
			pending = nil
		default:
			return nil, fmt.Errorf("action_log[%d]: type is %q: use message, proposal or proposal_response", i, a.Type)
		}
	}
	return nil, nil
}

func (a action) itinerary(board trip.Board) (it trip.Itinerary, err error) {
	if len(a.Proposal) != 2*trip.Stops-1 {
		return it, errors.New("a proposal must hold three sites and the two legs between them")
	}
	for stop := range it {
		if it[stop] = trip.Empty; a.Proposal[2*stop] != nil {
			if it[stop], err = board.Position(a.Proposal[2*stop].Name); err != nil {
				return it, err
			}
		}
	}
	return it, it.Check(len(board.Sites))
}
