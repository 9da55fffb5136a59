// Package lexis reads a line without knowing its language: its time stamp and speaker,
// the terms that it is found by, and the words and figures that are checked against it.
//
// It goes by digits, capitals, punctuation and the starts of words, and has no list of words.
package lexis
