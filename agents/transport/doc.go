// Package transport carries a call to a player outside the process, and brings
// back its text. It knows no game.
//
// [Open] takes one of two sources:
//
//	chat:BASE_URL   an endpoint in OpenAI's chat-completions format
//	exec:COMMAND    a program that reads and writes JSON Lines
//
// Either is held to the limits in [Options]. An error from a call is an outage, and
// a failure of the player's own is a [Response] with a fault. A [Journal] keeps
// responses, and refuses a player that is no longer the one that gave them.
// [Response.Spoken] is the part of one that a game may read.
//
// A key goes to its endpoint's address alone, and is taken out of every error and
// response. [Public] takes keys out of a source.
package transport
