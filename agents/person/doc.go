// Package person seats someone at a terminal, in any game.
//
// A game that is a [Console] draws its own screen, and checks a line before it is sent, so
// that a slip of the keys costs no turn. In any other the person reads the prompt of an outside player.
package person
