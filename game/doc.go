// Package game says what a game provides, so that the engine can play, store,
// judge and report it.
//
// A [Game] is typed by its board, its rules, a seat's observation and its stored
// episode. It needs six methods. Each further interface of this package that it
// satisfies, such as [Armed] or [Budgeted], gives it one more part of the engine.
// [New] erases the types, for the command line and the workers.
//
// Boards, rules and episodes are stored and sent as MessagePack by their json
// tags, so all that matters in them must be in exported fields. Package gametest
// checks a game's laws.
package game
