package kernels

const (
	// lanes is the width of a vector on every path. Term i of a sum goes to lane i%lanes.
	lanes = 8
	// sumBlock is how many terms are added in float32 before float64 takes over.
	sumBlock = 2048
)

type laneSums [lanes]float32

func (s *laneSums) total() float32 {
	return ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]))
}

// Dot returns the sum of a⊙b, added in a fixed order.
func Dot(a, b []float32) float32 {
	mustMatch(len(a) == len(b))
	var total float64
	for ; len(a) > sumBlock; a, b = a[sumBlock:], b[sumBlock:] {
		total += float64(dot(a[:sumBlock], b))
	}
	return float32(total + float64(dot(a, b)))
}

func dot(a, b []float32) float32 {
	if accelerated {
		return dotVector(a, b)
	}
	var sums laneSums
	for i := range a {
		sums[i%lanes] += float32(a[i] * b[i])
	}
	return sums.total()
}

// Sum returns the sum of x, added in a fixed order.
func Sum(x []float32) float32 { return maskedSum(x, allBits) }

// maskedSum adds up x, keeping only the bits of each term that are in mask.
func maskedSum(x []float32, mask uint32) float32 {
	var total float64
	for ; len(x) > sumBlock; x = x[sumBlock:] {
		total += float64(sum(x[:sumBlock], mask))
	}
	return float32(total + float64(sum(x, mask)))
}

func sum(x []float32, mask uint32) float32 {
	if accelerated {
		return sumVector(x, mask)
	}
	var sums laneSums
	for i, v := range x {
		sums[i%lanes] += fromBits(toBits(v) & mask)
	}
	return sums.total()
}

// ArgMax returns the index of the first of the largest values, passing over
// NaNs. If there is none, it returns 0.
func ArgMax(x []float32) int {
	top, from := largest(x), 0
	if accelerated {
		from = skipBelowVector(x, top)
	}
	for i := from; i < len(x); i++ {
		if x[i] == top {
			return i
		}
	}
	return 0
}

// largest may give a zero of either sign, depending on the path.
func largest(x []float32) float32 {
	if accelerated && len(x) >= lanes {
		return largestVector(x)
	}
	top := -infinity
	for _, v := range x {
		top = larger(v, top)
	}
	return top
}
