package env_test

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/env"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func settings(count int) env.Settings {
	g := assignment.Game
	return env.Settings{Game: g, Rules: g.Rules, Count: count, Boards: func(seed uint64) (game.Boards, error) {
		return g.Boards.Draw("main", game.Test, seed, 1<<30)
	}}
}

func reset(s env.Settings, seed uint64) *env.Batch {
	b := must(env.New(s))
	check(b.Reset(context.Background(), seed, 0))
	return b
}

func Example() {
	b := reset(settings(2), 0)
	for !b.Ended[0] {
		check(b.Step(context.Background(), must(b.SampleActions())))
	}
	fmt.Printf("%.3f, and on to board %d\n", b.Rewards[0], b.Boards[0])
	// Output: 0.514, and on to board 2
}

// scores plays a batch of one by a policy of text, on the first boards.
func scores(b *env.Batch, count int, policy func() string) (all []float64) {
	for len(all) < count {
		if check(b.Reply(context.Background(), []string{policy()})); b.Ended[0] {
			all = append(all, b.Rewards[0])
		}
	}
	return all
}

func TestAnEpisodeBesideAPartnerScoresAsInAnEvaluation(t *testing.T) {
	const boards, seed, record = 6, 7, "76543210 accept"
	s := settings(1)
	s.Partner, s.Seat = s.Game.Scripts["exact"], 1
	got := scores(reset(s, seed), boards, func() string { return "<think>hm</think>" + record })

	var want []float64
	team := evaluation.Team{s.Partner, game.Script("fixed", func(any, *rand.Rand) string { return record })}
	set := must(s.Game.Boards.Draw("main", game.Test, seed, boards))
	check(evaluation.OnBoards(s.Game, team, set, s.Rules, seed).Play(t.Context(), evaluation.Options{}, func(_ int, e evaluation.Entry) error {
		want = append(want, e.Score())
		return nil
	}))
	if !slices.Equal(got, want) || slices.Max(want) == 0 {
		t.Errorf("the rewards are %v, and the scores %v", got, want)
	}
}

func TestBytesThatHaveACostComeOffTheReward(t *testing.T) {
	reward := func(byteCost float64) float64 {
		s := settings(1)
		s.Rules = must(s.Game.Change(s.Rules, map[string]any{"byte_cost": byteCost}))
		b := reset(s, 0)
		for _, record := range []string{"01234567 propose", "76543210 reject and propose", "76543210 accept"} {
			check(b.Reply(t.Context(), []string{record}))
		}
		return b.Rewards[0]
	}
	// The second proposal takes 8 bytes.
	if free, charged := reward(0), reward(1.0/64); free == 0 || charged != free-0.125 {
		t.Errorf("the reward is %v when bytes are free, and %v when they are not", free, charged)
	}
}

func TestNoResultDependsOnTheWorkers(t *testing.T) {
	one, three := settings(7), settings(7)
	one.Workers, three.Workers = 1, 3
	a, b := reset(one, 1), reset(three, 1)
	for range 300 {
		check(a.Step(t.Context(), must(a.SampleActions())))
		check(b.Step(t.Context(), must(b.SampleActions())))
		if !slices.Equal(a.Observations, b.Observations) || !slices.Equal(a.Rewards, b.Rewards) || slices.Contains(a.Legal, false) {
			t.Fatal("the batches differ, or a sampled action was illegal")
		}
	}
	for i, board := range a.Boards {
		if board < 7 || int(board)%7 != i {
			t.Errorf("environment %d has come to board %d", i, board)
		}
	}
}

func TestALearnerThatWouldHaveNoTurnOpens(t *testing.T) {
	s := settings(2)
	s.Rules, s.Partner = must(s.Game.Arms(s.Rules, "S-local"))[0].Rules, s.Game.Scripts["exact"]
	if b := reset(s, 0); !slices.Equal(b.Seats, []int32{0, 0}) || !slices.Equal(b.Boards, []int64{0, 1}) {
		t.Errorf("the seats are %v on boards %v", b.Seats, b.Boards)
	}
}

func TestAForbiddenActionLosesTheTurnAndAnUnknownOneNothing(t *testing.T) {
	b := reset(settings(2), 0)
	before := slices.Clone(b.Observations)
	if err := b.Step(t.Context(), []int32{0, 141}); err == nil || !slices.Equal(b.Observations, before) {
		t.Errorf("action 141 gave the error %v, or moved the batch", err)
	}
	check(b.Step(t.Context(), []int32{0, 140}))
	if !slices.Equal(b.Legal, []bool{true, false}) || !slices.Equal(b.Seats, []int32{0, 0}) {
		t.Errorf("legal is %v, and the seats %v", b.Legal, b.Seats)
	}
}

// framed makes a message of each request, whose first byte is its kind.
func framed(requests ...string) *bytes.Buffer {
	var messages bytes.Buffer
	for _, request := range requests {
		messages.Write(binary.LittleEndian.AppendUint32([]byte{request[0]}, uint32(len(request)-1)))
		messages.WriteString(request[1:])
	}
	return &messages
}

func TestARequestThatIsCutShortIsAnError(t *testing.T) {
	whole := framed("R{}").Bytes()
	for length := 1; length < len(whole); length++ {
		if err := env.Serve(t.Context(), must(env.New(settings(1))), bytes.NewReader(whole[:length]), io.Discard); err == nil {
			t.Errorf("%d bytes of %d were taken for the end of the requests", length, len(whole))
		}
	}
}

func TestABadRequestGetsAnErrorAndTheNextAnAnswer(t *testing.T) {
	var answers bytes.Buffer
	requests := framed("S\x00\x00\x00\x00", "?", "R{", `R{"first":-1}`, "R{}", "Sabc", "S", `T["a","b"]`, "T7", "D", "s", "t", `T[""]`)
	check(env.Serve(t.Context(), must(env.New(settings(1))), requests, &answers))
	var kinds strings.Builder
	for answers.Len() > 0 {
		header := answers.Next(5)
		kinds.WriteByte(header[0])
		answers.Next(int(binary.LittleEndian.Uint32(header[1:])))
	}
	if want := "HEEEEBEEEEDstB"; kinds.String() != want {
		t.Errorf("the answers are of kinds %s, not %s", &kinds, want)
	}
}

func FuzzServe(f *testing.F) {
	f.Add(framed("R{}", "s", "S\x00\x00\x00\x00", `T["01234567"]`, "D", `R{"seed":1,"first":9}`).Bytes())
	f.Fuzz(func(t *testing.T, requests []byte) {
		s := settings(1)
		s.Workers = 1
		if err := env.Serve(t.Context(), must(env.New(s)), bytes.NewReader(requests), io.Discard); err != nil && !strings.Contains(err.Error(), "cannot be read") {
			t.Error(err)
		}
	})
}

func BenchmarkStep(b *testing.B) {
	s := settings(1024)
	s.Workers = 1
	batch := reset(s, 0)
	for b.Loop() {
		check(batch.Step(b.Context(), must(batch.SampleActions())))
	}
}
