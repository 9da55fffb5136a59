package booking

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/games/planning/trip"
)

var (
	errEmpty     = errors.New("incomplete: the record is empty")
	errFewSites  = errors.New("incomplete: a candidate is three sites, such as s3 s17 s20")
	errWhichPlan = errors.New("incomplete: an acceptance names its proposal, as in accept p0")
)

// ParseRecord reads a record's words, which white space separates:
//
//   - the assistant's candidate, as three sites: s3 s17 s20;
//   - the move: none (which may be left out), propose, reject, or accept and a proposal, as in accept p0;
//   - in any order, preferences (kids:+yes-no), preferences with their weights (budget:60=7),
//     totals (p0=-14) and questions (cuisine?).
//
// It checks form alone; [Observation.Check] decides whether a record is legal.
func ParseRecord(text string) (r Record, err error) {
	words := strings.Fields(text)
	if len(words) == 0 {
		return Record{}, errEmpty
	}
	if _, isSite := trip.ParseSite(words[0]); isSite {
		if r.Candidate, err = parseCandidate(words); err != nil {
			return Record{}, err
		}
		words = words[trip.Stops:]
	}
	if len(words) > 0 && slices.Contains(moveNames[:], words[0]) {
		r.Move, words = Move(slices.Index(moveNames[:], words[0])), words[1:]
	}
	if r.Move == Accept {
		named := false
		if len(words) > 0 {
			r.Accepted, named = parseProposal(words[0])
		}
		if !named {
			return Record{}, errWhichPlan
		}
		words = words[1:]
	}
	for _, word := range words {
		if !r.parse(word) {
			return Record{}, fmt.Errorf(
				"malformed: %.40q is not a preference (kids:+yes-no), a total (p0=12) or a question (cuisine?); any candidate (s0 to s%d) goes first, and then the one move",
				word, trip.MaxSites-1)
		}
	}
	return r, nil
}

func parseCandidate(words []string) (*trip.Itinerary, error) {
	var it trip.Itinerary
	for stop := range it {
		isSite := false
		if stop < len(words) {
			it[stop], isSite = trip.ParseSite(words[stop])
		}
		if !isSite {
			return nil, errFewSites
		}
	}
	return &it, it.Check(trip.MaxSites)
}

func parseProposal(word string) (int, bool) {
	digits, isProposal := strings.CutPrefix(word, "p")
	number, ok := parseNumber(digits)
	return number, isProposal && ok && number >= 0
}

// parseNumber takes only a number's shortest spelling.
func parseNumber(text string) (int, bool) {
	number, err := strconv.ParseInt(text, 10, 32)
	return int(number), err == nil && strconv.FormatInt(number, 10) == text
}

// parse adds the item that a word spells, if it spells one.
func (s *Speech) parse(word string) bool {
	if name, asks := strings.CutSuffix(word, "?"); asks {
		kind, ok := trip.KindOf(name)
		s.Questions = append(s.Questions, kind)
		return ok
	}
	subject, digits, numbered := strings.Cut(word, "=")
	number, isNumber := parseNumber(digits)
	if proposal, ok := parseProposal(subject); ok {
		s.Totals = append(s.Totals, Total{proposal, number})
		return isNumber
	}
	preference, ok := trip.ParsePreference(subject)
	s.Statements = append(s.Statements, trip.Weighted{Preference: preference, Weight: number})
	return ok && (!numbered || isNumber && number > 0)
}
