package bench_test

import (
	"testing"
	"time"

	"github.com/frugal/frugal/internal/jobs/bench"
)

// BenchmarkRow makes each row available to the profiler. Its cores are set with -cpu.
func BenchmarkRow(b *testing.B) {
	for _, row := range bench.Rows() {
		b.Run(row.Name, func(b *testing.B) {
			for b.Loop() {
				figure, err := row.Measure(b.Context(), bench.Options{Time: 2 * time.Second})
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(figure, "figure")
			}
		})
	}
}
