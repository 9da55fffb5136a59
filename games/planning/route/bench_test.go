//go:build unix

package route_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/frugal/frugal/games/planning/route"
	"github.com/frugal/frugal/games/planning/trip"
)

// processorTime does not count the time for which other programs had the core.
func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkSolve finds the best and the worst of a board, from its sites' places on.
func BenchmarkSolve(b *testing.B) {
	boards := make([]trip.Board, 256)
	for index := range boards {
		boards[index] = draw(index)
	}
	start := processorTime(b)
	for i := 0; b.Loop(); i++ {
		route.Solve(boards[i%len(boards)])
	}
	b.ReportMetric(float64(b.N)/(processorTime(b)-start).Seconds(), "boards/cpu-s")
}
