package selfplay

import (
	"errors"
	"fmt"

	"github.com/frugal/frugal/agents/member/core"
)

// Gates are the least [Skills] with which the programme goes on.
type Gates struct {
	// Legal must hold after both stages, and FormOwnView after stage 0.
	Legal       float64 `json:"legal_rate"`
	FormOwnView float64 `json:"form_own_view"`
	// Follows must hold after stage 1, in both its shapes.
	Follows float64 `json:"follows"`
	// OwnView must hold before self-play.
	OwnView float64 `json:"own_view"`
}

// DefaultGates returns the gates that Assignment's built-in members passed.
func DefaultGates() Gates { return Gates{Legal: 0.95, FormOwnView: 0.95, Follows: 0.7, OwnView: 0.97} }

var errGate = errors.New("a gate was not passed")

func (g Gates) ofForm(s Skills) []core.Gate {
	return []core.Gate{
		{Name: "stage 0: legal records", Measured: s.Legal, Required: g.Legal},
		{Name: "stage 0: own view", Measured: s.OwnView, Required: g.FormOwnView},
	}
}

func (g Gates) ofComprehension(s Skills) []core.Gate {
	return append([]core.Gate{
		{Name: "stage 1: legal records", Measured: s.Legal, Required: g.Legal},
		{Name: "stage 1: follows a changed number", Measured: s.Follows, Required: g.Follows},
		{Name: "stage 1: follows it in dialogue", Measured: s.FollowsInDialogue, Required: g.Follows},
	}, g.ofReadiness(s)...)
}

func (g Gates) ofReadiness(s Skills) []core.Gate {
	return []core.Gate{{Name: "before self-play: own view", Measured: s.OwnView, Required: g.OwnView}}
}

// passed names the first gate that was missed.
func passed(gates []core.Gate) error {
	for _, gate := range gates {
		if gate.Measured < gate.Required {
			return fmt.Errorf("%w: %q is %.4f, and must be %g; teach for longer, or set another value under [gates]",
				errGate, gate.Name, gate.Measured, gate.Required)
		}
	}
	return nil
}
