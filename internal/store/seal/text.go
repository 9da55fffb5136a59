package seal

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"

	"github.com/pelletier/go-toml/v2"

	"github.com/frugal/frugal/internal/store"
)

// WriteOnce writes a value as TOML under a comment. It never changes a file that is there.
func WriteOnce(path, comment string, value any) error {
	text := bytes.NewBufferString(comment + "\n")
	if err := toml.NewEncoder(text).Encode(value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	switch old, err := os.ReadFile(path); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return err
	case !sameTOML(old, text.Bytes()):
		return fmt.Errorf("%s: already exists and says something else; it is kept, so use it as it is or choose another file", path)
	default:
		return nil
	}
	return store.Replace(path, func(w io.Writer) error {
		_, err := text.WriteTo(w)
		return err
	})
}

// sameTOML ignores comments and the order of keys.
func sameTOML(a, b []byte) bool {
	var first, second map[string]any
	return toml.Unmarshal(a, &first) == nil && toml.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// Version is that of the form of a seal or a registration. It is no part of a fingerprint.
type Version int

// CurrentVersion is the one that is written.
const CurrentVersion Version = 1

// UnmarshalText refuses a version that this Frugal cannot read.
func (v *Version) UnmarshalText(text []byte) error {
	if string(text) != fmt.Sprint(CurrentVersion) {
		return fmt.Errorf("is %s, and this Frugal reads version %d; upgrade Frugal", text, CurrentVersion)
	}
	*v = CurrentVersion
	return nil
}

// Relative names a path from dir, with slashes, so that the two can be moved together.
func Relative(dir, path string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	path, err = filepath.Rel(dir, path)
	return filepath.ToSlash(path), err
}

// Within undoes [Relative].
func Within(dir, name string) string { return filepath.Join(dir, filepath.FromSlash(name)) }
