// Package tutor is Planning's part of teaching and self-play: its lessons, the
// losses of a call, and the scenes in which skills are measured.
package tutor
