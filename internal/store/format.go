package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Format names a kind of file and the version of its contents. A reader takes
// its own version and older ones, and refuses another kind or a newer version.
type Format struct {
	Name    string `json:"name"`
	Version int    `json:"version"`
	// Limit, if set, stands in for [MaxSize] as the most bytes of a file's value,
	// so that a larger one is refused before it is unpacked.
	Limit int `json:"-"`
}

const maxFormatSize = 4 << 10

var errForeign = errors.New("not a file that Frugal wrote")

func (f Format) limit() int { return cmp.Or(f.Limit, MaxSize) }

// frame returns the first frame of a file of this format.
func (f Format) frame() ([]byte, error) {
	content, err := Marshal(f)
	if err != nil {
		return nil, err
	}
	return appendFrame(nil, content)
}

func (f Format) accept(found Format) error {
	switch {
	case found.Name != f.Name:
		return fmt.Errorf("holds %q, not %q", found.Name, f.Name)
	case found.Version > f.Version:
		return fmt.Errorf("holds %q version %d, and this Frugal reads up to version %d; upgrade Frugal",
			found.Name, found.Version, f.Version)
	}
	return nil
}

// format reads a file's first frame.
func (f *frames) format() (Format, error) {
	var found Format
	mark := make([]byte, min(int64(len(frameMark)), f.source.Size()))
	if err := f.read(mark, 0); err != nil {
		return found, err
	}
	if !strings.HasPrefix(frameMark, string(mark)) {
		return found, errForeign
	}
	content, err := f.required(maxFormatSize)
	if err != nil {
		return found, err
	}
	err = Unmarshal(content, &found)
	return found, err
}

// required is next for a frame that must be there.
func (f *frames) required(limit int) ([]byte, error) {
	content, err := f.next(limit)
	if errors.Is(err, io.EOF) {
		return nil, errTorn
	}
	return content, err
}
