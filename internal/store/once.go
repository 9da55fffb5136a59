package store

import (
	"errors"
	"io/fs"
)

// Once returns the value stored at path, and works it out and stores it if there is none.
func Once[T any](path string, format Format, work func() (T, error)) (T, error) {
	var value T
	err := ReadFile(path, format, &value)
	if !errors.Is(err, fs.ErrNotExist) {
		return value, err
	}
	if value, err = work(); err != nil {
		return value, err
	}
	return value, WriteFile(path, format, value)
}
