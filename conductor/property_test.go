package conductor_test

import (
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

func TestAnyGameKeepsItsBooksAndReplays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, board := drawRules(t), drawBoard(t)
		game := newGame(t, r, board, rapid.IntRange(0, 1).Draw(t, "opener"))
		var observations []conductor.Observation
		for !over(game) {
			seen := game.Observe()
			record := drawRecord(t, seen)
			game.Apply(conductor.Reply{Text: record.String(), Probabilities: rapid.SliceOfN(rapid.Float32Range(0, 1), 0, 2).Draw(t, "chances")})
			if call := game.Episode().Calls[len(observations)]; call.Legal() != (seen.Check(record) == nil) {
				t.Fatalf("Check says %v, and the game %q", seen.Check(record), call.Reason)
			}
			observations = append(observations, seen)
		}

		episode := game.Episode()
		if most := 2 * (r.Budget + r.QuestionAllowance); episode.Cost().Bytes > most {
			t.Fatalf("%d bytes were paid out of %d", episode.Cost().Bytes, most)
		}
		if episode.Matching != nil && episode.Score != board.Score(*episode.Matching) {
			t.Fatalf("%v is scored %v", episode.Matching, episode.Score)
		}

		format := store.Format{Name: "episode", Version: 1}
		data, err := store.Encode(format, episode)
		if err != nil {
			t.Fatal(err)
		}
		var stored conductor.Episode
		if err := store.Decode(data, format, &stored); err != nil {
			t.Fatal(err)
		}
		if err := verify(stored, board); err != nil {
			t.Fatal(err)
		}
		var again []conductor.Observation
		replayed, err := conductor.Replay(stored, board, func(seen conductor.Observation, _ conductor.Call) { again = append(again, seen) })
		if err != nil || !reflect.DeepEqual(replayed, episode) || !reflect.DeepEqual(again, observations) {
			t.Fatalf("the replay differs: %v", err)
		}
	})
}

// verify replays an episode as 'frugal verify' does.
func verify(e conductor.Episode, board boards.Board) error {
	return game.New(conductor.Assignment{}).Replay(game.Match[any, any]{Board: board, Rules: e.Rules, Opener: e.Opener, Seed: e.Seed}, e, nil)
}

func TestVerifyNoticesAnEdit(t *testing.T) {
	for name, test := range map[string]struct {
		edit func(*conductor.Episode)
		want string
	}{
		"score":        {func(e *conductor.Episode) { e.Score = 0.5 }, "score is reported"},
		"matching":     {func(e *conductor.Episode) { e.Matching = nil }, "matching"},
		"text":         {func(e *conductor.Episode) { e.Calls[0].Text = best }, "calls[0]"},
		"heard":        {func(e *conductor.Episode) { e.Calls[1].Heard.Statements[0].Shown++ }, "calls[1].heard"},
		"dropped call": {func(e *conductor.Episode) { e.Calls = e.Calls[:5] }, "not over"},
		"extra call":   {func(e *conductor.Episode) { e.Calls = append(e.Calls, e.Calls[0]) }, "over after 6 of"},
		"rules":        {func(e *conductor.Episode) { e.Rules.Turns = 0 }, "turns is 0"},
	} {
		episode := play(t, arm("T-dialogue"), conversation...).Episode()
		test.edit(&episode)
		if err := verify(episode, smallBoard()); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", name, err, test.want)
		}
	}
}

// Seat 1's cells, scale and unproposed candidates differ between two games in
// which it says the same.
func TestAnObservationIgnoresThePartnersPrivateState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, board, other := drawRules(t), drawBoard(t), drawBoard(t)
		r.Pooled = false
		other.Seen[0], other.Scale[0] = board.Seen[0], board.Scale[0]
		for cell := range board.Seen[0].All() {
			other.Table[cell] = board.Table[cell]
		}
		opener := rapid.IntRange(0, 1).Draw(t, "opener")
		a, b := newGame(t, r, board, opener), newGame(t, r, other, opener)
		for seat, over := a.Turn(); !over; seat, over = a.Turn() {
			record := drawRecord(t, a.Observe())
			twin := record
			if seat == 1 {
				record.Statements, record.Questions = nil, nil
				if twin = record; !record.Move.Proposes() {
					twin.Candidate = drawMatching(t)
				}
			} else if !reflect.DeepEqual(a.Observe(), b.Observe()) {
				t.Fatalf("seat 0 sees\n%+v\nagainst\n%+v", a.Observe(), b.Observe())
			}
			a.Apply(conductor.Reply{Text: record.String()})
			b.Apply(conductor.Reply{Text: twin.String()})
		}
	})
}

// A deaf call must see what it would in a dialogue with a mute partner, whatever
// the partner and its own hearing calls wrote.
func TestADeafCallHearsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		board := drawBoard(t)
		drip, quiet := arm("T-drip"), arm("T-dialogue")
		drip.Budget, quiet.Budget = conductor.Unlimited, conductor.Unlimited // the budget left is shared by design
		opener := rapid.IntRange(0, 1).Draw(t, "opener")
		game, alone := newGame(t, drip, board, opener), newGame(t, quiet, board, opener)
		for seat, over := game.Turn(); !over; seat, over = game.Turn() {
			seen := game.Observe()
			speech := drawRecord(t, seen)
			speech.Move = conductor.None
			reply := conductor.Reply{Text: speech.String()}
			game.Apply(reply)
			game.Apply(conductor.Reply{Text: drawRecord(t, game.Observe()).String()})
			if seat == 1 {
				alone.Apply(conductor.Reply{Text: diagonal})
				continue
			}
			want := alone.Observe()
			want.Allowed.Proposals, want.Allowed.FreeProposal = false, false
			if !reflect.DeepEqual(seen, want) {
				t.Fatalf("the deaf call sees\n%+v\nwant\n%+v", seen, want)
			}
			alone.Apply(reply)
		}
	})
}

func TestCorruptionMovesEveryCellTheSameWayInBothDirections(t *testing.T) {
	proposals := map[boards.Matching]bool{}
	for seed := range uint64(50) {
		game, err := conductor.New(arm("T-corrupt"), smallBoard(), 0, seed)
		if err != nil {
			t.Fatal(err)
		}
		game.Apply(conductor.Reply{Text: best + " propose r2p3=140"})
		first := game.Observe()
		game.Apply(conductor.Reply{Text: best + " reject r2p3?"})
		there, back := first.Transcript[0].Statements[0], game.Observe().Transcript[1].Questions[0]
		if there.Cell.Reviewer() == 2 || there.Cell.Paper() == 3 || there.Shown != 140 || back.Cell != there.Cell {
			t.Fatalf("r2p3 is heard as %v and as %v", there, back)
		}
		if !first.Pending.Valid() || !first.Pending.Cells().Has(there.Cell) {
			t.Fatalf("the proposal %v should hold %v", first.Pending, there.Cell)
		}
		proposals[*first.Pending] = true
	}
	if len(proposals) < 45 {
		t.Errorf("50 seeds gave only %d different proposals", len(proposals))
	}
}

func TestCorruptionLooksLikeAPartnerWhoSaidSomethingElse(t *testing.T) {
	corrupt := play(t, arm("T-corrupt"), best+" propose r5p5?").Observe()
	heard := corrupt.Transcript[0]
	honest := play(t, arm("T-dialogue"), heard.Proposal.String()+" propose "+heard.Questions[0].String()).Observe()
	if !reflect.DeepEqual(corrupt, honest) {
		t.Errorf("got\n%+v\nwant\n%+v", corrupt, honest)
	}
}

func TestNothingHandedOutSharesMemoryWithTheGame(t *testing.T) {
	r := arm("T-dialogue")
	r.Pooled = true
	game, untouched := play(t, r, conversation[:3]...), play(t, r, conversation[:3]...)
	seen, episode := game.Observe(), game.Episode()
	clear(seen.Pending[:])
	for _, message := range seen.Transcript {
		clear(message.Statements)
		clear(message.Questions)
	}
	for _, record := range seen.Records {
		clear(record.Statements)
		clear(record.Questions)
	}
	for _, call := range episode.Calls {
		clear(call.Record.Statements)
		clear(call.Heard.Questions)
	}
	clear(episode.Calls)
	if !reflect.DeepEqual(game.Observe(), untouched.Observe()) || !reflect.DeepEqual(game.Episode(), untouched.Episode()) {
		t.Error("writing to an observation or an episode changed the game")
	}
}

func FuzzParseRecord(f *testing.F) {
	for _, script := range scripts {
		f.Add(script[0])
	}
	f.Add("r7p0 r2p3 r0p1 r5p6 r1p2 r6p7 r4p5 r3p4\treject and propose r0p0? r0p1=180 r0p1=180?")
	f.Add(diagonal + " reject and r0p0=? \xff")
	f.Fuzz(func(t *testing.T, text string) {
		record, err := conductor.ParseRecord(text)
		if err != nil {
			if reason := err.Error(); len(reason) > 400 || strings.Contains(reason, "\n") {
				t.Fatalf("the reason is not one short line: %q", reason)
			}
			return
		}
		again, err := conductor.ParseRecord(record.String())
		if err != nil || !record.Candidate.Valid() || !reflect.DeepEqual(again, record) {
			t.Fatalf("%q parses as %v, and that as %v (%v)", text, record, again, err)
		}
	})
}

func BenchmarkCall(b *testing.B) {
	r, board := arm("T-dialogue"), smallBoard()
	b.ReportAllocs()
	for b.Loop() {
		game := newGame(b, r, board, 0)
		for _, text := range conversation {
			game.Observe()
			game.Apply(conductor.Reply{Text: text})
		}
		game.Episode()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(conversation)), "ns/call")
}

func BenchmarkCheck(b *testing.B) {
	seen := play(b, arm("T-dialogue")).Observe()
	record, err := conductor.ParseRecord(conversation[0])
	b.ReportAllocs()
	for b.Loop() && err == nil {
		err = seen.Check(record)
	}
	if err != nil {
		b.Fatal(err)
	}
}
