package person

import (
	"errors"
	"regexp"
	"strings"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/conductor"
)

// withoutCandidate matches a line that begins with its move or its speech.
var withoutCandidate = regexp.MustCompile(`(?i)^\s*(?:none|propose|accept|reject|r\dp\d\s*[=?])`)

// recordOf reads a typed line as a legal record. A line with no candidate keeps
// the seat's last one or, to accept, takes the proposal.
func recordOf(line string, seen conductor.Observation) (conductor.Record, error) {
	if withoutCandidate.MatchString(line) {
		switch {
		case seen.Pending != nil && strings.EqualFold(strings.TrimSpace(line), conductor.Accept.String()):
			line = seen.Pending.String() + " " + line
		case len(seen.Records) > 0:
			line = seen.Records[len(seen.Records)-1].Candidate.String() + " " + line
		default:
			return conductor.Record{}, errors.New("incomplete: your first line must begin with a candidate, such as 01234567")
		}
	}
	record, err := conductor.ParseRecord(guest.CleanUp(line))
	if err != nil {
		return record, err
	}
	return record, seen.Check(record)
}
