// Package retention asks whether keeping earlier work helps with later work.
//
// A task is a distribution of boards with a budget, and what is kept is a member
// that self-play has adapted to one. Each arm works through the same tasks in order,
// and pays for all that it does from one account with the same ceiling.
package retention
