package planning

import (
	"fmt"
	"math/rand/v2"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/concierge"
	"github.com/frugal/frugal/games/planning/humans"
	"github.com/frugal/frugal/games/planning/trip"
)

// Name is what --game calls it.
const Name = "planning"

// Game is Planning as the engine plays it.
var Game = game.New[trip.Board, booking.Rules, booking.Observation, booking.Episode](Rulebook{})

func init() { game.Register(Game, FreeText) }

// Rulebook is the typed game behind [Game].
type Rulebook struct{ common }

// common is what both sets of rules have alike.
type common struct{}

type match = game.Match[trip.Board, booking.Rules]

var _ interface {
	game.Armed[booking.Rules]
	game.Budgeted[booking.Rules]
	game.Randomised[booking.Observation]
	game.Guarded[trip.Board, booking.Rules]
	game.Solver[trip.Board, booking.Rules]
	game.Situated[booking.Observation]
	game.Checked[booking.Observation]
	game.Revealed[trip.Board, booking.Episode]
	game.Exported[trip.Board, booking.Rules, booking.Episode]
	game.Transcribed[booking.Episode]
	game.Drawn[trip.Board, booking.Observation, booking.Episode]
	game.Observed[trip.Board, booking.Episode]
} = Rulebook{}

// Name is what --game calls the game.
func (Rulebook) Name() string { return Name }

// Seats returns 2: the user and the assistant.
func (common) Seats() int { return 2 }

// Boards returns the source of Planning's sets.
func (common) Boards() game.Source { return humans.Source() }

// Rules returns [booking.DefaultRules].
func (Rulebook) Rules() booking.Rules { return booking.DefaultRules() }

// Arms is [booking.Rules.Arms].
func (Rulebook) Arms(base booking.Rules) (usual, further []game.Arm[booking.Rules]) {
	return base.Arms()
}

// At is [booking.Rules.At].
func (Rulebook) At(rules booking.Rules, step game.Step) booking.Rules { return rules.At(step) }

// Start is [booking.New]. The assistant opens on every board.
func (Rulebook) Start(m match) (game.State[booking.Observation, booking.Episode], error) {
	return booking.New(m.Rules, m.Board, m.Seed)
}

// Outcome is [booking.Episode.Outcome].
func (Rulebook) Outcome(e booking.Episode) game.Outcome { return e.Outcome() }

// Endings lists the ways in which an episode can end.
func (Rulebook) Endings() []string { return []string{game.Agreed, game.NoAgreement, game.Answered} }

// Random is [booking.Observation.Random].
func (Rulebook) Random(seen booking.Observation, random *rand.Rand) string {
	return seen.Random(random).String()
}

// Scripts returns the players of package concierge.
func (Rulebook) Scripts() map[string]game.Player { return concierge.Players() }

// Admit applies the bandwidth rule: the user must be unable to pay for all its preferences.
func (Rulebook) Admit(r booking.Rules, all []trip.Board) error {
	held := 0
	for _, board := range all {
		held += len(board.Preferences)
	}
	if view := float64(held) / float64(len(all)) * float64(r.Prices.Statement); r.Budget == game.Unlimited || float64(r.Budget) >= view {
		return fmt.Errorf("it breaks the bandwidth rule: the user has %d bytes, and stating all its preferences takes %.0f: lower the budget", r.Budget, view)
	}
	return nil
}
