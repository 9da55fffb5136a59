// Package route is Planning's exact solver, and the rungs that it sets.
//
// A [Town] holds the distances between a board's sites. Its [Values] score every itinerary under
// some preferences, whose weights may be unknown, and find the best. No member may use this package
// in its turn.
package route
