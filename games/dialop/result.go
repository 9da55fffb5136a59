package dialop

import (
	"cmp"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
)

// Name is what users and results call these rules.
const Name = "dialop"

// A Result is what a run found. Failed episodes count in Failed alone.
type Result struct {
	Rules string `json:"rules"`
	// Digest is a SHA-256 over the episodes, by board.
	Digest  string               `json:"digest"`
	Boards  string               `json:"boards"`
	Players [2]evaluation.Player `json:"players"`

	Episodes      int        `json:"episodes"`
	Failed        int        `json:"failed"`
	Score         float64    `json:"score"`
	Interval      [2]float64 `json:"score_interval"`
	AgreementRate float64    `json:"agreement_rate"`

	// Of all the replies, a share parsed as written, a further share parsed only
	// after clean-up, and LegalRate both parsed and were in order.
	Replies       int     `json:"replies"`
	AsWrittenRate float64 `json:"parsed_as_written"`
	CleanedRate   float64 `json:"parsed_after_clean_up"`
	LegalRate     float64 `json:"legal_rate"`

	// Cost is the total over the episodes. Its bytes are those of the messages.
	Cost conductor.Cost `json:"cost"`

	Scoring evaluation.Scoring `json:"scoring,omitempty"`
}

// A ledger works out a result from a recipe's entries, which it takes in order.
type ledger struct {
	sums       Result
	digest     *store.Digest
	statistics evaluation.Statistics
	scores     []float64

	agreed, asWritten, cleaned, legal int
}

func newLedger(recipe Recipe, scoring evaluation.Scoring) *ledger {
	return &ledger{sums: Result{Rules: Name, Boards: recipe.Boards.Name, Players: recipe.Players, Scoring: scoring}, digest: store.NewDigest(), statistics: scoring.On(recipe.Boards)}
}

func (l *ledger) add(entry Entry) error {
	l.scores = append(l.scores, entry.Score())
	if entry.Failed() {
		l.sums.Failed++
		return l.digest.Add(Entry{Board: entry.Board}) // when and how a player failed is chance
	}
	l.agreed += one(entry.Episode.Ending == conductor.Agreed)
	for _, turn := range entry.Episode.Turns {
		l.sums.Replies++
		l.sums.Cost = l.sums.Cost.Add(turn.Cost)
		l.asWritten += one(turn.AsWritten)
		l.cleaned += one(turn.Parsed && !turn.AsWritten)
		l.legal += one(turn.Reason == "")
	}
	return l.digest.Add(entry)
}

func (l *ledger) result() (Result, error) {
	r := l.sums
	score := l.statistics.Mean(l.scores)
	r.Digest, r.Episodes = l.digest.Sum(), score.Boards
	r.Score, r.Interval, r.AgreementRate = score.Mean, [2]float64{score.Low, score.High}, share(l.agreed, r.Episodes)
	r.AsWrittenRate, r.CleanedRate, r.LegalRate = share(l.asWritten, r.Replies), share(l.cleaned, r.Replies), share(l.legal, r.Replies)
	return r, nil
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func share(part, whole int) float64 { return float64(part) / float64(cmp.Or(whole, 1)) }
