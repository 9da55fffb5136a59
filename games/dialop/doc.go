// Package dialop plays the DialOp benchmark's own version of Assignment: named
// reviewers and papers, free text, and no budget.
//
// A reply makes one of four moves: [message], [propose], [accept] or [reject].
// Read is generous about a reply's form and never guesses at its meaning. Game
// holds the rules, and Run plays and stores boards in a format of its own, so
// that these results cannot be mixed with those of the Conductor's rules.
package dialop
