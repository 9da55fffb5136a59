package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/frugal/frugal/internal/text/textfile"
)

// MaxSize bounds a file's bytes, once it is unzipped.
const MaxSize = 1 << 20

// maxKeys bounds the time that parsing takes, which grows with their square.
const maxKeys = 10_000

// Read is [Parse] on the file at path.
func Read(path string, into any) error {
	f, err := Load(path)
	if err != nil {
		return err
	}
	return f.Decode(into)
}

// A File is valid TOML whose settings are yet to be decoded.
type File struct {
	name   string
	values map[string]any
	at     lines
}

// Load reads the file at path.
func Load(path string) (File, error) {
	text, err := textfile.Read(path, MaxSize)
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = fmt.Errorf("%s: %w", path, failed.Err)
	}
	if err != nil {
		return File{}, err
	}
	return parse(path, text)
}

// Parse sets the fields of the struct that into points at from the contents of
// a file, and then calls its Validate() error method if it has one.
func Parse(name string, data []byte, into any) error {
	text, err := textfile.ReadAll(bytes.NewReader(data), name, MaxSize)
	if err != nil {
		return err
	}
	f, err := parse(name, text)
	if err != nil {
		return err
	}
	return f.Decode(into)
}

func parse(name, text string) (File, error) {
	at := locate(text)
	if at.keys > maxKeys {
		return File{}, fmt.Errorf("%s: over the limit of %d keys", name, maxKeys)
	}
	values := map[string]any{}
	if err := toml.Unmarshal([]byte(text), &values); err != nil {
		return File{}, syntaxError(name, text, err)
	}
	return File{name, values, at}, nil
}

// Decode is the rest of [Parse].
func (f File) Decode(into any) error {
	err := decode(f.values, into, f.at)
	if comment, commented := strings.CutPrefix(f.at.text, "# "); err != nil && commented && f.Has("fingerprint") {
		// Frugal's own files say what they are, and one of the wrong kind is not to be edited.
		what, _, _ := strings.Cut(comment, ".")
		err = fmt.Errorf("%w; is this the right file? It begins %.60q", err, what)
	}
	if validator, ok := into.(interface{ Validate() error }); ok && err == nil {
		err = validator.Validate()
	}
	return f.Placed(err)
}

// Placed puts the file's name before an error, and the line too if it is one of [Invalid].
func (f File) Placed(err error) error {
	if err == nil {
		return nil
	}
	if invalid, ok := errors.AsType[*invalidError](err); ok {
		if line := f.at.of(invalid.key); line > 0 {
			return fmt.Errorf("%s:%d: %w", f.name, line, err)
		}
	}
	return fmt.Errorf("%s: %w", f.name, err)
}

// Invalid returns an error, "key: cause", for a Validate method to return as it
// is or wrapped. Parse reports it at the line of the key, or of the nearest
// table around it that the file has. A key is dotted, and counts a list's items
// from 0: "selfplay.generations", "arms[1].name".
func Invalid(key, cause string) error {
	return &invalidError{key: key, message: key + ": " + cause}
}

type invalidError struct{ key, message string }

func (e *invalidError) Error() string { return e.message }

// syntaxError quotes the line, since the parser's own words often describe only one character.
func syntaxError(name, text string, err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: not valid TOML: %s", name, cause)
	}
	line, column := located.Position()
	source := strings.Split(text, "\n")[line-1]
	if rest := source[min(column-1, len(source)):]; len(rest) > 0 {
		// The parser names a character by its first byte, so a curly quote reads as 'â'.
		character, _ := utf8.DecodeRuneInString(rest)
		cause = strings.Replace(cause, fmt.Sprintf("%#U", rest[0]), strconv.QuoteRune(character), 1)
	}
	if strings.HasSuffix(cause, "at start of value") {
		cause += "; text goes in straight quotes"
	}
	return fmt.Errorf("%s:%d: %s is not valid TOML: %s", name, line, quote(strings.TrimSpace(source)), cause)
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

// In is [At] for an error about a table. One that begins with a setting's name is placed at that setting.
func In(table string, err error) error {
	if err == nil {
		return nil
	}
	if name, cause, _ := strings.Cut(err.Error(), " "); strings.HasPrefix(cause, "is ") || strings.HasPrefix(cause, "must ") {
		return Invalid(table+"."+name, cause)
	}
	return Invalid(table, err.Error())
}

// Near is [At] for an error that reads well without its key, and needs only its line.
func Near(key string, err error) error {
	if err == nil {
		return nil
	}
	return &invalidError{key, err.Error()}
}
