// Package chat holds DialOp's own rules for Planning, in which talk is free text and costs nothing.
//
// The user opens, and only a message passes the turn. The assistant knows no site until it searches
// with [tool]. Where the benchmark has a fault, these rules depart from it: a site may not be proposed
// twice, a partial proposal leaves the user free to talk on, and [think] is always allowed.
package chat
