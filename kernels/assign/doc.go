// Package assign solves the 8x8 assignment problem exactly.
//
// A table lists its cells row by row and may hold any uint8 values. A matching
// gives each row a column of its own. The best matching has the largest sum
// and, among ties, is the lexicographically first.
//
// The method is a dynamic programme over the 256 sets of free columns. It has
// no branch that depends on the data, so [SolveMany] puts one table in each
// lane of a vector. Every path gives the same result, and none allocates.
package assign
