package assign

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/frugal/frugal/internal/random"
)

// anyTable draws from ranges narrow enough to make ties, and up to the limit of a byte.
var anyTable = rapid.Custom(func(t *rapid.T) (table [cells]uint8) {
	span := rapid.SampledFrom([][2]uint{{0, 1}, {0, 2}, {49, 3}, {0, 100}, {0, 256}, {254, 2}, {255, 1}}).Draw(t, "span")
	stream := random.Stream(rapid.Uint64().Draw(t, "seed"), "table")
	for cell := range table {
		table[cell] = uint8(span[0] + stream.UintN(span[1]))
	}
	return table
})

// eachMatching visits the matchings of the unused rows and columns in lexicographic order.
func eachMatching(table *[cells]uint8, usedRows, usedColumns uint8, visit func(Solution)) {
	var extend func(partial Solution, row int, used uint8)
	extend = func(partial Solution, row int, used uint8) {
		switch {
		case row == size:
			visit(partial)
		case usedRows>>row&1 == 1:
			extend(partial, row+1, used)
		default:
			for column := range uint8(size) {
				if used>>column&1 == 0 {
					next := partial
					next.Matching[row] = column
					next.Sum += int(table[size*row:][:size][column])
					extend(next, row+1, used|1<<column)
				}
			}
		}
	}
	extend(Solution{}, 0, usedColumns)
}

func TestSolveEqualsBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := anyTable.Draw(t, "table")
		want := Solution{Sum: -1}
		eachMatching(&table, 0, 0, func(s Solution) {
			if s.Sum > want.Sum {
				want = s
			}
		})
		if matching, sum := Solve(&table); (Solution{matching, sum}) != want {
			t.Fatalf("Solve gives %v and %d, want %v", matching, sum, want)
		}
		if matching, sum := solvePortable(&table); (Solution{matching, sum}) != want {
			t.Fatalf("the portable path gives %v and %d, want %v", matching, sum, want)
		}
	})
}

func TestSolveManyEqualsPortableOnRaggedSizes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(0, 3*Lanes+1).Draw(t, "count")
		tables := rapid.SliceOfN(anyTable, count, count).Draw(t, "tables")
		fence := Solution{Sum: -1}
		got, want := append(make([]Solution, count), fence), append(make([]Solution, count), fence)
		SolveMany(got, tables)
		solveEach(want, tables)
		for i := range want {
			if got[i] != want[i] {
				t.Fatalf("solution %d is %v, want %v", i, got[i], want[i])
			}
		}
	})
}

func TestRegretsEqualBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := anyTable.Draw(t, "table")
		lines := rapid.Permutation([]int{0, 1, 2, 3, 4, 5, 6, 7})
		rows, columns := lines.Draw(t, "rows"), lines.Draw(t, "columns")
		var usedRows, usedColumns uint8
		for i := range rapid.IntRange(0, size).Draw(t, "used") {
			usedRows, usedColumns = usedRows|1<<rows[i], usedColumns|1<<columns[i]
		}

		best, through := 0, map[int]int{}
		eachMatching(&table, usedRows, usedColumns, func(s Solution) {
			best = max(best, s.Sum)
			for row, column := range s.Matching {
				if cell := size*row + int(column); usedRows>>row&1 == 0 {
					through[cell] = max(through[cell], s.Sum)
				}
			}
		})
		for cell, got := range Regrets(&table, usedRows, usedColumns) {
			want := -1
			if sum, open := through[cell]; open {
				want = best - sum
			}
			if int(got) != want {
				t.Fatalf("cell %d has regret %d, want %d", cell, got, want)
			}
		}
	})
}

func TestNothingAllocates(t *testing.T) {
	tables, solutions := make([][cells]uint8, Lanes+1), make([]Solution, Lanes+1)
	allocations := testing.AllocsPerRun(10, func() {
		Solve(&tables[0])
		SolveMany(solutions, tables)
		Regrets(&tables[0], 0, 0)
	})
	if allocations != 0 {
		t.Errorf("%v allocations a run", allocations)
	}
}

func BenchmarkSolver(b *testing.B) {
	tables := make([][cells]uint8, 1024)
	for i := range tables {
		tables[i] = anyTable.Example(i)
	}
	b.Run("one", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			Solve(&tables[i%len(tables)])
		}
	})
	b.Run("many", func(b *testing.B) {
		solutions := make([]Solution, len(tables))
		for b.Loop() {
			SolveMany(solutions, tables)
		}
		b.ReportMetric(float64(b.N*len(tables))/b.Elapsed().Seconds(), "solves/s")
	})
	b.Run("regrets of eight steps", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			for step := range size {
				Regrets(&tables[i%len(tables)], 1<<step-1, 1<<step-1)
			}
		}
	})
}
