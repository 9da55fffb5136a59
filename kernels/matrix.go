package kernels

import "math/bits"

// Matrix is a row-major matrix whose rows lie one after another in Data.
type Matrix struct {
	Data       []float32
	Rows, Cols int
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, cols int) Matrix {
	return Matrix{make([]float32, rows*cols), rows, cols}
}

// Row returns row i, sharing its memory.
func (m Matrix) Row(i int) []float32 {
	return m.Data[i*m.Cols : (i+1)*m.Cols : len(m.Data)]
}

// Slice returns rows [from, to), sharing their memory.
func (m Matrix) Slice(from, to int) Matrix {
	return Matrix{m.Data[from*m.Cols : to*m.Cols : len(m.Data)], to - from, m.Cols}
}

// Resize gives m a new shape and unspecified contents, reusing its capacity.
func (m *Matrix) Resize(rows, cols int) {
	m.Data, m.Rows, m.Cols = resize(m.Data, rows*cols), rows, cols
}

// resize grows with headroom, so that sizes which wander soon stop allocating.
func resize[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}

// is reports whether m has this shape and the memory for it. The assembly
// checks no bounds, so every kernel asks this of every matrix.
func (m Matrix) is(rows, cols int) bool {
	return m.Rows == rows && m.Cols == cols && rows|cols >= 0 && len(m.Data) >= rows*cols
}

// cachefulOfRows is about how many rows stay in the first-level cache from one pass over them to the next.
func cachefulOfRows(cols int) int { return 4096>>bits.Len(uint(cols)) + 1 }

func mustMatch(ok bool) {
	if !ok {
		panic("kernels: mismatched shapes")
	}
}

// Transpose sets dst = srcᵀ.
func Transpose(dst, src Matrix) {
	mustMatch(src.is(dst.Cols, dst.Rows) && dst.is(src.Cols, src.Rows))
	transpose(dst.Data, src.Data, src.Rows, src.Cols, dst.Cols, src.Cols)
}

// transpose turns rows×cols of src. The strides are the distances between rows.
func transpose(dst, src []float32, rows, cols, dstStride, srcStride int) {
	doneRows, doneCols := 0, 0
	if accelerated {
		doneRows, doneCols = rows&^(lanes-1), cols&^(lanes/2-1)
		transposeVector(dst, src, rows, cols, dstStride, srcStride)
	}
	for i := range rows {
		from := 0
		if i < doneRows {
			from = doneCols
		}
		for j := from; j < cols; j++ {
			dst[j*dstStride+i] = src[i*srcStride+j]
		}
	}
}
