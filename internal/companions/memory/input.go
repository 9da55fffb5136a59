package memory

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/internal/text/textfile"
)

// The limits on a source. With its index and vectors it must fit one segment.
const (
	maxFile  = 128 << 20 // bytes
	maxLine  = 64 << 10  // bytes
	maxLines = 2_000_000 // that are not blank
)

// An Input is a text to store.
type Input struct {
	name, path, text string
	from             string // the file whose privacy the folder keeps
}

// ReadFile reads a file, to store under a name, or with none under its path as given.
func ReadFile(path, name string) (Input, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return Input{}, fmt.Errorf("%s: is a folder; name its files, as in %s", path, filepath.Join(path, "*.txt"))
	}
	content, err := textfile.Read(path, maxFile)
	if err != nil {
		return Input{}, err
	}
	if name != "" {
		return Input{name: name, text: content, from: path}, nil
	}
	whole, err := filepath.Abs(path)
	return Input{filepath.ToSlash(filepath.Clean(path)), whole, content, path}, err
}

// Read reads a text, to store under a name.
func Read(r io.Reader, name string) (Input, error) {
	if name == "" {
		return Input{}, errors.New("a text needs a name")
	}
	content, err := textfile.ReadAll(r, name, maxFile)
	return Input{name: name, text: content}, err
}

func (in Input) check() error {
	count := 0
	for number, line := range lines(in.text) {
		if len(line) > maxLine {
			return fmt.Errorf("%s:%d: a line of %d bytes is over the limit of %d; break it into lines", in.name, number, len(line), maxLine)
		}
		count++
	}
	if count > maxLines || len(in.text) > maxFile {
		return fmt.Errorf("%s: over the limit of %d lines or %d bytes; split it", in.name, maxLines, maxFile)
	}
	return nil
}

// clashes reports whether a file would replace a text of its name that came from elsewhere. The memory may have the only copy.
func (in Input) clashes(old Source) bool {
	if in.path == "" || in.path == old.Path {
		return false
	}
	there, oldErr := os.Stat(old.Path)
	here, err := os.Stat(in.path)
	return oldErr != nil || err != nil || !os.SameFile(here, there)
}
