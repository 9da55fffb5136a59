// Package report turns a folder into one HTML page that works offline, with each
// figure also as SVG and each table as CSV and Markdown. It knows a game only through
// package game, apart from a run's history.
//
// A folder is read into a source. Each section is a function from the source to
// figures and tables, and is left out if it has none. Any name or record may be
// hostile, so each output form escapes all of its text, whoever wrote it.
package report
