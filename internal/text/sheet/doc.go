// Package sheet reads rows from CSV as spreadsheets save it, and from JSON
// Lines, and makes text safe to write back as CSV.
//
// CSV may be separated by commas, semicolons or tabs, and may have a title above
// its header, empty rows, and cells of several lines. Columns are found by name,
// whatever their case, order or spacing. A file is UTF-8, or UTF-16 with a
// byte-order mark, and may be gzipped. Every error reads "FILE:LINE: cause".
package sheet
