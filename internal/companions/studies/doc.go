// Package studies carries out a study: a set of arms on sealed boards, with a
// check that it could come out either way, and claims.
//
// A subpackage gives a [Design]: its settings, what it trains, and what it measures. Its
// episodes are those of a game of its own. This package does the rest for all of them,
// with the same runner, seal and statistics as an evaluation. A folder holds
//
//	recipe.zst     the registration
//	openings.zst   this folder's entry in the log of openings
//	episodes.zst   every episode, by board and then by arm
//	result.zst     the [Result]
//
// and whatever the design trains.
package studies
