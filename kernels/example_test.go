package kernels_test

import (
	"fmt"

	"github.com/frugal/frugal/kernels"
)

func Example() {
	weights := kernels.Matrix{Data: []float32{3, 0.5, -2.5, -0.5, 2, 3.5}, Rows: 2, Cols: 3}
	rounded := kernels.NewMatrix(2, 3)
	var w kernels.Ternary
	w.Pack(rounded, weights)

	var x kernels.Quantized
	x.Set(kernels.Matrix{Data: []float32{127, 10, 20}, Rows: 1, Cols: 3})
	y := kernels.NewMatrix(1, 2)
	kernels.TernaryMul(y, &x, &w, new(kernels.Tables))

	fmt.Println(rounded.Data, y.Data)
	// Output: [2 0 -2 0 2 2] [214 60]
}
