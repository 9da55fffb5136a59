// Package booking holds Planning's priced rules as a pure state machine.
//
// The assistant opens, and each of its records carries a candidate itinerary. It may propose that,
// and ask about kinds of preference. The user is shown each proposal's scorecard, states what is
// true at a price, and may accept any proposal made so far. As under Assignment's Conductor, an
// illegal record is logged with its reason, costs nothing and sounds like silence.
//
// An [Observation] and a [Record] need no solver, so a member may use them. A [State] scores with one.
package booking
