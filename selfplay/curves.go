package selfplay

import (
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/trainer"
)

// recorder returns the function that adds to one of the setup's series, or nil.
func (e Setup) recorder(series string) trainer.Recorder {
	if e.Record == nil {
		return nil
	}
	return func(step int, figures map[string]float64) error { return e.Record(series, step, figures) }
}

// record adds a generation's held-out figures to its lineage's series.
func (l lineageRun) record(g Generation) error {
	if l.Record == nil {
		return nil
	}
	s := g.Validation.Summary
	figures := map[string]float64{
		"score": s.Mean, "legal_rate": s.LegalRate, "statements": s.Statements, "questions": s.Questions,
		"bytes": float64(s.Cost.Bytes) / float64(s.Episodes), "influence": g.Validation.Influence,
	}
	if s.AgreementRate != nil {
		figures["agreement_rate"] = *s.AgreementRate
	}
	if reward, charged := s.Measures[game.Reward]; charged {
		figures["reward"] = reward
	}
	return l.Record(l.title(), g.Number, figures)
}
