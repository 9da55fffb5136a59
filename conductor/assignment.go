package conductor

import (
	"math/rand/v2"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

// Assignment is the Conductor's rules as a [game.Game]. It is registered, so that a program
// can play and store arms with this package alone. Package games/assignment builds on it,
// with the rungs, the built-in players and the text for people and language models.
type Assignment struct{}

func init() { game.Register(game.New(Assignment{})) }

// Name is what --game calls the game.
func (Assignment) Name() string { return game.First }

// Seats returns 2.
func (Assignment) Seats() int { return 2 }

// Boards returns the source of Assignment's sets.
func (Assignment) Boards() game.Source { return boards.Source{} }

// Rules returns [DefaultRules].
func (Assignment) Rules() Rules { return DefaultRules() }

// At is [Rules.At].
func (Assignment) At(rules Rules, step game.Step) Rules { return rules.At(step) }

// Start is [New].
func (Assignment) Start(m game.Match[boards.Board, Rules]) (game.State[Observation, Episode], error) {
	return New(m.Rules, m.Board, m.Opener, m.Seed)
}

// Outcome is [Episode.Outcome].
func (Assignment) Outcome(e Episode) game.Outcome { return e.Outcome() }

// Endings lists the ways in which an episode can end.
func (Assignment) Endings() []string { return []string{game.Agreed, game.NoAgreement, game.Answered} }

// Random draws a legal record, which ignores every value.
func (Assignment) Random(seen Observation, random *rand.Rand) string {
	moves := seen.Moves()
	record := Record{Move: moves[random.IntN(len(moves))]}
	for reviewer, paper := range random.Perm(boards.Size) {
		record.Candidate[reviewer] = uint8(paper)
	}
	for range random.IntN(4) {
		longer, cell := record.clone(), boards.Cell(random.IntN(boards.Cells))
		if seen.View.Seen.Has(cell) {
			longer.Statements = append(longer.Statements, Statement{cell, seen.View.Shown[cell]})
		} else {
			longer.Questions = append(longer.Questions, Question{Cell: cell})
		}
		if seen.Check(longer) == nil {
			record = longer
		}
	}
	return record.String()
}
