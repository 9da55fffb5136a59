package selfplay

import (
	"errors"
	"fmt"
	"slices"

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

// DefaultGates returns gates that a game's [Defaults] may change.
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

// missed returns the first gate that was, or nil.
func missed(gates []core.Gate) *core.Gate {
	if at := slices.IndexFunc(gates, func(g core.Gate) bool { return g.Measured < g.Required }); at >= 0 {
		return &gates[at]
	}
	return nil
}

// passed names the first gate that was missed, and a remedy.
func passed(gates []core.Gate, remedy string) error {
	gate := missed(gates)
	if gate == nil {
		return nil
	}
	return fmt.Errorf("%w: %q is %.4f, and must be %g; %s, or set another value under [gates]", errGate, gate.Name, gate.Measured, gate.Required, remedy)
}
