// Package pupil seats a member in either seat of Planning, and lays out its prompts.
//
// The assistant's prompt has a position for each site, with where it lies, what it is, and which
// told preferences it meets. The user's has one for each preference and for each scorecard.
// Neither holds a ranking, a distance between sites, or a score that the seat was not shown.
//
// Pointing at a preference copies its whole text, with its weight if a scorecard prints that.
package pupil
