package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/game"
)

type statement struct {
	Seat   int `json:"seat"`
	Slot   int `json:"slot"`
	Rating int `json:"rating"`
}

func (s statement) String() string { return fmt.Sprintf("%d=%d", s.Slot, s.Rating) }

// An observation holds another seat's rating only once it has been said.
type observation struct {
	Seat       int         `json:"seat"`
	Ratings    [slots]int  `json:"ratings"`
	Heard      []statement `json:"heard"`
	Affordable int         `json:"affordable"` // statements
	Picks      bool        `json:"picks"`
}

type episode struct {
	Calls  []game.Call `json:"calls"`
	Ending string      `json:"ending"`
	Score  float64     `json:"score"`
}

// In a state each seat speaks once, from the opener on, and then the opener picks a slot.
type state struct {
	game.Match[board, rules]
	heard []statement
	log   episode
}

func (s *state) Turn() (seat int, over bool) {
	return (s.Opener + len(s.log.Calls)) % seats, s.log.Ending != ""
}

func (s *state) Observe() observation {
	seat, _ := s.Turn()
	picks := s.Rules.Alone || len(s.log.Calls) == seats
	return observation{seat, s.Board[seat], append([]statement{}, s.heard...), min(s.Rules.Budget/price, slots), picks}
}

func (s *state) Episode() episode { return s.log }

func (s *state) Apply(reply game.Reply) {
	seen := s.Observe()
	call := reply.Logged(seen.Seat)
	said, reason := seen.read(reply.Text)
	switch call.Reason = reason; {
	case reason != "": // it only uses up the call
	case seen.Picks:
		s.log.Score = s.Board.score(said[0].Slot)
	default:
		s.heard = append(s.heard, said...)
		call.Statements, call.Cost.Bytes = len(said), price*len(said)
	}
	if s.log.Calls = append(s.log.Calls, call); seen.Picks {
		s.log.Ending = game.Answered
	}
}

// read returns the slots that a reply names, or the reason why it is illegal.
func (o observation) read(text string) (said []statement, reason string) {
	words := strings.Fields(text)
	switch {
	case o.Picks && (len(words) != 2 || words[0] != "pick"):
		return nil, "malformed: write pick and one slot"
	case !o.Picks && slices.Index(words, "say") != 0:
		return nil, "malformed: write say and any statements"
	case !o.Picks && len(words)-1 > o.Affordable:
		return nil, "over budget"
	}
	for _, word := range words[1:] {
		number, _, _ := strings.Cut(word, "=")
		slot, err := strconv.Atoi(number)
		if err != nil || slot < 0 || slot >= slots {
			return nil, fmt.Sprintf("malformed: %q names no slot", word)
		}
		if said = append(said, o.about(slot)); !o.Picks && word != o.about(slot).String() {
			return nil, fmt.Sprintf("untrue: %q", word)
		}
	}
	return said, ""
}

func (o observation) about(slot int) statement { return statement{o.Seat, slot, o.Ratings[slot]} }
