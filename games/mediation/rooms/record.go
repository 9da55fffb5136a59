package rooms

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/games/mediation/flights"
)

// A Move is what a record does about proposals.
type Move string

// The moves. Only the assistant proposes, and only a user accepts or rejects.
const (
	None    Move = "none"
	Propose Move = "propose"
	Accept  Move = "accept"
	Reject  Move = "reject"
)

// A Question asks one user about a shared event or a flight. An answer is an ordinary statement.
type Question struct {
	User  int          `json:"user"`
	Kind  flights.Kind `json:"kind"`
	Index int          `json:"index"`
}

func (q Question) String() string {
	return fmt.Sprintf("%d:%s?", q.User, flights.Fact{Kind: q.Kind, Index: q.Index}.Subject())
}

// A Record is what a seat writes on its turn. The assistant's has a candidate and questions, and a user's has statements.
type Record struct {
	// Candidate is private unless it is proposed.
	Candidate  *flights.Pair  `json:"candidate,omitempty"`
	Move       Move           `json:"move"`
	Statements []flights.Fact `json:"statements,omitempty"`
	Questions  []Question     `json:"questions,omitempty"`
}

// String returns the text that [ParseRecord] reads.
func (r Record) String() string {
	text := string(r.Move) + speech(r.Statements, r.Questions)
	if r.Candidate != nil {
		return r.Candidate.String() + " " + text
	}
	return text
}

func speech(statements []flights.Fact, questions []Question) string {
	var text strings.Builder
	for _, statement := range statements {
		text.WriteString(" " + statement.String())
	}
	for _, question := range questions {
		text.WriteString(" " + question.String())
	}
	return text.String()
}

var (
	flightWord   = regexp.MustCompile(`^f(\d{1,3})$`)
	questionWord = regexp.MustCompile(`^([01]):([ef])(\d{1,3})\?$`)
)

// ParseRecord reads any candidate, then any move, and then statements and questions.
func ParseRecord(text string) (Record, error) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return Record{}, errors.New("incomplete: the record is empty")
	}
	var candidate []int
	for ; len(words) > 0 && flightWord.MatchString(words[0]); words = words[1:] {
		flight, _ := strconv.Atoi(words[0][1:]) // three digits at most
		candidate = append(candidate, flight)
	}
	r := Record{Move: None}
	if len(candidate) == flights.Users {
		r.Candidate = (*flights.Pair)(candidate)
	} else if candidate != nil {
		return Record{}, fmt.Errorf("incomplete: a candidate is one flight for each user, as in f3 f17, and this has %d", len(candidate))
	}
	if len(words) > 0 && slices.Contains([]Move{None, Propose, Accept, Reject}, Move(words[0])) {
		r.Move, words = Move(words[0]), words[1:]
	}
	for _, word := range words {
		if fact, ok := flights.ParseFact(word); ok {
			r.Statements = append(r.Statements, fact)
			continue
		}
		parts := questionWord.FindStringSubmatch(word)
		if parts == nil {
			return Record{}, fmt.Errorf("malformed: %.40q is neither a statement, such as e3=7, nor a question, such as 0:e3?", word)
		}
		index, _ := strconv.Atoi(parts[3])
		question := Question{int(parts[1][0] - '0'), flights.SharedEvent, index}
		if parts[2] == "f" {
			question.Kind = flights.FlightWorth
		}
		r.Questions = append(r.Questions, question)
	}
	return r, nil
}

// A Message is the part of a record that is said in one room.
type Message struct {
	Room int `json:"room"`
	// Own is set in the transcript of the seat that said it.
	Own  bool `json:"own"`
	Move Move `json:"move"`
	// Flight is that of this room's user in a proposal. The user alone also gets its Scorecard.
	Flight     *int               `json:"flight,omitempty"`
	Scorecard  *flights.Scorecard `json:"scorecard,omitempty"`
	Statements []flights.Fact     `json:"statements,omitempty"`
	Questions  []Question         `json:"questions,omitempty"`
}

func (m Message) String() string {
	text := string(m.Move)
	if m.Flight != nil {
		text += " f" + strconv.Itoa(*m.Flight)
	}
	return text + speech(m.Statements, m.Questions)
}

// Messages returns what a seat's record says in each room that the seat is in. The zero record is silence.
func (r Record) Messages(seat int) (messages []Message) {
	for room := range flights.Users {
		if seat != room && seat != flights.Assistant {
			continue
		}
		m := Message{Room: room, Own: true, Move: r.Move, Statements: slices.Clone(r.Statements)}
		switch r.Move {
		case "":
			m.Move = None
		case Propose:
			m.Flight = new(r.Candidate[room])
		}
		for _, question := range r.Questions {
			if question.User == room {
				m.Questions = append(m.Questions, question)
			}
		}
		messages = append(messages, m)
	}
	return messages
}
