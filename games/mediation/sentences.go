package mediation

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"

	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/mediation/flights"
	"github.com/frugal/frugal/games/mediation/messages"
)

// maxRejections for each user keeps a scripted team well within the limit on replies.
const maxRejections = 2

// exactMessage is the policy of scripted:exact in free text. It speaks and understands only the three forms of [sentence].
func exactMessage(seen messages.Observation, _ *rand.Rand) string {
	if seen.View.Seat == flights.Assistant {
		return assistantAction(seen).Spell(seen.View.Seat)
	}
	return userAction(seen).Spell(seen.View.Seat)
}

// assistantAction proposes the exact listener's pair, once it has heard from any user who has just rejected.
func assistantAction(seen messages.Observation) messages.Action {
	listener, owed := flights.NewListener(*seen.View.Briefs), false
	var rejecter int
	for _, line := range seen.Transcript {
		switch {
		case line.Move == freetext.Reject:
			rejecter, owed = line.Seat, true
		case line.Move == freetext.Message && !line.Own:
			listener.Beliefs[line.Seat].Hear(factsIn(line.Text)...)
			owed = owed && line.Seat != rejecter
		}
	}
	if owed && seen.TurnsLeft > 2*flights.Seats {
		return messages.Action{Move: freetext.Message, Room: seen.Rooms[0], Text: "One moment, please."}
	}
	return messages.Action{Move: freetext.Propose, Proposal: &listener.Best()[0]}
}

// userAction tells all its news, and rejects a flight whose worth the assistant has wrong, so as to tell that too.
func userAction(seen messages.Observation) messages.Action {
	belief, rejections := flights.NewBelief(seen.View.Diary.Brief()), 0
	var proposed *flights.Scorecard
	for _, line := range seen.Transcript {
		switch {
		case line.Scorecard != nil:
			proposed = line.Scorecard
		case line.Move == freetext.Reject:
			rejections++
		case line.Own:
			belief.Hear(factsIn(line.Text)...)
		}
	}
	switch {
	case seen.Pending != nil && rejections < maxRejections && belief.Surprise(seen.Pending.Fact()) >= worthTelling:
		return messages.Action{Move: freetext.Reject}
	case seen.Pending != nil:
		return messages.Action{Move: freetext.Accept}
	}
	var sentences []string
	for _, fact := range news(*seen.View.Diary, belief, proposed) {
		sentences = append(sentences, sentence(fact))
	}
	if sentences == nil {
		sentences = []string{"I have nothing to add."}
	}
	return messages.Action{Move: freetext.Message, Text: strings.Join(sentences, " ")}
}

func sentence(f flights.Fact) string {
	switch t := f.Time; f.Kind {
	case flights.SharedEvent:
		return fmt.Sprintf("Event e%d has importance %d.", f.Index, f.Value)
	case flights.FlightWorth:
		return fmt.Sprintf("Flight f%d is worth %d to me.", f.Index, f.Value)
	default:
		return fmt.Sprintf("My private event on day %d at %02d:%02d for %d minutes has importance %d.",
			t.Start/flights.Day+1, t.Start%flights.Day/flights.Hour, t.Start%flights.Hour, t.End-t.Start, f.Value)
	}
}

var sentencePattern = regexp.MustCompile(`\b(?:(e\d+) has importance|(f\d+) is worth|day (\d) at (\d+:\d+) for (\d+) minutes has importance) (-?\d+)`)

// factsIn reads back each [sentence] in a text.
func factsIn(text string) (facts []flights.Fact) {
	for _, parts := range sentencePattern.FindAllStringSubmatch(strings.ToLower(text), -1) {
		subject := parts[1] + parts[2]
		if subject == "" {
			subject = fmt.Sprintf("d%s@%s+%s", parts[3], parts[4], parts[5])
		}
		if fact, ok := flights.ParseFact(subject + "=" + parts[6]); ok {
			facts = append(facts, fact)
		}
	}
	return facts
}
