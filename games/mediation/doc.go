// Package mediation is the game in which an assistant chooses a flight for each of two
// users, who have calendars of their own and never hear each other.
//
// [Game] has priced records, whose rules are in package rooms, and [FreeText] has DialOp's own
// rules, which are in package messages. Both play the boards of package flights. This package
// adds the rungs, the scripted players, the prompts, and how an episode is shown.
package mediation
