// Package member seats a frozen Frugal language model in a conversation of Assignment.
// Package core has what its members share with those of other games.
//
// [Builtin] returns a member that ships with the package, [Load] reads one from
// its file, and [New] makes one of weights.
//
// A member reads a prompt with one position for each cell, and writes a record
// token by token. Nothing searches or solves during its turn, and no choice is
// masked: it is free to write an illegal record, on which the Conductor then rules.
package member
