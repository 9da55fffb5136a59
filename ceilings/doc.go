// Package ceilings measures what talk could be worth on a board of Assignment.
//
// A listener solves exactly, on true values, taking 50 for what it does not
// know. Each [Rung] is a rule for which of its partner's cells it learns, one a
// statement. It breaks [Ties] in an order that is drawn for each board. A board's
// figure is the mean over both seats as listener.
//
// [Alone], [Random], [Fair] and [Omniscient] form the scale against which a team
// is read. Only the blind rungs are open to a real speaker, which can neither
// know what its partner lacks nor pick a rule in hindsight.
package ceilings
