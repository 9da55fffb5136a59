// Package settings reads a TOML file, strictly, over a struct that already
// holds the defaults. Every error is one line, "FILE:LINE: cause", in the words
// of the file and not of Go.
//
// A setting is named by its field's `toml` tag, or else its `json` tag, or else
// its name in lower case. The fields of an untagged embedded struct belong to
// the outer one. A table changes only the keys that it names, and a list
// replaces the default list. A default behind a pointer is changed in place.
// A whole number and a decimal stand for each other where nothing is lost. A type
// with an UnmarshalText method is given the text of its value.
//
// A file may have a byte-order mark or CRLF line ends, and may be gzipped.
package settings
