package main

// A vector is eight 32-bit lanes, or sixteen with AVX-512, and a word is an integer or an address.
// Both live in registers, of a type that only their machine knows.
type (
	vector any
	word   any
)

const (
	lanes       = 8
	laneBytes   = 4
	vectorBytes = lanes * laneBytes
)

// An address is base + index·scale + offset, in bytes. The index may be nil.
type address struct {
	base, index   word
	scale, offset int
}

func at(base word, offset int) address { return address{base: base, offset: offset} }

// A tail limits a load or store to the first count−skip lanes, which are those
// set in mask. The other lanes load as zero, and their memory is not touched.
type tail struct {
	count word
	skip  int
	mask  vector
}

// An operation combines two vectors lane by lane. A comparison gives a mask.
type operation int

const (
	add operation = iota
	subtract
	multiply
	divide
	larger // a > b ? a : b
	greater
	equal
	and
	andNot // a &^ b
	or
	xor
	addInt
	subtractInt
	multiplyInt
	largerInt
	greaterInt
	addShorts
	subtractShorts
	scaleShorts // (a·b + 2¹⁴) >> 15, in 16 bits
	zipLow      // a₀ b₀ a₁ b₁, in each half
	zipHigh     // a₂ b₂ a₃ b₃, in each half
)

// A function maps each lane of one vector.
type function int

const (
	squareRoot function = iota
	toFloat
	toNearestInt
)

type direction int

const (
	left direction = iota
	right
	rightSigned
)

// A machine is an instruction set. Every kernel is written once, against this.
type machine interface {
	begin(s signature)
	reserve(bytes int) word // scratch in the frame, once a function
	end()
	assembly() (string, error)

	argument(p slot) word
	returnWord(p slot, w word)
	integer(n int) word
	copyWord(w word) word
	loadWord(a address) word // from 32 bits
	multiplyWord(w, by word)
	advance(w word, n int)
	advanceBy(w, step word, times int) // times is 1, 2, 4 or 8
	label(name string)
	jumpIfBelow(w word, n int, label string)
	jumpIfAtLeast(w word, n int, label string)
	jumpIfAny(mask vector, label string)
	jump(label string)

	width() int // lanes in a vector

	// variable returns a copy of v that update, fusedAdd and dotBytes may change.
	variable(v vector) vector
	zero() vector // a variable
	assign(variable, v vector)
	splat(a address) vector
	splatArgument(p slot) vector
	splatWord(w word) vector
	splatConstant(offset int) vector
	loadConstant(offset int) vector
	load(a address, t *tail) vector // a variable
	loadHalves(low, high address) vector
	loadPairs(low, high address) vector // a byte from each, in the low bits of a lane's two shorts
	store(a address, v vector, t *tail)
	prefetch(a address) // a hint, which may do nothing
	storeLane(a address, v vector)
	storeBytes(a address, v []vector) // two or four vectors of small integers
	returnLane(p slot, v vector)

	apply(op operation, a, b vector) vector
	update(v vector, op operation, b vector)
	fusedAdd(sum, a, b vector)
	call(f function, v vector) vector
	shift(d direction, v vector, bits int) vector
	choose(mask, yes, no vector) vector // a variable
	swap(v vector, distance int) vector // lane i takes lane i^distance

	// dotBytes adds the products of each lane's four bytes to each sum, in a form
	// of the machine's choice that holds 64 of them; widen makes that an int32.
	dotBytes(sums, codes []vector, values vector)
	widen(sum vector)

	// dotShorts adds the products of each lane's two shorts to each sum. a and b come from asShorts.
	dotShorts(sums, a []vector, b vector)
	asShorts(v vector) vector
}
