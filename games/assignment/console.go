package assignment

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/frugal/frugal/agents/person"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/text/terminal"
)

var _ person.Console = Rulebook{}

// Briefing explains the game, at the observation's prices.
func (Rulebook) Briefing(observation any) string {
	prices := observation.(conductor.Observation).Allowed.Prices
	return fmt.Sprintf(`Give each reviewer (r0 to r7) a different paper (p0 to p7), for the largest sum.
You and your partner see different cells, each on a private scale.

Type a candidate, a move, and any statements and questions:
  10327654 r2p3=410 r7p4?    r0 takes p1, r1 takes p0, and so on; state a cell, and ask about another
  10327654 propose           your partner sees a candidate only if you propose it
  accept, reject, or reject and propose    answer a proposal; an acceptance ends the game
Leave the candidate out to keep your last one. Talk earns nothing unless it ends in agreement.
A statement costs %d bytes, a question %d, and a proposal after the game's first %d.
`, prices.Statement, prices.Question, prices.Proposal)
}

// Show writes the view, the conversation, and what the rules still allow.
func (Rulebook) Show(w io.Writer, observation any) error {
	seen := observation.(conductor.Observation)
	told := map[boards.Cell]int{}
	for _, message := range seen.Transcript {
		for _, statement := range message.Statements {
			if !message.Own {
				told[statement.Cell] = statement.Shown
			}
		}
	}
	var proposed boards.CellSet
	if seen.Pending != nil {
		proposed = seen.Pending.Cells()
	}
	fmt.Fprintln(w, "\nYour view. A number in brackets is your partner's, on their scale.")
	err := grid(w, proposed, func(c boards.Cell) string {
		var parts []string
		if seen.View.Seen.Has(c) {
			parts = append(parts, strconv.Itoa(seen.View.Shown[c]))
		}
		if shown, ok := told[c]; ok {
			parts = append(parts, fmt.Sprintf("(%d)", shown))
		}
		return strings.Join(parts, " ")
	})
	for _, message := range seen.Transcript {
		speaker := "Partner:"
		if message.Own {
			speaker = "You:    "
		}
		fmt.Fprintln(w, speaker, message)
	}
	fmt.Fprint(w, allowances(seen))
	return err
}

func allowances(seen conductor.Observation) string {
	allowed := seen.Allowed
	text := fmt.Sprintf("Turn %d of %d. You have %d bytes, and %d more for questions.\n",
		allowed.Turn+1, allowed.Turn+allowed.TurnsLeft, allowed.Budget, allowed.QuestionAllowance)
	if seen.Pending != nil {
		text += fmt.Sprintf("Your partner proposes %s, starred above.\n", seen.Pending)
	}
	if allowed.Answer {
		return text + "This candidate is the answer, and will be scored.\n"
	}
	var open []string
	for _, move := range seen.Moves() {
		open = append(open, move.String())
	}
	text += "Moves: " + strings.Join(open, ", ") + "."
	if !allowed.Statements {
		text += " No statements now."
	}
	if !allowed.Questions {
		text += " No questions now."
	}
	return text + "\n"
}

// Reveal shows a board's true table, with the scored matching, if any, starred.
func (Rulebook) Reveal(board boards.Board, episode conductor.Episode) string {
	w, scored := &strings.Builder{}, episode.Matching
	var starred boards.CellSet
	if scored != nil {
		starred = scored.Cells()
	}
	best, _ := board.Table.Best()
	fmt.Fprintf(w, "The true table, with the scored matching starred. The best is %s, in brackets.\n", best)
	_ = grid(w, starred, func(c boards.Cell) string { // a builder takes every write
		if best.Cells().Has(c) {
			return fmt.Sprintf("[%d]", board.Table[c])
		}
		return strconv.Itoa(int(board.Table[c]))
	})
	return w.String()
}

func grid(w io.Writer, starred boards.CellSet, text func(boards.Cell) string) error {
	header, rows := []string{""}, make([][]string, boards.Size)
	for i := range boards.Size {
		header, rows[i] = append(header, fmt.Sprint("p", i)), []string{fmt.Sprint("r", i)}
	}
	for c := range boards.Cell(boards.Cells) {
		cell := text(c)
		if starred.Has(c) {
			cell += "*"
		}
		rows[c.Reviewer()] = append(rows[c.Reviewer()], cell)
	}
	return terminal.Table(w, header, rows)
}

// withoutCandidate matches a line that begins with its move or its speech.
var withoutCandidate = regexp.MustCompile(`(?i)^\s*(?:none|propose|accept|reject|r\dp\d\s*[=?])`)

// Record reads a typed line as a legal record. A line with no candidate keeps
// the seat's last one or, to accept, takes the proposal.
func (Rulebook) Record(line string, observation any) (string, error) {
	seen := observation.(conductor.Observation)
	if withoutCandidate.MatchString(line) {
		switch {
		case seen.Pending != nil && strings.EqualFold(strings.TrimSpace(line), conductor.Accept.String()):
			line = seen.Pending.String() + " " + line
		case len(seen.Records) > 0:
			line = seen.Records[len(seen.Records)-1].Candidate.String() + " " + line
		default:
			return "", errors.New("incomplete: your first line must begin with a candidate, such as 01234567")
		}
	}
	record, err := conductor.ParseRecord(Rulebook{}.CleanUp(line))
	if err != nil {
		return "", err
	}
	return record.String(), seen.Check(record)
}
