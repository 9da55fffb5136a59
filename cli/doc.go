// Package cli is Frugal's command line: flags in, tables out.
//
// A program with a game of its own calls [Main], and gets every command for it:
//
//	func main() { cli.Main(assignment.Game, game.New(mine{})) }
package cli
