// Package rooms is Mediation under the Conductor: priced records, in two rooms.
//
// The assistant opens, and then it and the users take turns. On theirs each user writes one
// record, and neither hears the other's. [State] is a pure state machine, and
// [Observation.Check] holds every rule of a record.
package rooms
