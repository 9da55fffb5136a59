// Package guest seats a language model or a program at the Conductor's table.
//
// A [Guest] turns an observation into a prompt and into data, sends both over a
// transport, and cleans up the form of the text that comes back. Whether the
// record is legal stays the Conductor's to say.
package guest
