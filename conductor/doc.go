// Package conductor holds Assignment's rules of conversation as a pure state machine.
//
// A [Game] says whose turn it is, builds that seat's [Observation], and takes
// its [Reply] as text. It parses the text into a [Record], checks it, charges
// for it and passes its public part on. It never repairs, retries or hints: an
// illegal record is logged with its reason and sounds like silence.
//
// An arm is one value of [Rules]. A finished game is an [Episode], plain data
// that [Replay] can run through a fresh game.
//
// The package starts no goroutine, does no I/O and knows no model. A Game is
// not safe for concurrent use. What it returns shares no memory with it.
package conductor
