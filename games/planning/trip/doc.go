// Package trip holds the boards of Planning, in which an assistant chooses three sites for a user.
//
// A [Board] has the assistant's sites, the user's preferences, and their weights, which nobody is
// shown. The package draws boards, reads and writes DialOp's format, and gives the [Scorecard]
// of an [Itinerary]. It never searches, so a member may use all of it: the solver is package route.
package trip
