package boards_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/kernels"
)

func named(t testing.TB, name string) boards.Distribution {
	t.Helper()
	d, err := boards.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func draw(t testing.TB, d boards.Distribution, purpose boards.Purpose, seed uint64, index int) boards.Board {
	t.Helper()
	board, err := d.Draw(purpose, seed, index)
	if err != nil {
		t.Fatal(err)
	}
	return board
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if math.Abs(got-want) > tolerance {
		t.Errorf("%s is %.4f, want %.4f within %v", what, got, want, tolerance)
	}
}

// Members are trained on these bits, and results name boards by their index.
func TestGoldenBoards(t *testing.T) {
	var got []byte
	for _, name := range []string{"main", "hard", "dialop"} {
		got = draw(t, named(t, name), boards.Test, 1, 2).AppendLine(got)
	}
	if string(got) != goldenFile {
		t.Errorf("the generators have changed:\n%s", got)
	}
}

func TestEveryInputChangesTheBoard(t *testing.T) {
	main, renamed := named(t, "main"), named(t, "main")
	renamed.Name = "mine"
	distinct := map[boards.Table]bool{}
	all := []boards.Board{
		draw(t, main, boards.Test, 0, 0),
		draw(t, main, boards.Training, 0, 0),
		draw(t, main, boards.Validation, 0, 0),
		draw(t, main, boards.Test, 1, 0),
		draw(t, main, boards.Test, 0, 1),
		draw(t, renamed, boards.Test, 0, 0),
	}
	for _, board := range all {
		distinct[board.Table] = true
	}
	if len(distinct) != len(all) {
		t.Errorf("only %d of %d boards differ", len(distinct), len(all))
	}
}

func TestBuiltInSetsAreAsHardAsStated(t *testing.T) {
	for _, set := range []struct {
		name         string
		count        int
		draws, alone float64
	}{
		{"main", 3000, 7.4, 0.893},
		{"hard", 1000, 53, 0.820},
		{"dialop", 100, 2700, 0.79},
	} {
		t.Run(set.name, func(t *testing.T) {
			d := named(t, set.name)
			drawn := make([]boards.Board, set.count)
			draws, err := d.DrawMany(drawn, boards.Test, 1, 0)
			if err != nil {
				t.Fatal(err)
			}
			alone := 0.0
			for index, board := range drawn {
				better := 0.0
				for _, seen := range board.Seen {
					matching, _ := board.Known(seen).Best()
					better = max(better, board.Score(matching))
				}
				if better*d.Hardness > 1+1e-12 {
					t.Fatalf("board %d is too easy: a seat scores %v alone", index, better)
				}
				alone += better
			}
			count := float64(set.count)
			near(t, "draws per board", float64(draws)/count, set.draws, 3*set.draws/math.Sqrt(count))
			near(t, "the better seat's score alone", alone/count, set.alone, 0.01)
		})
	}
}

func TestUnfilteredDrawsFollowTheirChances(t *testing.T) {
	d := boards.Distribution{Name: "easy", FirstSees: 0.3, SecondSeesIfFirstDoes: 0.15, SecondSeesOtherwise: 0.7}
	const count = 4000
	var first, both, onlySecond, scales float64
	var values [100]float64
	for index := range count {
		board := draw(t, d, boards.Training, 3, index)
		first += float64(board.Seen[0].Len())
		both += float64((board.Seen[0] & board.Seen[1]).Len())
		onlySecond += float64((board.Seen[1] &^ board.Seen[0]).Len())
		seen := board.Seen[0] | board.Seen[1]
		for cell := range seen.All() {
			values[board.Table[cell]]++
		}
		if board.Known(seen) != board.Table {
			t.Fatalf("board %d has an unseen cell that is not 50", index)
		}
		if min(board.Scale[0], board.Scale[1]) < 1 || max(board.Scale[0], board.Scale[1]) > 10 {
			t.Fatalf("board %d has scales %v", index, board.Scale)
		}
		scales += board.Scale[0] + board.Scale[1]
	}
	near(t, "the first seat's share", first/(count*boards.Cells), 0.3, 0.005)
	near(t, "the second seat's share of the first's cells", both/first, 0.15, 0.005)
	near(t, "the second seat's share of the others", onlySecond/(count*boards.Cells-first), 0.7, 0.005)
	near(t, "the mean scale", scales/(2*count), 5.5, 0.1)
	for _, times := range values {
		near(t, "a value's share", times/(first+onlySecond), 0.01, 0.001)
	}
}

func TestChancesOfZeroAndOneAreExact(t *testing.T) {
	board := draw(t, boards.Distribution{Name: "one-sided", FirstSees: 1}, boards.Test, 0, 0)
	if board.Seen[0].Len() != boards.Cells || board.Seen[1] != 0 {
		t.Errorf("the seats see %x", board.Seen)
	}
}

func TestBadDistributionsAreRefused(t *testing.T) {
	for want, d := range map[string]boards.Distribution{
		"needs a name":                     {},
		"first_sees is 1.5":                {Name: "x", FirstSees: 1.5},
		"second_sees_otherwise is -0.1":    {Name: "x", SecondSeesOtherwise: -0.1},
		"second_sees_if_first_does is NaN": {Name: "x", SecondSeesIfFirstDoes: math.NaN()},
		"hardness is +Inf":                 {Name: "x", Hardness: math.Inf(1)},
	} {
		if _, err := d.Draw(boards.Test, 0, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
}

func TestHardnessThatCannotBeMetIsAnError(t *testing.T) {
	if kernels.Path() != "avx2" && kernels.Path() != "avx512" {
		t.Skip("a million draws take seconds without the vector solver")
	}
	d := named(t, "main")
	d.Hardness = 3
	if _, err := d.Draw(boards.Test, 0, 0); err == nil || !strings.Contains(err.Error(), "lower the hardness") {
		t.Errorf("got error %v", err)
	}
}

func TestDrawingTogetherEqualsDrawingApart(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, _ := boards.Named(rapid.SampledFrom([]string{"main", "hard"}).Draw(t, "set"))
		seed, first := rapid.Uint64().Draw(t, "seed"), rapid.IntRange(0, 1<<30).Draw(t, "first")
		together := make([]boards.Board, rapid.IntRange(0, 20).Draw(t, "count"))
		unexplained, err := d.DrawMany(together, boards.Training, seed, first)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range together {
			var apart [1]boards.Board
			draws, err := d.DrawMany(apart[:], boards.Training, seed, first+i)
			if err != nil || got != apart[0] {
				t.Fatalf("board %d differs, with error %v", i, err)
			}
			unexplained -= draws
		}
		if unexplained != 0 {
			t.Fatalf("the counts of draws differ by %d", unexplained)
		}
	})
}

func BenchmarkDraw(b *testing.B) {
	for _, name := range []string{"main", "hard", "dialop"} {
		for _, batch := range []int{1, 32} {
			b.Run(fmt.Sprintf("%s/%d", name, batch), func(b *testing.B) {
				d, into, draws := named(b, name), make([]boards.Board, batch), 0
				for first := 0; b.Loop(); first += batch {
					took, err := d.DrawMany(into, boards.Training, 0, first)
					if err != nil {
						b.Fatal(err)
					}
					draws += took
				}
				b.ReportMetric(float64(draws)/b.Elapsed().Seconds(), "draws/s")
			})
		}
	}
}
