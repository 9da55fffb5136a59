package crossplay

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func setUp(t *testing.T, sources ...string) (Recipe, *players.Roster) {
	t.Helper()
	distribution, err := boards.Named("main")
	check(t, err)
	entrants, err := players.Enter(assignment.Game, sources, "", nil)
	check(t, err)
	arm := evaluation.Arm{Name: game.Treatment, Rules: conductor.DefaultRules()}
	return Recipe{assignment.Game, boards.Drawn(distribution, boards.Test, 1, 8), arm, 1, 0}, entrants
}

func play(t *testing.T, dir string, recipe Recipe, entrants *players.Roster) Table {
	t.Helper()
	table, err := Run(t.Context(), dir, recipe, entrants, evaluation.Options{Workers: 1})
	check(t, err)
	return table
}

// watched calls a function before each of an agent's calls.
type watched struct {
	agents.Agent
	before func()
}

func (w watched) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	w.before()
	return w.Agent.Act(ctx, seen, random)
}

func TestEachPairIsTheEvaluationOfItsSeats(t *testing.T) {
	recipe, entrants := setUp(t, "scripted:exact", "scripted:random")
	table := play(t, t.TempDir(), recipe, entrants)
	own := [2]float64{table.Pairs[0][0].Score, table.Pairs[1][1].Score}
	for a, row := range table.Pairs {
		for b, pair := range row {
			alone, err := evaluation.Run(t.Context(), t.TempDir(), recipe.pair(game.Seat{}, game.Seat{}),
				evaluation.Team{entrants.Entrants[a].Player, entrants.Entrants[b].Player}, evaluation.Options{})
			check(t, err)
			if pair.Digest != alone.Digest {
				t.Errorf("%d with %d has digest %s, and %s when evaluated alone", a, b, pair.Digest, alone.Digest)
			}
			gap := pair.Score - min(own[a], own[b])
			if math.Abs(pair.Gap.Mean-gap) > 1e-9 || math.Abs(pair.GapToWeaker.Mean-gap) > 1e-9 {
				t.Errorf("%d with %d has gaps %v and %v, want %v", a, b, pair.Gap.Mean, pair.GapToWeaker.Mean, gap)
			}
		}
	}
}

func TestAnInterruptedTableResumesAndThenCallsNobody(t *testing.T) {
	recipe, entrants := setUp(t, "scripted:exact", "scripted:random")
	want := play(t, t.TempDir(), recipe, entrants)

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var calls atomic.Int64
	entrants.Entrants[1].Player = watched{entrants.Entrants[1].Player.(agents.Agent), func() {
		if calls.Add(1) == 10 {
			stop()
		}
	}}
	dir := t.TempDir()
	if _, err := Run(ctx, dir, recipe, entrants, evaluation.Options{Workers: 1}); !errors.Is(err, context.Canceled) {
		t.Fatalf("an interrupted run returned %v", err)
	}
	if _, err := Verify(dir); !errors.Is(err, evaluation.ErrUnfinished) {
		t.Errorf("verifying it returned %v", err)
	}
	if got := play(t, dir, recipe, entrants); !reflect.DeepEqual(got, want) {
		t.Errorf("resumed:\n%+v\nunbroken:\n%+v", got, want)
	}
	calls.Store(0)
	if play(t, dir, recipe, entrants); calls.Load() != 0 {
		t.Errorf("a finished table made %d calls", calls.Load())
	}
}

func TestVerifyRefusesAnAlteredTable(t *testing.T) {
	recipe, entrants := setUp(t, "scripted:exact", "scripted:random")
	dir := t.TempDir()
	for want, alter := range map[string]func(*Table){
		"score":                    func(table *Table) { table.Pairs[0][1].Score += 0.01 },
		"is not the pair":          func(table *Table) { table.Pairs[0][1] = table.Pairs[0][0] },
		"lacks a row and a column": func(table *Table) { table.Pairs[1] = table.Pairs[1][:1] },
	} {
		table := play(t, dir, recipe, entrants)
		if folders, err := Verify(dir); err != nil || len(folders) != 4 {
			t.Fatalf("a sound table gave %v, %v", folders, err)
		}
		alter(&table)
		check(t, store.WriteFile(filepath.Join(dir, tableFile), tableFormat, table))
		if _, err := Verify(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func (w watched) Identity() string { return game.SeatOf(w.Agent).Identity }

func TestTheColumnsPlayerHasEverySeatButTheFirst(t *testing.T) {
	var sources []string
	for _, seat := range (Recipe{Game: &game.Any{Seats: 3}}).pair(game.Seat{Source: "row"}, game.Seat{Source: "column"}).Players {
		sources = append(sources, seat.Source)
	}
	if got := strings.Join(sources, " "); got != "row column column" {
		t.Errorf("the seats hold %s", got)
	}
}
