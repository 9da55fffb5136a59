// Package export writes stored episodes for other programs, as JSON Lines or CSV. A line has the
// game's own form, and whatever else is asked for: the board, the players, the seeds, and each
// call's text, observation and prompt.
package export
