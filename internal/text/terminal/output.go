package terminal

import (
	"cmp"
	"fmt"
	"io"
	"sync"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// An Output is a stream of text that a terminal may show. It spells each character that could command the
// terminal, or reorder or hide text, as \uXXXX, which inside JSON is still that character. It keeps its
// first error, so that no write need be checked. It is safe for concurrent use.
type Output struct {
	mu      sync.Mutex
	w       io.Writer
	partial []byte // the start of a character, whose rest is in the next write
	err     error
}

// NewOutput returns the output that writes to w.
func NewOutput(w io.Writer) *Output { return &Output{w: w} }

func (o *Output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	text, safe := append(o.partial, data...), make([]byte, 0, len(data))
	for len(text) > 0 && utf8.FullRune(text) {
		r, size := utf8.DecodeRune(text)
		if text = text[size:]; !isUnseen(r) {
			safe = utf8.AppendRune(safe, r) // a stray byte becomes U+FFFD
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			safe = fmt.Appendf(safe, `\u%04x`, unit)
		}
	}
	o.partial = append([]byte(nil), text...)
	if _, err := o.w.Write(safe); err != nil {
		o.err = cmp.Or(o.err, err)
		return 0, err
	}
	return len(data), nil
}

func isUnseen(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	const joiner, nonJoiner = '\u200d', '\u200c' // part of the spelling of many words
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && r != joiner && r != nonJoiner
}

// Err returns the error of the first write that failed.
func (o *Output) Err() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

// Raw returns the writer for data that no escape would leave the same, such as CSV. That is
// the one behind an [Output], unless it is a terminal.
func Raw(w io.Writer) io.Writer {
	if isTerminal(behind(w)) {
		return w
	}
	return behind(w)
}

func behind(w io.Writer) io.Writer {
	if output, ok := w.(*Output); ok {
		return output.w
	}
	return w
}
