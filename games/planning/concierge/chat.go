package concierge

import (
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/games/freetext"
	"github.com/frugal/frugal/games/planning/booking"
	"github.com/frugal/frugal/games/planning/chat"
	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

// everything is the search that returns all that the solver needs, in the board's order.
const everything = "Search(fields=[name, category, price, loc, info])"

// roundTurns is what one more proposal takes: a rejection and a message, the proposal and a message, and the acceptance.
const roundTurns = 5

// Chat returns the exact player's action in free text. The user follows each sentence with its
// word of the priced rules, in braces, and that is all that the assistant understands.
func Chat(seen chat.Observation) chat.Action {
	if seen.Seat == booking.Assistant {
		return assistInChat(seen)
	}
	news := newsInChat(seen)
	switch {
	case seen.Pending() && (news == nil || seen.TurnsLeft <= roundTurns):
		return chat.Action{Move: freetext.Accept}
	case seen.Pending():
		return chat.Action{Move: freetext.Reject}
	case news == nil:
		news = []string{"I have nothing to add."}
	}
	return chat.Action{Move: freetext.Message, Text: strings.Join(news, " ")}
}

func assistInChat(seen chat.Observation) chat.Action {
	at := slices.IndexFunc(seen.Transcript, func(h chat.Heard) bool { return h.Found != nil && h.Action.Text == everything })
	switch {
	case at < 0:
		return chat.Action{Move: chat.Tool, Text: everything}
	case seen.Transcript[len(seen.Transcript)-1].Action.Move == freetext.Propose:
		return chat.Action{Move: freetext.Message, Text: "This is the best that I can find for what you have told me."}
	}
	var sites []trip.Site
	for _, row := range seen.Transcript[at].Found.Rows {
		sites = append(sites, row.Site)
	}
	best, _ := route.NewTown(sites).Held(toldInChat(seen)).Best()
	return chat.Proposal(sites[best[0]].Name, sites[best[1]].Name, sites[best[2]].Name)
}

// newsInChat returns a sentence for each preference that has not been told with all that is now known of it.
func newsInChat(seen chat.Observation) (news []string) {
	var cards []trip.Scorecard
	for _, heard := range seen.Transcript {
		if heard.Scorecard != nil {
			cards = append(cards, *heard.Scorecard)
		}
	}
	told := toldInChat(seen)
	for i, p := range trip.Weigh(seen.Preferences, cards) {
		lost := func(card trip.Scorecard) bool {
			return slices.Contains(card.Trip, trip.Line{Kind: p.Kind, Score: -p.Weight})
		}
		if p.Kind == trip.WantedType && p.Weight != 0 {
			p.Strict = slices.ContainsFunc(cards, lost)
		}
		if !slices.Contains(told, p) {
			news = append(news, seen.Sentences[i]+" {"+p.String()+"}.")
		}
	}
	return news
}

var braced = regexp.MustCompile(`\{([^{}]*)\}`)

// toldInChat returns the latest word of each kind in the user's messages.
func toldInChat(seen chat.Observation) (told []trip.Weighted) {
	for _, heard := range seen.Transcript {
		if heard.Action.Move != freetext.Message || heard.Own != (seen.Seat == booking.User) {
			continue
		}
		for _, word := range braced.FindAllStringSubmatch(heard.Action.Text, -1) {
			record, _ := booking.ParseRecord(word[1]) // anything else states nothing
			for _, p := range record.Statements {
				p.Weight = min(p.Weight, trip.MaxWeight) // nothing checks that talk is true
				told = append(slices.DeleteFunc(told, func(earlier trip.Weighted) bool { return earlier.Kind == p.Kind }), p)
			}
		}
	}
	return told
}
