// Package seal guards a test set. It logs each opening, so that a second look is
// known for what it is, and writes the text files that fix a set or a registration once.
package seal
