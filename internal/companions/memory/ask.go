package memory

import (
	"context"
	"fmt"
	"slices"

	"github.com/frugal/frugal/agents/replytext"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/companions/memory/gate"
	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// searched is how many lines are looked through for one that supersedes an answer's.
const searched = 50

// A Player answers a request.
type Player interface {
	Call(ctx context.Context, request transport.Request) (transport.Response, error)
}

// AskOptions are the choices of one [Memory.Ask].
type AskOptions struct {
	Player Player
	Prompt Prompt
	// Lines is how many the player is shown.
	Lines int
	Stage Stage
}

// An Answer holds only stored text and Frugal's own arithmetic, and nothing that the player wrote.
type Answer struct {
	// Text is nil for an abstention, which has a Reason.
	Text    *string `json:"answer"`
	Reason  string  `json:"reason,omitempty"`
	Sources []Line  `json:"sources"`
	// Parts are the amounts of a calculation, each on the source of its index.
	Parts []string `json:"parts,omitempty"`
	// Superseded are the lines that were set aside for later ones.
	Superseded    []Line `json:"superseded,omitempty"`
	Calls         int    `json:"calls"`
	TokensRead    int    `json:"tokens_read"`
	TokensWritten int    `json:"tokens_written"`
}

// Ask shows the best lines to the player, and checks its reply. If that came from a superseded
// line, it asks once more with the later line in its place. A player that fails is an error, and no abstention.
func (m *Memory) Ask(ctx context.Context, question string, options AskOptions) (Answer, error) {
	answer := Answer{Sources: []Line{}}
	ranked, err := m.rank(ctx, question, max(options.Lines, searched), options.Stage)
	if err != nil || len(ranked) == 0 {
		answer.Reason = "no stored line matches the question"
		return answer, err
	}
	rows, evidence := m.evidence(ranked, options.Lines)
	for range 2 {
		response, err := m.consult(ctx, question, rows, evidence, options)
		answer.Calls, answer.TokensRead, answer.TokensWritten = answer.Calls+1, answer.TokensRead+response.TokensRead, answer.TokensWritten+response.TokensWritten
		if err != nil || response.Cut {
			answer.Reason = "a limit on tokens cut the reply short"
			return answer, err
		}
		verdict := gate.Check(question, replytext.Unwrap(response.Spoken()), evidence, m.common)
		if answer.Reason = verdict.Reason; verdict.Reason == "" {
			answer.Text, answer.Parts = &verdict.Answer, verdict.Parts
			for _, at := range verdict.Sources {
				answer.Sources = append(answer.Sources, m.line(rows[at]))
			}
		}
		if verdict.Superseded == nil {
			break
		}
		for _, at := range verdict.Superseded {
			if evidence[at].Shown {
				answer.Superseded = append(answer.Superseded, m.line(rows[at]))
			}
			evidence[at].Shown = false
		}
		evidence[verdict.Latest].Shown = true
	}
	return answer, nil
}

// evidence puts the ranked rows in order of time, and marks the best to be shown.
func (m *Memory) evidence(ranked []scored, shown int) (rows []int, evidence []gate.Line) {
	for _, r := range ranked {
		rows = append(rows, r.row)
	}
	best := slices.Clone(rows[:min(shown, len(rows))])
	slices.SortFunc(rows, m.earlier)
	for _, row := range rows {
		line := gate.Line{Text: m.rows[row].text, File: m.line(row).File, Shown: slices.Contains(best, row)}
		if m.beside(row, -1) {
			line.Before = m.rows[row-1].text
		}
		evidence = append(evidence, line)
	}
	return rows, evidence
}

func (m *Memory) consult(ctx context.Context, question string, rows []int, evidence []gate.Line, options AskOptions) (transport.Response, error) {
	seen := observation{Question: question}
	for at, line := range evidence {
		if line.Shown {
			seen.Lines = append(seen.Lines, m.line(rows[at]))
		}
	}
	request, err := options.Prompt.request(seen)
	if err != nil {
		return transport.Response{}, err
	}
	response, err := options.Player.Call(ctx, request)
	if err == nil && response.Fault != "" {
		err = fmt.Errorf("the player gave no reply: %s", response.Fault)
	}
	return response, err
}

// common reports whether a word is on so many lines that it says little. It stands in for a list of stop words.
func (m *Memory) common(word lexis.Word) bool {
	const fewest, share = 20, 10
	rows, last := 0, -1
	m.occurrences(word.Key, false, func(row int) {
		if row != last {
			rows, last = rows+1, row
		}
	})
	return rows > max(fewest, len(m.rows)/share)
}
