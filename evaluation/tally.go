package evaluation

import "github.com/frugal/frugal/conductor"

// A Summary says how one arm did. Failed episodes count in Failed alone.
type Summary struct {
	Episodes int `json:"episodes"`
	Failed   int `json:"failed"`
	// Faults counts the calls that a player lost by its own doing. Each was an illegal record.
	Faults int `json:"faults,omitempty"`

	Score float64 `json:"score"`
	// Interval is the score's 95% interval, as in [Estimate].
	Interval [2]float64 `json:"score_interval"`
	// LegalRate is the share of records that were legal.
	LegalRate float64 `json:"legal_rate"`
	// AgreementRate is the share of episodes that ended in agreement. It is nil
	// where one seat answers.
	AgreementRate *float64 `json:"agreement_rate"`
	// Statements and Questions are means for an episode, over both seats.
	Statements float64 `json:"statements"`
	Questions  float64 `json:"questions"`

	// Opening and LastRound are mean scores of raw candidates, and Gain the rise
	// from one to the other.
	Opening   float64  `json:"opening"`
	LastRound float64  `json:"last_round"`
	Gain      Estimate `json:"gain"`

	// Cost is the total over the episodes.
	Cost conductor.Cost `json:"cost"`

	// Parsing is nil unless a stored episode had a [Tidied] agent.
	Parsing *Parsing `json:"parsing,omitempty"`

	// The rest needs rungs or other arms, so only a [Result] has it.

	// Efficiency is the selection efficiency at the statements that one seat can
	// afford, and TeamEfficiency at those that both can. They are nil unless
	// seats exchange statements.
	Efficiency     *float64 `json:"selection_efficiency"`
	TeamEfficiency *float64 `json:"selection_efficiency_at_team_total"`
	// DialogueLead is the score of [Dialogue] less this arm's, paired by board.
	DialogueLead *Estimate `json:"dialogue_lead,omitempty"`
}

// A Tally sums up one arm's episodes in constant memory. The zero value is empty.
type Tally struct {
	statistics                      Statistics
	faults                          int
	score, opening, lastRound, gain sample
	statements, questions           sample
	legal, agreed                   share
	failed                          int
	cost                            conductor.Cost
	parsing                         parsingTally
}

// Add counts an episode. One that did not reach its end counts as failed.
func (t *Tally) Add(episode conductor.Episode) {
	if episode.Ending == "" {
		t.failed++
		return
	}
	board := t.score.count + t.failed
	t.begin()
	opening, rounds := t.statistics.candidates(episode)
	lastRound := rounds[len(rounds)-1]
	t.score.add(board, episode.Score)
	t.opening.add(board, opening)
	t.lastRound.add(board, lastRound)
	t.gain.add(board, lastRound-opening)
	if episode.Ending != conductor.Answered {
		t.agreed.add(episode.Ending == conductor.Agreed)
	}
	var statements, questions int
	for i := range episode.Calls {
		call := &episode.Calls[i]
		t.legal.add(call.Legal())
		statements += len(call.Record.Statements)
		questions += len(call.Record.Questions)
	}
	t.statements.add(board, float64(statements))
	t.questions.add(board, float64(questions))
	t.cost = t.cost.Add(episode.Cost())
}

// begin readies the samples that give intervals, so that the zero value can be used.
func (t *Tally) begin() {
	t.score.Statistics, t.score.ofScores, t.gain.Statistics = t.statistics, true, t.statistics
}

func (t *Tally) addEntry(entry Entry) {
	t.Add(entry.Episode)
	if !entry.Failed() {
		t.parsing.add(entry)
		t.faults += len(entry.Faults)
	}
}

// Summary returns the figures of the episodes so far.
func (t *Tally) Summary() Summary {
	t.begin()
	score := t.score.estimate()
	summary := Summary{
		Episodes:   score.Boards,
		Failed:     t.failed,
		Faults:     t.faults,
		Score:      score.Mean,
		Interval:   [2]float64{score.Low, score.High},
		LegalRate:  t.legal.rate(),
		Statements: t.statements.mean,
		Questions:  t.questions.mean,
		Opening:    t.opening.mean,
		LastRound:  t.lastRound.mean,
		Gain:       t.gain.estimate(),
		Cost:       t.cost,
		Parsing:    t.parsing.summary(),
	}
	if t.agreed.of > 0 {
		summary.AgreementRate = new(t.agreed.rate())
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
