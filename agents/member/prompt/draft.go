package prompt

import (
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/model"
)

// Part is a place in a record. A record is eight cells, a move, any number of
// statements and questions, and End.
type Part int

// The parts, named for the token that each expects.
const (
	CandidateCell Part = iota
	MoveWord
	SpeechWord // Say, Ask or End
	StatedCell
	AskedCell
	Finished
)

// MaxTokens leaves room to state or ask about every cell once.
const MaxTokens = boards.Size + 1 + 2*boards.Cells + 1

// A Draft is a record being written. Play and teaching both go through it, so a
// member learns from exactly the positions that it later reads.
type Draft struct {
	seen    conductor.Observation
	known   knowledge
	part    Part
	last    Token
	written int
	record  conductor.Record
	text    strings.Builder
}

// NewDraft starts the record for one call.
func (l Layout) NewDraft(seen conductor.Observation) *Draft {
	d := &Draft{seen: seen, last: recordMark}
	d.known.gather(l, &d.seen)
	return d
}

// Prompt appends a position for each cell, and one for the turn.
func (d *Draft) Prompt(to *model.Sequence) {
	for c := range boards.Cell(boards.Cells) {
		d.known.appendCell(to, c)
	}
	to.EndPrefix()
	to.Append(promptMark)
	d.known.markTurn(to, &d.seen)
}

// Last appends the position that the next token follows. It carries its place in
// the record and, like a form with a character counter, the bytes still unspent.
func (d *Draft) Last(to *model.Sequence) {
	if c, ok := asCell(d.last); ok {
		d.known.appendCell(to, c)
	} else {
		to.Append(d.last)
	}
	to.Mark(writtenIs.of(d.written))
	if d.part == CandidateCell {
		return
	}
	d.known.markTurn(to, &d.seen)
	d.known.markUnspent(to, &d.seen, d.record)
}

// Part says what the next token should be.
func (d *Draft) Part() Part { return d.part }

// InCandidate reports whether that is a cell of the candidate.
func (d *Draft) InCandidate() bool { return d.part == CandidateCell }

// Finished reports whether the record has ended.
func (d *Draft) Finished() bool { return d.part == Finished }

// Record returns what has been written so far.
func (d *Draft) Record() conductor.Record { return d.record }

// Text returns the record as the Conductor reads it.
func (d *Draft) Text() string { return d.text.String() }

// Write adds a token. One that has no place here is written as it is, for the
// Conductor to refuse, and finishes the draft.
func (d *Draft) Write(t Token) {
	cell, isCell := asCell(t)
	move, isMove := asMove(t)
	d.last = t
	d.written++
	switch {
	case d.written > MaxTokens:
		d.put("<too long>", Finished)
	case d.part == CandidateCell && isCell:
		d.record.Candidate[cell.Reviewer()] = uint8(cell.Paper())
		d.put(specials[t-firstCell], CandidateCell)
		if d.written == boards.Size {
			d.part = MoveWord
		}
	case d.part == MoveWord && isMove:
		d.record.Move = move
		d.put(move.String(), SpeechWord)
	case d.part == SpeechWord && t == Say:
		d.part = StatedCell
	case d.part == SpeechWord && t == Ask:
		d.part = AskedCell
	case d.part == SpeechWord && t == End:
		d.part = Finished
	case d.part == StatedCell && isCell:
		statement := conductor.Statement{Cell: cell, Shown: d.seen.View.Shown[cell]}
		d.record.Statements = append(d.record.Statements, statement)
		d.put(statement.String(), SpeechWord)
	case d.part == AskedCell && isCell:
		question := conductor.Question{Cell: cell}
		d.record.Questions = append(d.record.Questions, question)
		d.put(question.String(), SpeechWord)
	default:
		d.put(stray(t), Finished)
	}
}

func (d *Draft) put(word string, next Part) {
	if d.text.Len() > 0 {
		d.text.WriteByte(' ')
	}
	d.text.WriteString(word)
	d.part = next
}

// stray spells a misplaced token so that it can never be read as part of a record.
func stray(t Token) string {
	if t < firstCell || t >= vocabulary {
		return "<byte>"
	}
	return "<" + strings.Trim(specials[t-firstCell], "<>") + ">"
}

// Tokens returns the tokens that wrote a draft's text, up to any stray one.
func Tokens(text string) []Token {
	const counter = "reject and propose"
	var tokens []Token
	for word := range strings.FieldsSeq(strings.Replace(text, counter, "counter", 1)) {
		if word == "counter" {
			word = counter
		}
		if name, _, stated := strings.Cut(word, "="); stated {
			tokens, word = append(tokens, Say), name
		} else if name, asked := strings.CutSuffix(word, "?"); asked {
			tokens, word = append(tokens, Ask), name
		}
		token, known := tokenOf[word]
		if !known {
			return tokens
		}
		tokens = append(tokens, token)
	}
	return append(tokens, End)
}

var tokenOf = func() map[string]Token {
	tokens := map[string]Token{}
	for t := firstCell; t < Say; t++ {
		tokens[specials[t-firstCell]] = t
	}
	return tokens
}()
