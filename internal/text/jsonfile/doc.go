// Package jsonfile cuts a board file into its JSON objects. They may stand one a line or
// in an array, in UTF-8 or in UTF-16 with a byte-order mark, gzipped or not.
package jsonfile
