// Package prompt lays out a seat of Assignment for a member.
//
// A [Draft] turns what a seat knows into a prompt, and the model's tokens into a
// record. The prompt has one position for each cell, which carries what the seat
// was shown and told about it. It holds no ranking and no suggestion.
//
// Pointing at a cell copies its whole text, number included, so to tell the
// truth is to choose a cell that the seat sees.
package prompt
