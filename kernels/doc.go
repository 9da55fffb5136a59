// Package kernels is the arithmetic under the model: float, ternary and
// integer products, the recurrence, activations and the optimizer step.
//
// Every kernel gives the same bits on every path (see [Path]), whatever the
// alignment of its operands, and a row's result never depends on the rows that
// share its call, unless the kernel sums over rows. Only the payload of a NaN
// may differ. The Go loop in each function is its definition; the assembly,
// written by the generator in _gen, performs the same operations in the same
// order. A product that feeds a sum is written float32(a*b) so that the compiler
// cannot fuse the two.
//
// The caller owns all slices. Kernels start no goroutines and allocate only to
// grow the buffers of the types that they are given. They take any size,
// zero included, and panic when shapes do not match. The result of an
// elementwise kernel may be the very slice that is one of its inputs; otherwise
// results must not overlap inputs.
package kernels

//go:generate go run -C _gen . -dir ..
