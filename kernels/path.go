package kernels

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

const pathVariable = "FRUGAL_KERNELS"

// The paths. The assembly itself chooses between avx2 and avx512, by reading wide.
const (
	portable = "portable"
	avx2     = "avx2"
	avx512   = "avx512"
	neon     = "neon"
)

var (
	path        = portable
	accelerated bool // path != portable
	wide        bool // path == avx512
)

func init() {
	paths := supportedPaths()
	if limit := slices.Index(paths, os.Getenv(pathVariable)); limit >= 0 {
		paths = paths[:limit+1]
	}
	use(paths[len(paths)-1])
	if path == avx512 && !ternaryMulAgrees() {
		use(avx2)
	}
}

// ternaryMulAgrees compares the path in use with the portable one, on ragged
// sizes that reach every height and width of tile, and more than one chunk of inputs.
func ternaryMulAgrees() bool {
	const inputs, outputs = 270, 51
	x, weights := NewMatrix(9, inputs), NewMatrix(outputs, inputs)
	Normal(x.Data, 1, 0)
	Normal(weights.Data, 2, 0)
	var q Quantized
	var w Ternary
	w.Pack(Matrix{}, weights)
	q.Set(x)
	want := NewMatrix(x.Rows, outputs)
	ternaryMulPortable(want, &q, &w)
	for rows := 4; rows <= x.Rows; rows++ {
		got, first := NewMatrix(rows, outputs), q.Slice(0, rows)
		TernaryMul(got, &first, &w, new(Tables))
		if !slices.Equal(got.Data, want.Slice(0, rows).Data) {
			return false
		}
	}
	return true
}

func use(name string) {
	path, accelerated, wide = name, name != portable, name == avx512
}

// Path names the code that the kernels run: "portable", "avx2", "avx512" or
// "neon". It is chosen at start-up as the best that the processor supports, up
// to the one named by the environment variable FRUGAL_KERNELS.
func Path() string { return path }

// CheckEnvironment reports an error if FRUGAL_KERNELS names no path.
func CheckEnvironment() error {
	known := []string{portable, avx2, avx512, neon}
	if name := os.Getenv(pathVariable); name != "" && !slices.Contains(known, name) {
		return fmt.Errorf("%s=%q names no kernels: unset it, or use one of %s", pathVariable, name, strings.Join(known, ", "))
	}
	return nil
}
