package jsonfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/frugal/frugal/internal/text/textfile"
)

// Limits on a board file. The public games take 4 to 30 KiB each.
const (
	// maxEntryBytes bounds one board's object, and the blank space before it.
	maxEntryBytes = 4 << 20
	// maxFileBytes bounds a file once decompressed.
	maxFileBytes = 1 << 30
)

var errTooLarge = fmt.Errorf("the file passes the limit of %d GiB, decompressed: split it", maxFileBytes>>30)

// ScanFile is [Scan] on the file at a path.
func ScanFile(path string, visit func(object []byte, line int) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	// Counting is far quicker than parsing, so an oversized file is refused early. A pipe yields nothing here.
	if text, err := textfile.NewReader(io.NewSectionReader(file, 0, math.MaxInt64)); err == nil {
		if size, _ := io.CopyN(io.Discard, text, maxFileBytes+1); size > maxFileBytes {
			return fmt.Errorf("%s:1: %w", path, errTooLarge)
		}
	}
	return Scan(file, path, visit)
}

// Scan hands visit each object, which lasts until it returns, and the line on which that
// starts. There must be at least one. Every error, visit's too, reads "name:LINE: cause".
func Scan(r io.Reader, name string, visit func(object []byte, line int) error) error {
	text, err := textfile.NewReader(r)
	if err != nil {
		return fmt.Errorf("%s:1: %w", name, err)
	}
	entries := entryScanner{text: bufio.NewReader(text), line: 1, budget: maxFileBytes}
	for found := false; ; found = true {
		entry, line, err := entries.next()
		switch {
		case errors.Is(err, io.EOF) && found:
			return nil
		case errors.Is(err, io.EOF):
			return fmt.Errorf("%s:1: the file holds no boards", name)
		case err != nil:
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
		err = visit(entry, line)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			line += bytes.Count(entry[:max(syntax.Offset-1, 0)], []byte("\n"))
			err = fmt.Errorf("not valid JSON: %w", err)
		}
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
	}
}
