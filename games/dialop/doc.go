// Package dialop is the DialOp benchmark's own version of Assignment,
// with named reviewers and papers, free text, and no budget.
//
// A reply makes one of four moves: [message], [propose], [accept] or [reject].
// Read is generous about a reply's form and never guesses at its meaning, and
// State holds the rules.
package dialop
