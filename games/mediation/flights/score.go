package flights

import (
	"fmt"
	"iter"
	"math"

	"github.com/frugal/frugal/game"
)

// A Pair is a decision: the position of each user's flight.
type Pair [Users]int

func (p Pair) String() string { return fmt.Sprintf("f%d f%d", p[0], p[1]) }

// pairs yields every decision among so many flights of each user.
func pairs(first, second int) iter.Seq[Pair] {
	return func(yield func(Pair) bool) {
		for i := range first * second {
			if !yield(Pair{i / second, i % second}) {
				return
			}
		}
	}
}

// A Scorecard is what one user is shown of a proposal.
type Scorecard struct {
	Flight   int     `json:"flight"`
	Missed   []Event `json:"missed"`
	Calendar int     `json:"calendar"`
	Price    int     `json:"price"`
	Arrival  int     `json:"arrival"`
}

// Worth returns the terms that do not depend on the other user's flight.
func (c Scorecard) Worth() int { return c.Calendar + c.Price }

// Total returns the user's half of the team's points.
func (c Scorecard) Total() int { return c.Worth() + c.Arrival }

func (c Scorecard) String() string {
	text := fmt.Sprintf("f%d scores %d for you: calendar %d, price %d, arrival %d.", c.Flight, c.Total(), c.Calendar, c.Price, c.Arrival)
	for _, event := range c.Missed {
		text += fmt.Sprintf(" It misses %s, of importance %d.", event.Span, event.Importance)
	}
	return text
}

// Scorecard returns one user's terms for a pair.
func (b Board) Scorecard(user int, p Pair) Scorecard {
	u := b.Users[user]
	card := Scorecard{Flight: p[user], Calendar: u.calendarTerm(p[user]), Price: u.priceTerm(p[user]), Arrival: b.arrivalTerm(p)}
	for _, event := range u.Calendar() {
		if event.Clashes(u.Flights[p[user]].Span) {
			card.Missed = append(card.Missed, event)
		}
	}
	return card
}

func (d Diary) calendarTerm(flight int) (term int) {
	for _, events := range [...][]Event{d.Shared, d.Private} {
		for _, event := range events {
			if event.Clashes(d.Flights[flight].Span) {
				term -= event.Importance
			}
		}
	}
	return term
}

// priceTerm keeps DialOp's order of rounding, which exact division would not always match.
func (u User) priceTerm(flight int) int {
	return int(-float64(u.PriceWeight) * (float64(u.Flights[flight].Price-u.MeanPrice) / float64(u.MeanPrice)))
}

func (u User) worth(flight int) int { return u.calendarTerm(flight) + u.priceTerm(flight) }

func (b Board) arrivalTerm(p Pair) int {
	return -(b.ArrivalWeight * hoursApart(b.Users[0].Flights[p[0]], b.Users[1].Flights[p[1]]) / 3)
}

func hoursApart(a, b Flight) int { return max(a.End-b.End, b.End-a.End) / Hour }

// Points returns the sum of both users' totals, which is often negative.
func (b Board) Points(p Pair) int {
	return b.Users[0].worth(p[0]) + b.Users[1].worth(p[1]) + Users*b.arrivalTerm(p)
}

// A Scale has the most and the fewest points of any pair on a board.
type Scale struct {
	Best  int `json:"best"`
	Worst int `json:"worst"`
}

// Solve scans every pair, and returns the first of the best with the board's scale.
func (b Board) Solve() (best Pair, scale Scale) {
	var worths [Users][]int
	for i, user := range b.Users {
		for flight := range user.Flights {
			worths[i] = append(worths[i], user.worth(flight))
		}
	}
	scale = Scale{Best: math.MinInt, Worst: math.MaxInt}
	for p := range pairs(len(worths[0]), len(worths[1])) {
		points := worths[0][p[0]] + worths[1][p[1]] + Users*b.arrivalTerm(p)
		if scale.Worst = min(scale.Worst, points); points > scale.Best {
			best, scale.Best = p, points
		}
	}
	return best, scale
}

// Norm places points between the worst, at 0, and the best, at 1.
func (s Scale) Norm(points float64) float64 {
	if s.Best == s.Worst {
		return 1
	}
	return (points - float64(s.Worst)) / float64(s.Best-s.Worst)
}

// Regret is the measure of how many points a decision lies below the best. The worst
// pair lands days apart, so the norm alone makes most decisions look good.
const Regret game.Measure = "regret"

// A Result is what a game came to. With no decision it scores 0, and has the regret of the worst pair.
type Result struct {
	Decision *Pair   `json:"decision"`
	Score    float64 `json:"score"`
	Regret   int     `json:"regret"`
}

// Result scores a decision, which may be nil.
func (b Board) Result(decision *Pair) Result {
	_, scale := b.Solve()
	if decision == nil {
		return Result{Regret: scale.Best - scale.Worst}
	}
	points := b.Points(*decision)
	return Result{new(*decision), scale.Norm(float64(points)), scale.Best - points}
}

// Measures returns the regret, as a [game.Outcome] lists it.
func (r Result) Measures() map[game.Measure]float64 {
	return map[game.Measure]float64{Regret: float64(r.Regret)}
}

func (r Result) String() string {
	if r.Decision == nil {
		return "no pair of flights to score"
	}
	return fmt.Sprintf("%s scores %.3f, with a regret of %d", r.Decision, r.Score, r.Regret)
}
