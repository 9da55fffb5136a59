// Package flights has Mediation's boards: two users' calendars and flights, what each
// seat sees of them, the score of a pair of flights, and the exact listener behind the rungs.
package flights
