// Package guest seats a language model or a program in any game.
//
// A [Guest] turns an observation into a prompt and into data, sends both over a
// transport, and has the game clean up the form of the text that comes back. Whether
// the record is legal stays the game's to say.
package guest
