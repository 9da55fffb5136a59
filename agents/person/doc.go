// Package person seats someone at a terminal, in any game.
//
// The person reads the prompt of an outside player, unless the game is a [Console] and draws its own
// screen. In one of those, or in one that is [game.Checked], a slip of the keys costs no turn.
package person
