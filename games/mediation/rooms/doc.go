// Package rooms holds Mediation's priced rules. Each user talks to the assistant in a room of its own.
//
// The assistant opens, and then it and the users take turns. On theirs each user writes one
// record, and neither hears the other's. [State] is a pure state machine, and
// [Observation.Check] holds every rule of a record.
package rooms
