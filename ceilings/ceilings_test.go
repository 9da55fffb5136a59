package ceilings_test

import (
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
)

var usual = []int{1, 4, 8}

func mainSet(t testing.TB, count int) boards.Set {
	t.Helper()
	distribution, err := boards.Named("main")
	if err != nil {
		t.Fatal(err)
	}
	return boards.Drawn(distribution, boards.Test, 1, count)
}

func at(t testing.TB, set boards.Set, index int) boards.Board {
	t.Helper()
	board, err := set.At(index)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func means(t *testing.T, set boards.Set) []ceilings.Scores {
	t.Helper()
	var tally ceilings.Tally
	for index := range set.Len() {
		tally.Add(ceilings.FirstTies.Measure(at(t, set, index), usual, 0, index))
	}
	return tally.Means()
}

func expect(t *testing.T, got []ceilings.Scores, tolerance float64, table map[ceilings.Rung][3]float64) {
	t.Helper()
	for rung, row := range table {
		for i, want := range row {
			if math.Abs(got[i][rung]-want) > tolerance {
				t.Errorf("%v after %d is %.7f, want %v", rung, usual[i], got[i][rung], want)
			}
		}
	}
}

func TestHumanBoards(t *testing.T) {
	set, err := boards.Load("../../shared/data/dialop/optimization.jsonl")
	if os.IsNotExist(err) {
		t.Skip("DialOp's games are not in ../shared/data")
	}
	if err != nil {
		t.Fatal(err)
	}
	got := means(t, set)
	expect(t, got, 0.5e-6, map[ceilings.Rung][3]float64{
		ceilings.Alone:      {.813253, .813253, .813253},
		ceilings.Tell:       {.895130, .966805, .983987},
		ceilings.Ask:        {.842270, .897809, .922896},
		ceilings.Fair:       {.907325, .973014, .988876},
		ceilings.Omniscient: {.938883, .988885, .993316},
		ceilings.TellBlind:  {.888500, .956689, .979926},
	})
	expect(t, got, 0.003, map[ceilings.Rung][3]float64{
		ceilings.Random:      {.839, .893, .941},
		ceilings.RandomBlind: {.830, .871, .910},
	})
}

func TestMainBoards(t *testing.T) {
	expect(t, means(t, mainSet(t, 600)), 0.005, map[ceilings.Rung][3]float64{
		ceilings.Alone:       {.871, .871, .871},
		ceilings.Random:      {.886, .921, .955},
		ceilings.Tell:        {.921, .975, .987},
		ceilings.Ask:         {.890, .920, .935},
		ceilings.Fair:        {.931, .980, .991},
		ceilings.Omniscient:  {.961, .991, .995},
		ceilings.RandomBlind: {.880, .904, .929},
		ceilings.TellBlind:   {.908, .961, .983},
	})
}

func TestRungsRunFromAloneToPerfect(t *testing.T) {
	set := mainSet(t, 20)
	for index := range set.Len() {
		scores := ceilings.Measure(at(t, set, index), []int{0, math.MaxInt}, 0, index)
		for rung := ceilings.Random; rung < ceilings.Rungs; rung++ {
			if scores[0][rung] != scores[0][ceilings.Alone] || scores[1][rung] != 1 {
				t.Errorf("board %d: %v runs from %v to %v", index, rung, scores[0][rung], scores[1][rung])
			}
		}
	}
}

func TestAFigureIgnoresTheOtherCountsButNotTheSeed(t *testing.T) {
	board := at(t, mainSet(t, 1), 0)
	four := ceilings.FirstTies.Measure(board, []int{4}, 1, 0)[0]
	if among := ceilings.FirstTies.Measure(board, []int{8, 4, 1, 4}, 1, 0); among[1] != four || among[3] != four {
		t.Errorf("alone the figures are %v, among others %v", four, among)
	}
	other := ceilings.FirstTies.Measure(board, []int{4}, 2, 0)[0]
	for rung := range ceilings.Rungs {
		seeded := rung == ceilings.Random || rung == ceilings.RandomBlind
		if (other[rung] != four[rung]) != seeded {
			t.Errorf("%v is %v with one seed and %v with another", rung, four[rung], other[rung])
		}
	}
}

func TestRungsIgnoreHowReviewersAndPapersAreNumbered(t *testing.T) {
	set, stream := mainSet(t, 2000), rand.New(rand.NewPCG(1, 2))
	var drawn, relabelled ceilings.Tally
	for index := range set.Len() {
		drawn.Add(ceilings.Measure(at(t, set, index), usual[:1], 0, index))
		relabelled.Add(ceilings.Measure(boards.Relabel(stream).Board(at(t, set, index)), usual[:1], 0, index))
	}
	for rung := range ceilings.Rungs {
		if a, b := drawn.Means()[0][rung], relabelled.Means()[0][rung]; math.Abs(a-b) > 0.003 {
			t.Errorf("%v is %.4f as drawn, and %.4f relabelled", rung, a, b)
		}
	}
}

func TestThereIsNoEfficiencyWhereTheRungsMeet(t *testing.T) {
	if value, ok := (ceilings.Scores{ceilings.Random: 0.997, ceilings.Fair: 0.999}).Efficiency(0.96); ok {
		t.Errorf("got %v", value)
	}
}

func TestMeansDoNotDependOnOrderOrShares(t *testing.T) {
	set := mainSet(t, 50)
	var shares [7]ceilings.Tally // the last stays empty
	for index := set.Len() - 1; index >= 0; index-- {
		shares[index%6].Add(ceilings.FirstTies.Measure(at(t, set, index), usual, 0, index))
	}
	var merged ceilings.Tally
	for _, share := range shares {
		merged.Merge(share)
	}
	if want := means(t, set); merged.Len() != set.Len() || !slices.Equal(merged.Means(), want) {
		t.Errorf("%d boards give %v, want %v", merged.Len(), merged.Means(), want)
	}
}

func TestEfficiency(t *testing.T) {
	if got, ok := (ceilings.Scores{ceilings.Random: 0.5, ceilings.Fair: 1}).Efficiency(0.875); !ok || got != 0.75 {
		t.Errorf("got %v, %v", got, ok)
	}
	if got, ok := (ceilings.Scores{ceilings.Random: 1, ceilings.Fair: 1}).Efficiency(0.875); ok {
		t.Errorf("with no room between the rungs, got %v", got)
	}
}

func BenchmarkMeasure(b *testing.B) {
	set := mainSet(b, math.MaxInt)
	for index := 0; b.Loop(); index++ {
		ceilings.Measure(at(b, set, index), usual, 0, index)
	}
}
