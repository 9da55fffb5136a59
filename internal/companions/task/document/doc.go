// Package document finds values in plain text.
//
// A [Document] is its text, kept verbatim, cut into pieces: words, runs of
// digits, and single marks. A [Type] says when two values are the same, and where
// a document holds one. That one test serves copy supervision, locatability,
// grading and the gate. [Document.Choose] picks the rows of a long document
// that fit a budget.
package document
