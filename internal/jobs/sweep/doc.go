// Package sweep makes a run for each point of a grid of settings, and sets folders side by side.
//
// Each run has an ordinary folder inside the sweep's, and the digest that it would have alone.
// The runs that differ only in their seed are one [Condition]. A [Table] estimates each condition
// across its seeds, and is always worked out from the runs themselves.
package sweep
