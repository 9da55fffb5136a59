package kernels

import "unsafe"

// The assembly multiplies a panel of b's columns by six rows of a at a time.
// A block is sized so that the panel stays in the first-level cache, and its
// rows of a in the second.
const (
	panelFloats = 4096
	blockDepth  = 256
	blockRows   = 240
	turnedRows  = 96 // of a block that is transposed first

	// A factor with more elements than this is too spread out for a panel of it to stay in the first-level cache.
	smallFactor = 10_000
	// Copying part of such a factor pays if this many rows or columns use the copy.
	gatherRows, turnCols = 13, 128
	// One row reads so large a factor a few rows at a time, in the order of memory.
	// The keys of a long prompt count: in a batch they are never still in cache.
	hugeFactor, streamDepth = 40_000, 8
)

// panelCols is two vectors.
func panelCols() int {
	if wide {
		return 4 * lanes
	}
	return 2 * lanes
}

// A product is one call's operands.
type product struct {
	c, b   Matrix
	panels []float32 // b as gatherAll lays it out, or nil
	a      factor
	fromC  int // 1 to add to c, else 0
}

func multiplyInBlocks(c Matrix, a factor, b Matrix, panels []float32, add bool) {
	var p product
	p.c, p.a, p.b, p.panels = c, a, b, panels
	if add {
		p.fromC = 1
	}
	switch {
	case c.Rows == 1:
		p.oneRow()
	case panels != nil || c.Rows < gatherRows || b.Rows*b.Cols <= smallFactor || b.Cols <= panelCols():
		p.inBlocks(nil, nil)
	case a.across > turnedRows && b.Cols >= turnCols && b.Rows*c.Rows > smallFactor:
		p.turning()
	default:
		p.gathering(nil)
	}
}

func (p *product) oneRow() {
	n, step := p.b.Cols, p.b.Rows
	if p.b.Rows*n > hugeFactor {
		step = streamDepth
	}
	for k, fromC := 0, p.fromC; k < p.b.Rows; k, fromC = k+step, 1 {
		depth := min(step, p.b.Rows-k)
		rowVector(p.c.Data, p.a.data[k*p.a.across:], p.b.Data[k*n:], 1, depth, n, n, p.a.down, p.a.across, n, fromC)
	}
}

// Each buffer has a function to itself, so that only its users pay for its stack.

//go:noinline
func (p *product) turning() {
	var turned [turnedRows*blockDepth + lineFloats]float32
	p.gathering(alignToLine(turned[:]))
}

//go:noinline
func (p *product) gathering(turned []float32) {
	var gathered [panelFloats + lineFloats]float32
	p.inBlocks(alignToLine(gathered[:]), turned)
}

const lineFloats = 16 // in a cache line

func alignToLine(s []float32) []float32 {
	return s[-uintptr(unsafe.Pointer(&s[0]))/4%lineFloats:]
}

// inBlocks copies each panel of b to gathered, and transposes each block of a
// transposed a to turned, where those are not nil.
func (p *product) inBlocks(gathered, turned []float32) {
	n, step, width := p.b.Cols, blockRows, panelCols()
	deepest := panelFloats / width
	if turned != nil {
		step = turnedRows
	}
	for k, fromC := 0, p.fromC; k < p.b.Rows; k, fromC = k+deepest, 1 {
		depth := min(deepest, p.b.Rows-k)
		for i := 0; i < p.c.Rows; i += step {
			rows, a := min(step, p.c.Rows-i), p.a
			a.data = a.data[i*a.down+k*a.across:]
			if turned != nil {
				transpose(turned, a.data, depth, rows, blockDepth, a.across)
				a = factor{turned, blockDepth, 1}
			}
			for j, cols := 0, width; j < n; j += cols {
				panel, stride := p.b.Data[k*n+j:], n
				switch {
				case n-j < width:
					cols = min(width/2, n-j)
				case p.panels != nil:
					panel, stride = p.panels[j*p.b.Rows+k*width:], width
				case gathered != nil:
					gatherVector(gathered, panel, depth, n)
					panel, stride = gathered, width
				}
				panelVector(p.c.Data[i*n+j:], a.data, panel, rows, depth, cols, n, a.down, a.across, stride, fromC)
			}
		}
	}
}

// gatherAll copies each whole panel of b to panels, which it returns.
func gatherAll(panels []float32, b Matrix) []float32 {
	width := panelCols()
	panels = resize(panels, b.Rows*b.Cols)
	for j := 0; j+width <= b.Cols; j += width {
		gatherVector(panels[j*b.Rows:], b.Data[j:], b.Rows, b.Cols)
	}
	return panels
}
