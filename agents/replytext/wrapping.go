package replytext

import (
	"regexp"
	"strings"
)

var (
	// A fence's label is a word that ends its line, or that stands before a digit or a bracket.
	label = regexp.MustCompile(`^[ \t]*([A-Za-z][A-Za-z+#_.-]*|[A-Za-z]{3,}\d+)(?:[ \t]*\r?\n\s*\S|[ \t]+[\d[])`)
	// A usual one may stand before anything.
	usualLabel = regexp.MustCompile(`(?i)^[ \t]*(?:text|txt|plain(?:text)?|markdown|md|record|json|yaml|bash|sh|shell|console|python|code|output)[ \t]`)
	// attributes may follow it, as in title="move", or stand for it, as in {.text}.
	attributes = regexp.MustCompile(`^([ \t]*[A-Za-z]*)(?:[ \t]*(?:\{\.?[A-Za-z]+\}|[A-Za-z]+="[A-Za-z ._-]*"))+([ \t]*\r?\n)`)
	fence      = regexp.MustCompile("```+|~~~+|</?code>")
	// unseen is HTML's frame for a block of code, and the characters of no width that a tokenizer may leave.
	unseen = regexp.MustCompile(`</?pre>|[\x{200b}\x{2060}\x{feff}]`)
	// A move is no label, even where it stands like one.
	move = regexp.MustCompile(`(?i)^(?:none|propose|accept|reject|not?)$`)

	box = regexp.MustCompile(`\\(?:boxed|fbox|framebox|mbox|text(?:tt|bf|rm|it|sf)?|math(?:tt|bf|rm|it|sf))\s*\{(?:([^{}]*)|\{([^{}]*)\})\}`)
	// mathBox is a box in the delimiters of a formula. A dollar sign anywhere else may be money.
	mathBox = regexp.MustCompile(`(?s)(?:\$\$?|\\[[(])\s*(\\(?:boxed|fbox|framebox|text|math).*\})\s*(?:\$\$?|\\[])])`)
	// enclosing is a pair of marks round a whole reply.
	enclosing = regexp.MustCompile("(?s)^(?:``?([^`]*)``?|\\$\\$?([^$]*)\\$\\$?|\\\\\\[(.*)\\\\\\]|\\\\\\((.*)\\\\\\))$")
)

// Unwrap returns a reply without the code fences and LaTeX boxes that a model puts round a move. All that
// stood in or beside them is kept, so it never chooses between two moves.
func Unwrap(text string) string {
	// The odd parts lie inside fences.
	parts := fence.Split(unseen.ReplaceAllLiteralString(text, ""), -1)
	for i := 1; i < len(parts); i += 2 {
		parts[i] = attributes.ReplaceAllString(parts[i], "$1$2")
		if at := label.FindStringSubmatchIndex(parts[i]); at != nil && !move.MatchString(parts[i][at[2]:at[3]]) {
			parts[i] = parts[i][at[3]:]
		} else {
			parts[i] = usualLabel.ReplaceAllLiteralString(parts[i], " ")
		}
	}
	text = mathBox.ReplaceAllString(strings.Join(parts, "\n"), "$1")
	const deepest = 4
	for range deepest {
		text = box.ReplaceAllString(text, "$1$2")
	}
	return strings.TrimSpace(enclosing.ReplaceAllString(strings.TrimSpace(text), "$1$2$3$4"))
}
