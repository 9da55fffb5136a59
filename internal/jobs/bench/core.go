package bench

import (
	"context"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/kernels"
	"github.com/frugal/frugal/kernels/assign"
)

// ternary times a layer's product, from float inputs to float outputs.
func ternary(rows int) func(context.Context, Options) (float64, error) {
	const inputs, outputs = 256, 448
	const repeats = 100 // so that reading the clock does not count
	return func(ctx context.Context, o Options) (float64, error) {
		x, weights, y := kernels.NewMatrix(rows, inputs), kernels.NewMatrix(outputs, inputs), kernels.NewMatrix(rows, outputs)
		kernels.Normal(x.Data, 1, 0)
		kernels.Normal(weights.Data, 2, 0)
		var packed kernels.Ternary
		var quantized kernels.Quantized
		var tables kernels.Tables
		packed.Pack(kernels.Matrix{}, weights)
		return perSecond(ctx, o, float64(repeats*rows*inputs*outputs)/1e9, func() error {
			for range repeats {
				quantized.Set(x)
				kernels.TernaryMul(y, &quantized, &packed, &tables)
			}
			return nil
		})
	}
}

// solves times the peer's number of tables, from plain tables to matchings.
func solves(ctx context.Context, o Options) (float64, error) {
	const count = 200_000
	tables, solutions := make([][boards.Cells]uint8, count), make([]assign.Solution, count)
	r := random.Stream(0, "tables")
	for i := range tables {
		for cell := range tables[i] {
			tables[i][cell] = uint8(r.IntN(100))
		}
	}
	return perSecond(ctx, o, count, func() error {
		assign.SolveMany(solutions, tables)
		return nil
	})
}

// draws times the drawing and filtering of main boards. A draw that is made
// beyond a board's kept one costs time and is not counted.
func draws(ctx context.Context, o Options) (float64, error) {
	distribution, err := boards.Named("main")
	if err != nil {
		return 0, err
	}
	kept, judged := make([]boards.Board, 10_000), 0
	rate, err := perSecond(ctx, o, 1, func() (err error) {
		judged, err = distribution.DrawMany(kept, boards.Test, 0, 0)
		return err
	})
	return rate * float64(judged), err
}
