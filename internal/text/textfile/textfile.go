// Package textfile turns the bytes of a user's file into UTF-8. They may be
// gzipped, and may be UTF-8, or UTF-16 with a byte-order mark.
package textfile

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns the text of r, without a byte-order mark.
func NewReader(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" { // a failed read fails again when it is for real
		unzipped, err := gzip.NewReader(buffered)
		if err != nil {
			return nil, fmt.Errorf("cannot unzip the file: %w", err)
		}
		r = unzipped
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop)), nil
}

// Read is [ReadAll] on the file at path.
func Read(path string, limit int) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return ReadAll(file, path, limit)
}

// ReadAll returns a text of at most limit bytes, with each line ending in a line feed alone.
// An error starts with the name.
func ReadAll(r io.Reader, name string, limit int) (string, error) {
	var data []byte
	r, err := NewReader(r)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(r, int64(limit)+1))
	}
	switch {
	case err != nil:
		return "", fmt.Errorf("%s: %w", name, err)
	case len(data) > limit:
		return "", fmt.Errorf("%s: over the limit of %d bytes", name, limit)
	}
	text, number := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("%s:%d: this is not UTF-8 text; save the file as that", name, number)
		}
	}
	return text, nil
}
