package jsonfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// An entryScanner cuts a board file into its JSON objects, whether they stand
// one a line or in an array. Unlike json.Decoder, it knows each one's line and
// bounds its size before holding it.
type entryScanner struct {
	text    *bufio.Reader
	line    int
	budget  int // bytes that the file may still take
	inArray bool
	entry   []byte
}

// next returns the next object and the line on which it starts, or an error and
// its line, or io.EOF. The object lasts until the next call.
func (s *entryScanner) next() (entry []byte, line int, err error) {
	for range maxEntryBytes {
		c, err := s.read()
		switch {
		case errors.Is(err, io.EOF) && s.inArray:
			return nil, s.line, errors.New("the array of boards is not closed: the file may have been cut short")
		case err != nil:
			return nil, s.line, err
		case c == '{':
			line := s.line
			err := s.readObject()
			return s.entry, line, err
		case c == '[' && !s.inArray, c == ']' && s.inArray:
			s.inArray = !s.inArray
		case c == ' ', c == '\t', c == '\r', c == '\n', c == ',':
		default:
			return nil, s.line, fmt.Errorf("found %q where a board should start: a board file holds JSON objects, in UTF-8", []byte{c})
		}
	}
	return nil, s.line, fmt.Errorf("no board starts within the limit of %d MiB", maxEntryBytes>>20)
}

// readObject reads up to the brace that matches the one just read.
func (s *entryScanner) readObject() error {
	s.entry = append(s.entry[:0], '{')
	inString, escaped := false, false
	for depth := 1; depth > 0; {
		c, err := s.read()
		if errors.Is(err, io.EOF) {
			return errors.New("the board that starts here is not closed: it may have been cut short")
		}
		if err != nil {
			return err
		}
		if len(s.entry) == maxEntryBytes {
			return fmt.Errorf("the board that starts here is not closed within the limit of %d MiB", maxEntryBytes>>20)
		}
		s.entry = append(s.entry, c)
		switch {
		case escaped:
			escaped = false
		case c == '"':
			inString = !inString
		case inString:
			escaped = c == '\\'
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
	}
	return nil
}

func (s *entryScanner) read() (byte, error) {
	c, err := s.text.ReadByte()
	if errors.Is(err, io.EOF) {
		return 0, io.EOF
	}
	if err != nil {
		return 0, fmt.Errorf("cannot read the file: %w", err)
	}
	if s.budget--; s.budget < 0 {
		return 0, errTooLarge
	}
	if c == '\n' {
		s.line++
	}
	return c, nil
}
