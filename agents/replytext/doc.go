// Package replytext separates a language model's move from the text around it. It knows no game.
//
// [StripReasoning] removes private reasoning, and [Unwrap] removes code fences and LaTeX boxes.
// [OnlyCourtesy] and [Retracts] tell a game whether the remaining prose might change the move.
package replytext
