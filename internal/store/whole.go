package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// sizePath names the hidden note of a log's size when it was last closed. A log
// that was cut between two frames is otherwise as sound as a whole one.
func sizePath(log string) string {
	return filepath.Join(filepath.Dir(log), "."+filepath.Base(log)+".size")
}

func noteSize(log string) error {
	info, err := os.Stat(log)
	if err != nil {
		return inFile(log, err)
	}
	// It needs no sync, since a note that is lost or cut only asks for less.
	return os.WriteFile(sizePath(log), strconv.AppendInt(nil, info.Size(), 10), 0o666)
}

// CheckClosed returns an error if the log at path holds less than when it was last
// closed. A log that was never closed passes, as does one of version 0.1.0.
func CheckClosed(path string) error {
	note, err := os.ReadFile(sizePath(path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	written, _ := strconv.ParseInt(string(note), 10, 64) // 0 without a note
	switch info, err := os.Stat(path); {
	case written == 0:
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: %w: the file is gone", path, ErrDamaged)
	case err != nil:
		return inFile(path, err)
	case info.Size() < written:
		return fmt.Errorf("%s: %w at %d of its %d bytes", path, errTorn, info.Size(), written)
	}
	return nil
}

// Count returns how many finished records the log at path holds, without decoding them.
func Count(path string) (records int, err error) {
	err = readFrames(path, func(file *frames) error {
		_, err := file.format()
		for err == nil {
			var batch []byte
			batch, err = file.next(batchSize + MaxRecordSize)
			for ; err == nil && len(batch) > 0; records++ {
				var size int
				size, err = measure(batch, nil)
				batch = batch[size:]
			}
		}
		if errors.Is(err, io.EOF) || errors.Is(err, errTorn) {
			return nil
		}
		return err
	})
	return records, err
}
