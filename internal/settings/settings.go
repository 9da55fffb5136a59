package settings

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize bounds a file's bytes, before and after it is unzipped.
const MaxSize = 1 << 20

// Read is [Parse] on the file at path.
func Read(path string, into any) error {
	data, err := readFile(path)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return Parse(path, data, into)
}

// Parse sets the fields of the struct that into points at from the contents of
// a file, and then calls its Validate() error method if it has one.
func Parse(name string, data []byte, into any) error {
	text, err := decodeText(data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var values map[string]any
	if err := toml.Unmarshal(text, &values); err != nil {
		return syntaxError(name, text, err)
	}
	root := locate(text)
	err = assign(reflect.ValueOf(into).Elem(), values, setting{place: root})
	if comment, commented := bytes.CutPrefix(text, []byte("# ")); err != nil && commented && values["fingerprint"] != nil {
		// Frugal's own files say what they are, and one of the wrong kind is not to be edited.
		what, _, _ := bytes.Cut(comment, []byte("."))
		err = fmt.Errorf("%w; is this the right file? It begins %.60q", err, what)
	}
	if validator, ok := into.(interface{ Validate() error }); ok && err == nil {
		err = validator.Validate()
	}
	if err == nil {
		return nil
	}
	if invalid, ok := errors.AsType[*invalidError](err); ok {
		if line := invalid.in(root).line; line > 0 {
			return fmt.Errorf("%s:%d: %w", name, line, err)
		}
	}
	return fmt.Errorf("%s: %w", name, err)
}

// Invalid returns an error, "key: cause", for a Validate method to return as it
// is or wrapped. Parse reports it at the line of the key, or of the nearest
// table around it that the file has. A key is dotted, and counts a list's items
// from 0: "selfplay.generations", "arms[1].name".
func Invalid(key, cause string) error {
	return &invalidError{key: key, message: key + ": " + cause}
}

type invalidError struct {
	message string
	key     string // to be looked up, if place is nil
	place   *place
}

func (e *invalidError) Error() string { return e.message }

func (e *invalidError) in(root *place) *place {
	if e.place != nil {
		return e.place
	}
	found := root
	for name := range strings.FieldsFuncSeq(e.key, func(r rune) bool { return strings.ContainsRune(".[]", r) }) {
		found = found.nearest(name)
	}
	return found
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readAll(file)
}

func readAll(source io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(source, MaxSize+1))
	if len(data) > MaxSize {
		return nil, fmt.Errorf("over the limit of %d bytes for a settings file", MaxSize)
	}
	return data, err
}

func decodeText(data []byte) ([]byte, error) {
	var source io.Reader = bytes.NewReader(data)
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		unzipped, err := gzip.NewReader(source)
		if err != nil {
			return nil, err
		}
		source = unzipped
	}
	text, err := readAll(transform.NewReader(source, unicode.BOMOverride(transform.Nop)))
	// TOML would keep the CR inside a string of several lines.
	return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), err
}

// syntaxError quotes the line, since the parser's own words often describe only one character.
func syntaxError(name string, text []byte, err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: not valid TOML: %s", name, cause)
	}
	line, column := located.Position()
	source := bytes.Split(text, []byte("\n"))[line-1]
	if rest := source[min(column-1, len(source)):]; len(rest) > 0 {
		// The parser names a character by its first byte, so a curly quote reads as 'â'.
		character, _ := utf8.DecodeRune(rest)
		cause = strings.Replace(cause, fmt.Sprintf("%#U", rest[0]), strconv.QuoteRune(character), 1)
	}
	if strings.HasSuffix(cause, "at start of value") {
		cause += "; text goes in straight quotes"
	}
	return fmt.Errorf("%s:%d: %s is not valid TOML: %s", name, line, quote(string(bytes.TrimSpace(source))), cause)
}

// quote shows a user's text on one short line.
func quote(text string) string {
	const most = 60 // characters
	if runes := []rune(text); len(runes) > most {
		text = string(runes[:most]) + "..."
	}
	if strings.Contains(text, `"`) {
		return fmt.Sprintf("%#q", text)
	}
	return fmt.Sprintf("%q", text)
}

// Require returns [Invalid] unless a condition holds.
func Require(holds bool, key, cause string) error {
	if holds {
		return nil
	}
	return Invalid(key, cause)
}

// At returns [Invalid] with an error as the cause, or nil for none.
func At(key string, err error) error {
	if err == nil {
		return nil
	}
	return Invalid(key, err.Error())
}
