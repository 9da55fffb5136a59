package pupil

import (
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/trip"
	"github.com/frugal/frugal/model"
)

// Part is a place in a record. A record is the assistant's three sites, a move, any speech, and End.
// An acceptance ends with its scorecard.
type Part int

// The parts, named for the token that each expects.
const (
	CandidateSite Part = iota
	MoveWord
	AcceptedCard
	SpeechWord // Say, Ask or End
	StatedItem
	AskedKind
	Finished
)

// Order has the stop that each of a candidate's tokens names. The middle one comes first, since both legs depend on it.
var Order = [trip.Stops]int{1, 0, 2}

// maxTokens leaves room to name every kind and every scorecard once.
const maxTokens = trip.Stops + 1 + 2*(int(trip.Kinds)+maxCards) + 1

// A Draft is a record being written. Play and teaching both go through it, so a
// member learns from exactly the positions that it later reads.
type Draft struct {
	view
	part    Part
	last    Token
	written int
	record  booking.Record
	// words are the record's, after the candidate.
	words []string
	sites []int
}

// NewDraft starts the record for one call. The observation must not change meanwhile.
func NewDraft(seen *booking.Observation) *Draft {
	d := &Draft{view: newView(seen), last: recordMark}
	if seen.Seat == booking.User {
		d.part = MoveWord
	}
	return d
}

// Prompt appends a position for each site, or for each preference and scorecard, and then one for the turn.
func (d *Draft) Prompt(to *model.Sequence) {
	for _, item := range d.items {
		d.appendItem(to, item)
	}
	to.EndPrefix()
	to.Append(promptMark)
	d.markTurn(to)
}

// Last appends the position that the next token follows. It carries the turn's features, its
// place in the record and, like a form with a character counter, the bytes still unspent.
func (d *Draft) Last(to *model.Sequence) {
	switch {
	case d.part == CandidateSite:
		to.Append(d.last)
		d.markBegun(to, d.sites)
		return
	case d.Position(d.last) >= 0:
		d.appendItem(to, d.last)
	default:
		to.Append(d.last)
	}
	to.Mark(partIs.of(int(d.part)))
	d.markTurn(to)
	d.markUnspent(to, d.record)
}

// Items lists the tokens of the prompt's positions, but for the turn's. The caller must not change them.
func (d *Draft) Items() []Token { return d.items }

// Position returns where the prompt has a token, or -1.
func (d *Draft) Position(t Token) int { return slices.Index(d.items, t) }

// Part says what the next token should be.
func (d *Draft) Part() Part { return d.part }

// InCandidate reports whether that is a site of the candidate.
func (d *Draft) InCandidate() bool { return d.part == CandidateSite }

// Finished reports whether the record has ended.
func (d *Draft) Finished() bool { return d.part == Finished }

// Record returns the move and the speech so far.
func (d *Draft) Record() booking.Record { return d.record }

// Text returns the record as the game reads it.
func (d *Draft) Text() string {
	words := make([]string, trip.Stops, trip.Stops+len(d.words))
	for i, site := range d.sites {
		words[Order[i]] = trip.SiteWord(site)
	}
	return strings.Join(append(slices.DeleteFunc(words, func(word string) bool { return word == "" }), d.words...), " ")
}

// Write adds a token. One that has no place here is written so that the game refuses it, and finishes the draft.
func (d *Draft) Write(t Token) {
	proposal, isCard := d.card(t)
	statement, isPreference := d.preference(t)
	d.last = t
	d.written++
	switch {
	case d.written > maxTokens:
		d.put("<too long>", Finished)
	case d.part == CandidateSite && t >= firstSite && t < firstCard:
		if d.sites = append(d.sites, SiteOf(t)); len(d.sites) == trip.Stops {
			d.part = MoveWord
		}
	case d.part == MoveWord && t == MoveToken(booking.Accept):
		d.put(booking.Accept.String(), AcceptedCard)
	case d.part == MoveWord && t >= firstMove && t < Say:
		d.record.Move = booking.Move(t - firstMove)
		d.put(d.record.Move.String(), SpeechWord)
	case d.part == AcceptedCard && isCard:
		d.put(booking.ProposalWord(proposal), Finished)
	case d.part == SpeechWord && t == Say:
		d.part = StatedItem
	case d.part == SpeechWord && t == Ask:
		d.part = AskedKind
	case d.part == SpeechWord && t == End:
		d.part = Finished
	case d.part == StatedItem && isPreference:
		d.record.Statements = append(d.record.Statements, statement)
		d.put(statement.String(), SpeechWord)
	case d.part == StatedItem && isCard:
		total := booking.Total{Proposal: proposal, Points: d.seen.Scorecards[proposal].Total}
		d.record.Totals = append(d.record.Totals, total)
		d.put(total.String(), SpeechWord)
	case d.part == AskedKind && t >= FirstWord && t < firstMove:
		kind := trip.Kind(t - FirstWord)
		d.record.Questions = append(d.record.Questions, kind)
		d.put(kind.String()+"?", SpeechWord)
	case t < firstSite || t >= vocabulary:
		d.put("<byte>", Finished)
	default:
		d.put("<"+strings.Trim(specials[t-firstSite], "<>")+">", Finished)
	}
}

func (d *Draft) put(word string, next Part) { d.words, d.part = append(d.words, word), next }

// Tokens returns the tokens that wrote a draft's text, up to any stray one.
func Tokens(text string) (tokens []Token) {
	accepts := false
	for word := range strings.FieldsSeq(text) {
		if strings.HasPrefix(word, "<") {
			return inOrder(tokens)
		}
		name, _, _ := strings.Cut(strings.TrimSuffix(word, "?"), ":")
		name, _, _ = strings.Cut(name, "=")
		token := tokenOf(name)
		switch {
		case strings.HasSuffix(word, "?"):
			tokens = append(tokens, Ask)
		case token >= firstCard && token < firstMove && !accepts:
			tokens = append(tokens, Say)
		}
		tokens, accepts = append(tokens, token), accepts || token == MoveToken(booking.Accept)
	}
	if !accepts {
		tokens = append(tokens, End)
	}
	return inOrder(tokens)
}

func tokenOf(name string) Token {
	if proposal, err := strconv.Atoi(strings.TrimPrefix(name, "p")); err == nil {
		return CardToken(proposal)
	}
	return firstSite + Token(slices.Index(specials, name))
}

// inOrder puts the middle site first, if there are two or more.
func inOrder(tokens []Token) []Token {
	if len(tokens) > 1 && max(tokens[0], tokens[1]) < firstCard {
		tokens[0], tokens[1] = tokens[1], tokens[0]
	}
	return tokens
}
