package assignment

import (
	"math"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

var _ game.Diagnosed[boards.Board, conductor.Rules, conductor.Observation, conductor.Episode] = Rulebook{}

// LastCandidates returns, by seat, the score of the candidate that it held on its last turn.
func (Rulebook) LastCandidates(e conductor.Episode) map[int]float64 {
	scores := map[int]float64{}
	for _, turn := range e.Turns() {
		scores[turn.Seat] = turn.Score
	}
	return scores
}

// Held scores the rungs' listener, which knows both scales, on the cells that a seat sees or has heard a number for.
func (Rulebook) Held(m game.Match[boards.Board, conductor.Rules], seat int, seen conductor.Observation) float64 {
	const topValue = 99
	believed, known, partner := m.Board, seen.View.Seen, m.Board.View(1-seat)
	for _, message := range seen.Transcript {
		told := slices.Clip(message.Statements)
		for _, q := range message.Questions {
			if q.Numbered {
				told = append(told, conductor.Statement{Cell: q.Cell, Shown: q.Shown})
			}
		}
		for _, s := range told {
			if message.Own || seen.View.Seen.Has(s.Cell) {
				continue
			}
			known, believed.Table[s.Cell] = known.With(s.Cell), m.Board.Table[s.Cell]
			if misheard := !partner.Seen.Has(s.Cell) || partner.Shown[s.Cell] != s.Shown; misheard {
				believed.Table[s.Cell] = uint8(min(math.Ceil(float64(s.Shown)/m.Board.Scale[1-seat]), topValue))
			}
		}
	}
	return m.Board.Score(boards.Relabel(random.Stream(m.Seed, "ties")).Best(believed.Known(known)))
}

// Mute leaves a record its candidate and its move.
func (Rulebook) Mute(_ int, text string) (string, bool) {
	r, _ := conductor.ParseRecord(text) // it was legal
	return conductor.Record{Candidate: r.Candidate, Move: r.Move}.String(), len(r.Statements)+len(r.Questions) > 0
}
