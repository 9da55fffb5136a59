package booking

import (
	"math"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

// Regret is the measure of the best total less the team's, in points.
const Regret game.Measure = "regret"

// A Result is how an episode came out, under these rules or in free text.
type Result struct {
	Scale route.Scale `json:"scale"`
	// Ending is [game.Agreed], [game.NoAgreement] or [game.Answered], or is empty until the episode is over.
	Ending string `json:"ending"`
	// Decision is the itinerary scored, Points its total and Score its norm. With none, the team counts as the worst.
	Decision *trip.Itinerary `json:"decision"`
	Points   int             `json:"points"`
	Score    float64         `json:"score"`
}

// End scores a decision, which may be nil.
func (r *Result) End(ending string, board trip.Board, decision *trip.Itinerary) {
	if r.Ending, r.Decision, r.Points = ending, decision, r.Scale.Worst; decision != nil {
		r.Points = board.Scorecard(*decision).Total
		r.Score = r.Scale.Norm(float64(r.Points))
	}
}

// Measures returns the regret, as a [game.Outcome] lists it.
func (r Result) Measures() map[game.Measure]float64 {
	if r.Ending == "" {
		return map[game.Measure]float64{Regret: math.NaN()}
	}
	return map[game.Measure]float64{Regret: float64(r.Scale.Best - r.Points)}
}
