// Package game says what a game provides, so that the engine can play, store,
// judge and report it.
//
// A [Game] is typed by its board, its rules, a seat's observation and its stored
// episode. It needs six methods. Each further interface of this package that it
// satisfies, such as [Armed] or [Budgeted], gives it one more part of the engine.
// [New] erases the types, for the command line and the workers.
//
// The package's words are these. A board is one instance of the problem, and a seat is one
// player's place in it. A call is one request to a seat, and a record is the text of its reply. A
// candidate is the answer that a seat privately holds best. An arm is an experimental condition,
// and a member is a player with trained weights. docs/glossary.md has the rest.
//
// Boards, rules and episodes are stored and sent as MessagePack by their json
// tags, so all that matters in them must be in exported fields. Package gametest
// checks a game's laws.
package game
