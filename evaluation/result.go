package evaluation

import (
	"fmt"
	"math"

	"github.com/frugal/frugal/game"
)

// A Result is what an evaluation found.
type Result struct {
	// Digest is a SHA-256 over the episodes, by board and then by arm.
	Digest string `json:"digest"`
	// Game is empty for [game.First].
	Game    string      `json:"game,omitempty"`
	Boards  string      `json:"boards"`
	Count   int         `json:"count"`
	Seed    uint64      `json:"play_seed"`
	Players []game.Seat `json:"players"`

	// Order lists the keys of Arms as the recipe does.
	Order []string           `json:"arm_order"`
	Arms  map[string]Summary `json:"arms"`

	// Rungs holds each rung's score on the same boards, after each number of Statements.
	// Both are nil for a game with no solver.
	Statements []int                `json:"statements"`
	Rungs      map[string][]float64 `json:"rungs"`

	// Asked has how each chat server was asked.
	Asked   []game.Asked `json:"asked,omitempty"`
	Notes   []Note       `json:"notes,omitempty"`
	Scoring Scoring      `json:"scoring,omitempty"`
}

// A Note is a player's caveat on the figures of some arms.
type Note struct {
	Arms []string `json:"arms"`
	Text string   `json:"text"`
}

// Failed returns the number of failed episodes in all arms.
func (r Result) Failed() int {
	failed := 0
	for _, arm := range r.Arms {
		failed += arm.Failed
	}
	return failed
}

// A ledger works out a result from a recipe's entries, which it takes in order.
type ledger struct {
	recipe  Recipe
	scoring Scoring
	entries int
	tallies []Tally

	treatment int       // its position among the arms, or -1
	scores    []float64 // each arm's, on the current board
	leads     []sample  // the treatment's, over each arm
}

func newLedger(recipe Recipe, scoring Scoring) *ledger {
	arms, statistics := len(recipe.Arms), scoring.On(recipe.Boards)
	l := &ledger{
		recipe: recipe, scoring: scoring,
		treatment: armIndex(recipe.Arms, game.Treatment), scores: make([]float64, arms),
	}
	for range arms {
		l.tallies, l.leads = append(l.tallies, Tally{statistics: statistics}), append(l.leads, sample{Statistics: statistics})
	}
	return l
}

func (l *ledger) add(entry Entry) error {
	// It would pass for an outage, and be left out of every mean.
	if !entry.Failed() && math.IsNaN(entry.Score()) {
		return fmt.Errorf("%s gives %s on board %d the score NaN, and a score is from 0 to 1", l.recipe.Game.Name, entry.Arm, entry.Board)
	}
	arm := l.entries % len(l.tallies)
	l.entries++
	l.tallies[arm].Add(entry)
	l.scores[arm] = entry.Score()
	if boardDone := arm == len(l.tallies)-1; boardDone && l.treatment >= 0 {
		for other, score := range l.scores {
			l.leads[other].add(entry.Board, l.scores[l.treatment]-score)
		}
	}
	return nil
}

// result returns all but the rungs and the notes.
func (l *ledger) result(digest string) Result {
	r := l.recipe
	result := Result{
		Digest: digest, Game: r.Game.StoredName(), Boards: r.Boards.Origin().Name, Count: r.Boards.Len(), Seed: r.Seed,
		Players: r.Players, Arms: map[string]Summary{}, Scoring: l.scoring,
	}
	for i, arm := range r.Arms {
		summary := l.tallies[i].Summary()
		if i != l.treatment && l.leads[i].count > 0 {
			summary.DialogueLead = new(l.leads[i].from(l.tallies[l.treatment].score).estimate())
		}
		result.Order, result.Arms[arm.Name] = append(result.Order, arm.Name), summary
	}
	return result
}
