package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
)

// CheckGates reports a stage whose gates the member has not faced, or any gate that it missed.
func (m *Member) CheckGates(stages []string) error {
	gates := m.card.Gates
	for _, stage := range stages {
		if !slices.ContainsFunc(gates, func(gate Gate) bool { return strings.HasPrefix(gate.Name, stage) }) {
			return fmt.Errorf("has not passed the gates of %s: teach it until it does", stage)
		}
	}
	for _, gate := range gates {
		if !(gate.Measured >= gate.Required) {
			return fmt.Errorf("has not passed the gate %q: it measured %.4f, and needs %g", gate.Name, gate.Measured, gate.Required)
		}
	}
	return nil
}

// Met lists every set of boards that the member or an ancestor was trained or chosen on.
func (m *Member) Met() []game.Boards { return slices.Clone(m.card.Boards) }
