// Package person seats someone at a terminal.
//
// A line is checked before it is sent, so a slip of the keys costs no turn. The
// checks are the Conductor's own and use only what the seat was shown.
package person
