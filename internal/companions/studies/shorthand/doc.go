// Package shorthand asks whether a terse code saves anything from end to end.
//
// One seat has some facts for the other. A scribe, which is a small Frugal model
// trained for one arm, writes them as a message token by token, and a copy of it
// reads the message back into facts. A frozen member then answers with the numbers
// that arrived. All arms carry the same facts under one tokenizer, and every scribe
// has the same size, seed and number of steps.
package shorthand
