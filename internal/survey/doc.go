// Package survey does the jobs that visit every board of a set and need no
// player: writing the set to a file, or measuring it. They run on
// actors, in chunks, so memory does not grow with the set and results do not
// depend on the number of workers.
package survey
