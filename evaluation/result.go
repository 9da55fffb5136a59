package evaluation

import (
	"context"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/survey"
)

// A Result is what an evaluation found.
type Result struct {
	// Digest is a SHA-256 over the episodes, by board and then by arm.
	Digest  string    `json:"digest"`
	Boards  string    `json:"boards"`
	Count   int       `json:"count"`
	Seed    uint64    `json:"play_seed"`
	Players [2]Player `json:"players"`

	// Order lists the keys of Arms as the recipe does.
	Order []string           `json:"arm_order"`
	Arms  map[string]Summary `json:"arms"`

	// Rungs holds each rung's score on the same boards, after each number of Statements.
	Statements []int                `json:"statements"`
	Rungs      map[string][]float64 `json:"rungs"`

	Notes   []Note  `json:"notes,omitempty"`
	Scoring Scoring `json:"scoring,omitempty"`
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
	recipe     Recipe
	scoring    Scoring
	statistics Statistics
	entries    int
	digest     *store.Digest
	tallies    []Tally

	dialogue int       // the treatment's position among the arms, or -1
	scores   []float64 // each arm's, on the current board
	leads    []sample  // the treatment's, over each arm
}

func newLedger(recipe Recipe, scoring Scoring) *ledger {
	arms := len(recipe.Arms)
	l := &ledger{
		scoring: scoring, statistics: scoring.On(recipe.Boards),
		recipe:   recipe,
		digest:   store.NewDigest(),
		tallies:  make([]Tally, arms),
		dialogue: recipe.armIndex(Dialogue),
		scores:   make([]float64, arms),
		leads:    make([]sample, arms),
	}
	for arm := range arms {
		l.tallies[arm].statistics, l.leads[arm].Statistics = l.statistics, l.statistics
	}
	return l
}

func (l *ledger) add(entry Entry) error {
	arm := l.entries % len(l.tallies)
	l.entries++
	l.tallies[arm].addEntry(entry)
	l.scores[arm] = entry.Score()
	if boardDone := arm == len(l.tallies)-1; boardDone && l.dialogue >= 0 {
		for other, score := range l.scores {
			l.leads[other].add(entry.Board, l.scores[l.dialogue]-score)
		}
	}
	if entry.Failed() {
		// When and how a player failed is chance, not a property of the recipe.
		entry = Entry{Arm: entry.Arm, Board: entry.Board}
	}
	entry.Faults = nil // their wording is chance too
	return l.digest.Add(&entry)
}

// result measures the rungs, and returns all of the result but its notes.
func (l *ledger) result(ctx context.Context, options Options) (Result, error) {
	set, statements := l.recipe.Boards, statementCounts(l.recipe.Arms)
	rungs, err := survey.Ceilings(ctx, set, statements, set.Seed, l.statistics.Ties(),
		survey.Options{Workers: options.Workers, Progress: options.stage("rungs", 0, set.Len())})
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Digest: l.digest.Sum(), Boards: set.Name, Count: set.Len(), Seed: l.recipe.Seed, Players: l.recipe.Players,
		Arms: map[string]Summary{}, Statements: statements, Scoring: l.scoring, Rungs: map[string][]float64{},
	}
	for _, scores := range rungs {
		for rung := range ceilings.Rungs {
			result.Rungs[rung.String()] = append(result.Rungs[rung.String()], scores[rung])
		}
	}

	for i, arm := range l.recipe.Arms {
		summary := l.tallies[i].Summary()
		if seat, team := affordable(arm.Rules); seat > 0 && summary.Episodes > 0 {
			summary.Efficiency = l.statistics.efficiency(rungs[slices.Index(statements, seat)], summary.Score)
			summary.TeamEfficiency = l.statistics.efficiency(rungs[slices.Index(statements, team)], summary.Score)
		}
		if i != l.dialogue && l.leads[i].count > 0 {
			summary.DialogueLead = new(l.leads[i].from(l.tallies[l.dialogue].score).estimate())
		}
		result.Order, result.Arms[arm.Name] = append(result.Order, arm.Name), summary
	}
	return result, nil
}

// affordable returns how many statements one seat, and both, can make to a
// partner that does not know them already.
func affordable(rules conductor.Rules) (seat, team int) {
	if rules.NoStatements || rules.Pooled || rules.Schedule == conductor.Solo {
		return 0, 0
	}
	seat = min(rules.Budget/rules.Prices.Statement, boards.Cells)
	return seat, min(2*seat, boards.Cells)
}

// statementCounts returns the usual numbers of statements at which to show the
// rungs, and any others that the arms' efficiencies need.
func statementCounts(arms []Arm) []int {
	counts := []int{1, 4, 8}
	for _, arm := range arms {
		if seat, team := affordable(arm.Rules); seat > 0 {
			counts = append(counts, seat, team)
		}
	}
	slices.Sort(counts)
	return slices.Compact(counts)
}
