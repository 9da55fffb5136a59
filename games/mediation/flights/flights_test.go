package flights

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/random"
)

// made is a game that is small enough to score by hand. Its pairs have -21, -28, -21 and -12 points.
const made = `{"player_data":[
{"player_id":0.0,"arrival_time_pref":4,"mean_price":52,"price_pref":13,
 "calendar":[{"start":"2023-05-31T10:00","end":"2023-05-31T11:00","importance":3},{"start":"2023-05-31T14:00","end":"2023-05-31T18:00","importance":9}],
 "shared_calendar":[{"start":"2023-05-31T10:00","end":"2023-05-31T11:00","importance":3}],
 "flights":[{"start":"2023-05-31T09:30","end":"2023-05-31T12:00","price":112,"carrier":"Delta"},{"start":"2023-05-31T13:00","end":"2023-05-31T15:30","price":52}]},
{"arrival_time_pref":4,"mean_price":100,"price_pref":10,
 "calendar":[{"start":"2023-05-31T11:00","end":"2023-05-31T15:00","importance":6}],"shared_calendar":[],
 "flights":[{"start":"2023-05-31T10:00","end":"2023-05-31T12:00","price":75},{"start":"2023-05-31T13:00","end":"2023-05-31T15:00","price":61.0}]}],
"action_log":[
 {"type":"proposal","proposals":[{"flight_id":1},{"flight_id":1}]},
 {"type":"proposal_response","player":0,"response":{"accept":true}},
 {"type":"message"},
 {"type":"proposal","proposals":[{"flight_id":0,"cost":{"total":-17}},{"flight_id":0}]},
 {"type":"proposal_response","player":1,"response":{"accept":true}},
 {"type":"proposal_response","player":0,"response":{"accept":true}}],
"result":{"score":-21,"best":-12,"worst":-28}}`

func TestARecordedGameScoresAsWorkedOutByHand(t *testing.T) {
	r, err := Parse([]byte(made))
	if err != nil {
		t.Fatal(err)
	}
	// Exact division would make the price term -15.
	if card := r.Board.Scorecard(0, Pair{0, 1}); card.Calendar != -3 || card.Price != -14 || card.Arrival != -4 || len(card.Missed) != 1 {
		t.Errorf("got %+v", card)
	}
	if !r.Agreed || r.Score != 7.0/16 || r.Measures[Regret] != 9 || r.Differences != nil {
		t.Errorf("got %+v", r)
	}
	// The first proposal's acceptance does not count for the second.
	unagreed, err := Parse([]byte(strings.Replace(made, `"player":0,"response":{"accept":true}}]`, `"player":1,"response":{"accept":true}}]`, 1)))
	if err != nil || !unagreed.Played || unagreed.Agreed || unagreed.Score != 0 || unagreed.Measures[Regret] != 16 {
		t.Errorf("got %+v, %v", unagreed, err)
	}
}

func TestALoggedScoreThatDiffersIsReported(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.jsonl")
	if err := os.WriteFile(path, []byte("\n"+strings.NewReplacer(`"score":-21`, `"score":5`, "-17", "-1").Replace(made)), 0o600); err != nil {
		t.Fatal(err)
	}
	all, err := Source.Recordings(path)
	want := []string{
		path + ":2: action_log[3].proposals[0].cost.total is logged as -1, and works out as -17",
		path + ":2: result.score is logged as 5, and works out as -21",
	}
	if err != nil || all[0].Score != 7.0/16 || !slices.Equal(all[0].Differences, want) {
		t.Errorf("got %+v, %v", all, err)
	}
}

func TestABadFileIsRefusedByItsField(t *testing.T) {
	for _, test := range [][3]string{
		{`"best":-12`, `"best":0`, "result.best is 0, but the best pair scores -12"},
		{`"worst":-28`, `"worst":-9`, "result.worst is -9"},
		{`"player_data"`, `"table"`, "player_data is missing"},
		{`"mean_price":52`, `"mean_price":0`, "player_data[0]: mean_price is 0"},
		{`"price_pref":10,`, ``, "player_data[1]: price_pref is missing"},
		{`"price":75`, `"price":"75"`, "flights.price cannot be this string"},
		{`"price":75`, `"price":7.5`, "flights[0].price is 7.5"},
		{`T09:30`, ` half past nine`, "flights[0].start is"},
		{`T09:30`, `T12:30`, "not after its start"},
		{`2023-05-31T09:30`, `1999-05-31T09:30`, "outside the game's days"},
		{`"importance":3`, `"importance":4`, "that calendar lacks"},
		{`"shared_calendar":[],`, `"shared_calendar":[],"unshared_calendar":[],`, "unshared_calendar is not"},
		{`"shared_calendar":[],`, ``, "shared_calendar is missing"},
		{`"arrival_time_pref":4`, `"arrival_time_pref":5`, "they share it"},
		{`"flight_id":1`, `"flight_id":2`, "action_log[0]: proposals[0].flight_id is 2: use 0 to 1"},
		{`"player":0`, `"player":2`, "action_log[1]: a response needs"},
	} {
		if _, err := Parse([]byte(strings.Replace(made, test[0], test[1], 1))); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("with %s: got %v, want %q", test[1], err, test[2])
		}
	}
}

func TestOnlyAStartStrictlyInsideClashes(t *testing.T) {
	for other, want := range map[Span]bool{{0, 60}: false, {120, 180}: false, {60, 90}: false, {59, 61}: true, {119, 300}: true, {0, 300}: true} {
		if event := (Span{60, 120}); event.Clashes(other) != want || other.Clashes(event) != want {
			t.Errorf("%v: want %v", other, want)
		}
	}
}

func TestDrawnBoardsHaveDialOpsDistributionAndSurviveItsFormat(t *testing.T) {
	const count = 500
	var events, private, flights, cheapest float64
	for i := range count {
		b := Draw(random.Stream(1, "test", uint64(i)))
		for _, u := range b.Users {
			events, private, flights = events+float64(len(u.Calendar())), private+float64(len(u.Private)), flights+float64(len(u.Flights))
			for at, flight := range u.Flights {
				if flight.Price == leastPrice {
					cheapest++
				}
				if u.calendarTerm(at) == 0 || at > 0 && flight.End < u.Flights[at-1].End {
					t.Fatalf("board %d: flight %d misses nothing, or is out of order", i, at)
				}
			}
		}
		if i < 20 {
			line := b.AppendLine(nil)
			if read, err := Parse(line); err != nil || read.Played || !reflect.DeepEqual(read.Board, b) || !json.Valid(line) || bytes.Count(line, []byte("\n")) != 1 {
				t.Fatalf("board %d comes back as %+v, %v", i, read, err)
			}
		}
	}
	// The people's boards have these means.
	for _, mean := range [][2]float64{{events / (2 * count), 13}, {private / (2 * count), 3.6}, {flights / (2 * count), 22.4}, {cheapest / flights, 0.21}} {
		if math.Abs(mean[0]/mean[1]-1) > 0.05 {
			t.Errorf("got %.3f, want about %v", mean[0], mean[1])
		}
	}
}

func TestSilenceLosesOnEveryHardBoard(t *testing.T) {
	for i := range 100 {
		b := DrawHard(random.Stream(1, "test", uint64(i)))
		if _, scale := b.Solve(); float64(scale.Best)-Alone.Points(b, 0, false, nil) < 10 {
			t.Errorf("board %d is easy", i)
		}
	}
}

func TestThePeoplesGamesAndTheRungsOnThem(t *testing.T) {
	all, err := Source.Recordings("../../../../shared/data/dialop/mediation.jsonl")
	if os.IsNotExist(err) {
		t.Skip("the public data is absent")
	}
	if err != nil || len(all) != 162 {
		t.Fatal(len(all), err)
	}
	// The figures come from a scorer that shares no code with this one.
	want := map[string]float64{
		"people": 0.9698, "any-pair 0": 0.596, "closest 0": 0.864, "alone 0": 0.975, "random 1": 0.976, "random 4": 0.979, "random 8": 0.985,
		"fair 1": 0.981, "fair 2": 0.983, "fair 4": 0.986, "fair 8": 0.989, "all-events 0": 0.991, "weights 0": 0.981, "trials 1": 0.981, "trials 4": 0.987,
	}
	got := map[string]float64{}
	for i, r := range all {
		if got["people"] += r.Score / 162; r.Differences != nil || !r.Agreed {
			t.Errorf("game %d: %+v", i, r.Differences)
		}
		b := r.Board.(Board)
		_, scale := b.Solve()
		for _, rung := range Rungs {
			for statements := range 9 {
				if name := fmt.Sprint(rung.Name, " ", statements); want[name] != 0 {
					got[name] += scale.Norm(rung.Points(b, statements, false, random.Stream(0, "test", uint64(i)))) / 162
				}
			}
		}
	}
	for name, figure := range want {
		if off := math.Abs(got[name] - figure); off > 0.003 || name == "people" && off > 0.00005 {
			t.Errorf("%s scores %.4f, want %v", name, got[name], figure)
		}
	}
}
