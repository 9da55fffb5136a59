package flights

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/kernels"
)

// Source draws the sets "main", which has DialOp's distribution, and "hard". It reads DialOp's files.
var Source = game.Benchmark[Board]{Generator: game.Generator[Board]{"main": Draw, "hard": DrawHard}, Parse: Parse}

// HardRegret is the least that a silent assistant loses on a hard board.
const HardRegret = 10

const (
	opening, closing = 9 * Hour, (Days-1)*Day + 19*Hour
	slotLength       = Hour / 2
	drawnFlights     = 30
	leastPrice       = 50
)

var (
	carriers = []string{"Alaska", "American", "Delta", "JetBlue", "Southwest", "United"}
	// slots are the times at which an event may begin: from 09:00 to 20:30, until closing.
	slots = func() (starts []int) {
		for t := opening; t < closing; t += slotLength {
			if t%Day >= opening && t%Day < 21*Hour {
				starts = append(starts, t)
			}
		}
		return starts
	}()
)

// Draw returns a board as DialOp draws them.
func Draw(random *rand.Rand) Board {
	return Board{ArrivalWeight: 1 + random.IntN(10), Users: [Users]User{drawUser(random), drawUser(random)}}
}

// DrawHard draws until the rung [Alone] loses [HardRegret] points or more, however it breaks ties.
func DrawHard(random *rand.Rand) Board {
	for {
		b := Draw(random)
		_, scale := b.Solve()
		if !slices.ContainsFunc(b.listener().Best(), func(p Pair) bool { return scale.Best-b.Points(p) < HardRegret }) {
			return b
		}
	}
}

func drawUser(random *rand.Rand) (u User) {
	var events []Event
	for len(u.Flights) == 0 { // a calendar may be too empty for any flight to clash with
		events, u.MeanPrice = drawCalendar(random), leastPrice+random.IntN(950)
		u.Flights = slices.DeleteFunc(drawFlights(u.MeanPrice, random), func(f Flight) bool {
			return !slices.ContainsFunc(events, func(e Event) bool { return e.Clashes(f.Span) })
		})
	}
	u.PriceWeight = 1 + random.IntN(20)
	shuffle(events, random)
	shared := 3 * len(events) / 4
	u.Shared, u.Private = slices.SortedFunc(slices.Values(events[:shared]), byStart), slices.SortedFunc(slices.Values(events[shared:]), byStart)
	return u
}

func drawCalendar(random *rand.Rand) (events []Event) {
	free := 0
	for _, start := range slots {
		if start >= free && random.Float64() < 0.35 {
			free = start + slotLength<<random.IntN(4)
			events = append(events, Event{Span{start, free}, 1 + random.IntN(10)})
		}
	}
	return events
}

func drawFlights(meanPrice int, random *rand.Rand) []Flight {
	length, mean := (1+random.IntN(10))*Hour, float64(meanPrice)
	var normal [drawnFlights]float32
	kernels.Normal(normal[:], random.Uint64(), 0)
	flights := make([]Flight, drawnFlights)
	for i := range flights {
		start, delay := opening+random.IntN(closing-opening), 0
		for random.Float64() < 1/math.E { // the whole part of an exponential draw of mean 1
			delay++
		}
		price := max(leastPrice, int(math.Round(float64(mean*float64(normal[i]))+mean)))
		flights[i] = Flight{Span{start, start + length + delay}, price, carriers[random.IntN(len(carriers))]}
	}
	slices.SortStableFunc(flights, func(a, b Flight) int { return a.End - b.End })
	return flights
}

func shuffle[T any](items []T, random *rand.Rand) {
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
