package evaluation

import (
	"math"
	"strings"

	"github.com/frugal/frugal/game"
)

// A Summary says how one arm did. Failed episodes count in Failed alone.
type Summary struct {
	Episodes int `json:"episodes"`
	Failed   int `json:"failed"`
	// Faults counts the calls that a player lost by its own doing. Each was an illegal record.
	Faults int `json:"faults,omitempty"`

	Score
	// LegalRate is the share of records that were legal.
	LegalRate float64 `json:"legal_rate"`
	// AgreementRate is the share of episodes that ended in agreement. It is nil
	// where one seat answers.
	AgreementRate *float64 `json:"agreement_rate"`
	// Statements and Questions are means for an episode, over both seats.
	Statements float64 `json:"statements"`
	Questions  float64 `json:"questions"`

	// Opening and LastRound are mean scores of raw candidates, and Gain the rise
	// from one to the other. They are zero in a game without candidates.
	Opening   float64  `json:"opening"`
	LastRound float64  `json:"last_round"`
	Gain      Estimate `json:"gain"`

	// Cost is the total over the episodes.
	Cost game.Cost `json:"cost"`
	// Uncounted is how many of guests' replies came with no count of tokens, and so add none to Cost.
	Uncounted int `json:"uncounted_replies,omitempty"`

	// Measures has the means of the game's own.
	Measures map[game.Measure]float64 `json:"measures,omitempty"`
	// Parsing is nil unless free text was read.
	Parsing *Parsing `json:"parsing,omitempty"`

	// The rest needs rungs or other arms, so only a [Result] has it.

	// Efficiency is the selection efficiency at the statements that one seat can
	// afford, and TeamEfficiency at those that both can. They are nil unless
	// seats exchange statements.
	Efficiency     *float64 `json:"selection_efficiency"`
	TeamEfficiency *float64 `json:"selection_efficiency_at_team_total"`
	// DialogueLead is the score of [game.Treatment] less this arm's, paired by board.
	DialogueLead *Estimate `json:"dialogue_lead,omitempty"`
}

// A Score is a mean over boards with its 95% interval, as in [Estimate].
type Score struct {
	Mean     float64    `json:"score"`
	Interval [2]float64 `json:"score_interval"`
}

const (
	// UnseenBoards explains an interval that has width although its values have hardly any.
	UnseenBoards = "so the interval allows for boards that differ and were not drawn, and more boards will narrow it"
	// FlatNote is what to tell the reader of a summary that is [Summary.Flat].
	FlatNote = "the scores are all equal, or take only two values, " + UnseenBoards
)

// Flat reports whether the scores varied so little that their interval comes from the rule of three, and not from their spread.
func (s Summary) Flat() bool {
	return s.Episodes > 1 && math.Abs(s.Interval[1]-s.Interval[0]-missable(usualTail, float64(s.Episodes))) < 1e-9
}

// Parsing says how replies in free text were read. A reply that parsed may still be illegal.
type Parsing struct {
	Replies int `json:"replies"`
	// AsWritten is the share that needed no clean-up, and AfterCleanUp the further
	// share that parsed only with it.
	AsWritten    float64 `json:"parsed_as_written"`
	AfterCleanUp float64 `json:"parsed_after_clean_up"`
}

// A Tally sums up one arm's episodes, taken in the order of their boards. The zero value is empty.
type Tally struct {
	statistics                             Statistics
	score, opening, lastRound, gain        sample
	statements, questions                  sample
	measures                               map[game.Measure]sample
	legal, agreed, asWritten, afterCleanUp share
	failed, faults, uncounted              int
	cost                                   game.Cost
}

// Add counts an episode.
func (t *Tally) Add(entry Entry) {
	o, board := entry.Outcome, t.score.count+t.failed
	if entry.Failed() {
		t.failed++
		return
	}
	t.begin()
	t.score.add(board, o.Score)
	if opening, rounds := t.statistics.candidates(o); len(rounds) > 0 {
		t.opening.add(board, opening)
		t.lastRound.add(board, rounds[len(rounds)-1])
		t.gain.add(board, rounds[len(rounds)-1]-opening)
	}
	for measure, value := range o.Measures {
		mean := t.measures[measure]
		mean.add(board, value)
		t.measures[measure] = mean
	}
	if o.Ending == game.Agreed || o.Ending == game.NoAgreement {
		t.agreed.add(o.Ending == game.Agreed)
	}
	var statements, questions int
	for i, call := range o.Calls {
		t.legal.add(call.Reason == "")
		statements, questions = statements+call.Statements, questions+call.Questions
		if written, ok := entry.Written[i]; ok {
			call.CleanedUp = new(call.CleanedUp != nil && *call.CleanedUp || strings.TrimSpace(written) != strings.TrimSpace(call.Text))
			if _, fault := entry.Faults[i]; !fault && !t.statistics.original && call.Cost.TokensRead+call.Cost.TokensWritten == 0 {
				t.uncounted++
			}
		}
		if parsed := call.Reason == "" || call.WellFormed; call.CleanedUp != nil {
			t.asWritten.add(parsed && !*call.CleanedUp)
			t.afterCleanUp.add(parsed && *call.CleanedUp)
		}
	}
	t.statements.add(board, float64(statements))
	t.questions.add(board, float64(questions))
	t.faults, t.cost = t.faults+len(entry.Faults), t.cost.Add(o.Cost())
}

// begin readies the samples, so that the zero value can be used.
func (t *Tally) begin() {
	if t.measures == nil {
		t.score.Statistics, t.score.ofScores, t.gain.Statistics, t.measures = t.statistics, true, t.statistics, map[game.Measure]sample{}
	}
}

// Summary returns the figures of the episodes so far.
func (t *Tally) Summary() Summary {
	t.begin()
	score := t.score.estimate()
	summary := Summary{
		Episodes: score.Boards, Failed: t.failed, Faults: t.faults, Score: Score{score.Mean, [2]float64{score.Low, score.High}},
		LegalRate: t.legal.rate(), Statements: t.statements.mean, Questions: t.questions.mean,
		Opening: t.opening.mean, LastRound: t.lastRound.mean, Gain: t.gain.estimate(), Cost: t.cost, Uncounted: t.uncounted,
	}
	if t.agreed.of > 0 {
		summary.AgreementRate = new(t.agreed.rate())
	}
	if t.asWritten.of > 0 {
		summary.Parsing = &Parsing{t.asWritten.of, t.asWritten.rate(), t.afterCleanUp.rate()}
	}
	if len(t.measures) > 0 {
		summary.Measures = map[game.Measure]float64{}
	}
	for measure, mean := range t.measures {
		if mean.count > 0 {
			summary.Measures[measure] = mean.mean
		}
	}
	return summary
}

// A share counts how often something held.
type share struct{ held, of int }

func (s *share) add(held bool) {
	s.of++
	if held {
		s.held++
	}
}

func (s share) rate() float64 { return float64(s.held) / float64(max(s.of, 1)) }
