package store

import (
	"fmt"
	"io"
	"os"
)

// Watch is told of each value or record that is written. A test
// sets it, to find every stored type without a list of them.
var Watch = func(Format, any) {}

// Encode returns the bytes of a file that holds value. Equal values give equal bytes.
func Encode(f Format, value any) ([]byte, error) {
	Watch(f, value)
	head, err := f.frame()
	if err != nil {
		return nil, err
	}
	content, err := new(encoder).canonical(value, f.limit())
	if err != nil {
		return nil, fmt.Errorf("encoding %s: %w", f.Name, err)
	}
	return appendFrame(head, content)
}

// Decode reads the bytes of a file into value, which must be a pointer.
func Decode(data []byte, f Format, value any) error {
	return framesOf(data).decode(f, value)
}

// WriteFile stores value at path, as [Replace] does.
func WriteFile(path string, f Format, value any) error {
	return Replace(path, func(w io.Writer) error {
		data, err := Encode(f, value)
		if err != nil {
			return err
		}
		_, err = w.Write(data)
		return err
	})
}

// ReadFile reads the file at path into value, which must be a pointer. The
// error for a missing file satisfies errors.Is(err, fs.ErrNotExist).
func ReadFile(path string, f Format, value any) error {
	return readFrames(path, func(file *frames) error { return file.decode(f, value) })
}

// FileFormat returns the format of a file or log without reading the rest of it.
func FileFormat(path string) (Format, error) {
	var found Format
	err := readFrames(path, func(file *frames) (err error) {
		found, err = file.format()
		return err
	})
	return found, err
}

// readFrames calls read on as much of a file as is there now.
func readFrames(path string, read func(*frames) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return inFile(path, err)
	}
	if !info.Mode().IsRegular() {
		return inFile(path, errIrregular)
	}
	file, err := openShared(path)
	if err != nil {
		return inFile(path, err)
	}
	defer file.Close()
	// The path may have been replaced since the first look.
	if info, err = file.Stat(); err != nil {
		return inFile(path, err)
	}
	return inFile(path, read(&frames{source: io.NewSectionReader(file, 0, info.Size())}))
}

func (f *frames) decode(want Format, value any) error {
	found, err := f.format()
	if err != nil {
		return err
	}
	if err := want.accept(found); err != nil {
		return err
	}
	content, err := f.required(want.limit())
	if err != nil {
		return err
	}
	if f.offset != f.source.Size() {
		return fmt.Errorf("%w at byte %d: more follows the value", ErrDamaged, f.offset)
	}
	f.packed = nil // as large as the value, and not needed beside it
	return Unmarshal(content, value)
}
