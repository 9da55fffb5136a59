// Package terminal shows tables and progress to a person.
//
// Nothing here is coloured, so NO_COLOR always holds. The cursor is moved only
// on a terminal that can do it; a pipe or a log gets plain lines.
package terminal
