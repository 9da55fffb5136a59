// Package textfile turns the bytes of a user's file into UTF-8. They may be
// gzipped, and may be UTF-8, or UTF-16 with a byte-order mark.
package textfile

import (
	"bufio"
	"bytes"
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

// otherKinds names files by their first bytes.
var otherKinds = map[string]string{
	"PK\x03\x04": "a zip archive or a workbook such as .xlsx", "\xd0\xcf\x11\xe0": "an .xls workbook", "PAR1\x15": "Parquet", "%PDF-": "a PDF", "SQLite format 3\x00": "an SQLite database",
	"\x1f\x8b": "gzipped twice", "\x28\xb5\x2f\xfd": "compressed by zstd", "\xfd7zXZ": "compressed by xz", "BZh91AY": "compressed by bzip2", "7z\xbc\xaf": "a 7z archive",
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
	for start, kind := range otherKinds {
		if bytes.HasPrefix(data, []byte(start)) {
			return "", fmt.Errorf("%s: this is %s, and not text; unpack it, or save it as text", name, kind)
		}
	}
	text, number := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("%s:%d: this is not UTF-8 text; save the file as that", name, number)
		}
	}
	return text, nil
}
