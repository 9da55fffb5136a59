// Package boards holds the instances of the game Assignment: a table of how well eight reviewers
// suit eight papers, of which each of two seats sees a part.
//
// A [Board] is the whole truth and a [View] is what one seat is shown. Boards
// are drawn from a [Distribution] or read from a file in DialOp's format, and a
// [Set] indexes them either way. A drawn board depends only on its
// distribution, purpose, seed and index, on every machine.
package boards
