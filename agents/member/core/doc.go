// Package core is the part of a member that is the same in every game: its weights,
// its card, its file, and the writing of a record token by token.
//
// A game describes its members with a [Kind]. It seats one in a type of its own, which
// embeds [Member] and whose Act hands a [Draft] of the observation to [Member.Write].
package core
