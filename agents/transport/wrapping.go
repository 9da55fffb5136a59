package transport

import (
	"regexp"
	"strings"
)

var (
	// A fence's label is a word that ends its line, or that stands before a digit or a bracket.
	label = regexp.MustCompile(`^[ \t]*([A-Za-z][A-Za-z+#_.-]*|[A-Za-z]{3,}\d+)(?:[ \t]*\r?\n\s*\S|[ \t]+[\d[])`)
	fence = regexp.MustCompile("```+|~~~+")
	// A move is no label, even where it stands like one.
	move = regexp.MustCompile(`(?i)^(?:none|propose|accept|reject|not?)$`)

	box = regexp.MustCompile(`\\(?:boxed|fbox|framebox|mbox|text(?:tt|bf|rm|it|sf)?|math(?:tt|bf|rm|it|sf))\s*\{([^{}]*)\}`)
	// mathBox is a box in the delimiters of a formula. A dollar sign anywhere else may be money.
	mathBox = regexp.MustCompile(`(?s)(?:\$\$?|\\[[(])\s*(\\(?:boxed|fbox|framebox|text|math).*\})\s*(?:\$\$?|\\[])])`)
	// enclosing is a pair of marks round a whole reply.
	enclosing = regexp.MustCompile("(?s)^(?:`([^`]*)`|\\$\\$([^$]*)\\$\\$|\\\\\\[(.*)\\\\\\]|\\\\\\((.*)\\\\\\))$")
)

// Unwrap returns a reply without the code fences and LaTeX boxes that a model puts round a move. All that
// stood in or beside them is kept, so it never chooses between two moves.
func Unwrap(text string) string {
	// The odd parts lie inside fences.
	parts := fence.Split(text, -1)
	for i := 1; i < len(parts); i += 2 {
		if at := label.FindStringSubmatchIndex(parts[i]); at != nil && !move.MatchString(parts[i][at[2]:at[3]]) {
			parts[i] = parts[i][at[3]:]
		}
	}
	text = mathBox.ReplaceAllString(strings.Join(parts, "\n"), "$1")
	const deepest = 4
	for range deepest {
		text = box.ReplaceAllString(text, "$1")
	}
	return strings.TrimSpace(enclosing.ReplaceAllString(strings.TrimSpace(text), "$1$2$3$4"))
}
