package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
)

// reply picks the first of some slots, or tells of the first few.
func (o observation) reply(order []int, statements int) string {
	if o.Picks {
		return fmt.Sprint("pick ", order[0])
	}
	text := "say"
	for _, slot := range order[:statements] {
		text += " " + o.about(slot).String()
	}
	return text
}

// Random gives the game scripted:random.
func (meeting) Random(seen observation, random *rand.Rand) string {
	return seen.reply(random.Perm(slots), random.IntN(seen.Affordable+1))
}

// ranking orders the slots by their total, with 4.5 for each rating unheard.
func (o observation) ranking(ties *rand.Rand) []int {
	var above [seats][slots]float64
	for _, s := range o.Heard {
		above[s.Seat][s.Slot] = float64(s.Rating) - 4.5
	}
	total := func(s int) float64 {
		return float64(o.Ratings[s]) + above[(o.Seat+1)%seats][s] + above[(o.Seat+2)%seats][s]
	}
	order := ties.Perm(slots)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(total(b), total(a)) })
	return order
}

// Scripts gives it scripted:exact, which follows that ranking.
func (meeting) Scripts() map[string]game.Player {
	return map[string]game.Player{"exact": game.Script("exact", func(seen observation, random *rand.Rand) string {
		return seen.reply(seen.ranking(random), seen.Affordable)
	})}
}

// LastCandidates and Held let 'diagnose' split the loss. Only the opener ever picks.
func (meeting) LastCandidates(e episode) map[int]float64 {
	return map[int]float64{e.Calls[0].Seat: e.Score}
}

func (meeting) Held(m game.Match[board, rules], _ int, seen observation) float64 {
	return m.Board.score(seen.ranking(rand.New(rand.NewPCG(m.Seed, 0)))[0])
}

// Prompt tells a language model the rules.
func (meeting) Prompt() string {
	return `Three people each rate twelve slots for a meeting, from 0 to 9. You all want the slot with the highest total.
You are seat {{.Seat}}. Your ratings, as SLOT=RATING:{{range $slot, $rating := .Ratings}} {{$slot}}={{$rating}}{{end}}
{{range .Heard}}Seat {{.Seat}} said {{.}}.
{{end}}{{if .Picks}}Reply only with "pick" and a slot, as in: pick 4
{{else}}Reply only with "say" and up to {{.Affordable}} of your ratings, as in: say 0={{index .Ratings 0}}{{end}}`
}
