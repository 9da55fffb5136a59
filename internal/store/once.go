package store

import (
	"errors"
	"fmt"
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

// Holds checks that the value stored at path is the one that a run reports.
func Holds[T any](path string, format Format, reported T) error {
	var stored T
	if err := ReadFile(path, format, &stored); err != nil {
		return err
	}
	if err := CheckFigures(reported, stored); err != nil {
		return fmt.Errorf("%s: it differs from what the run reports", path)
	}
	return nil
}
