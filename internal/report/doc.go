// Package report turns the folder of an evaluation, a run, an E1 or a study into
// one HTML page that works offline, with each figure also as SVG and each table as
// CSV and Markdown.
//
// A folder is read into a source. Each section is a function from the source to
// figures and tables, and is left out if it has none. Any name or record may be
// hostile, so each output form escapes all of its text, whoever wrote it.
package report
