// Package random derives independent random streams from a seed and a name.
//
// A stream depends only on what it is named for, never on what was drawn
// before it, so work gives the same result in any order and on any worker.
// Use only the integer and uniform methods of a stream: NormFloat64 and
// ExpFloat64 give different bits on different architectures.
package random
