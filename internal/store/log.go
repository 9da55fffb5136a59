package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"sync"
	"time"
)

const (
	batchSize = 256 << 10              // bytes of records that fill a frame
	syncDelay = 400 * time.Millisecond // leaves the disk most of the promised second
)

// Log is an append-only file of records, safe for concurrent use. A record is
// durable within a second of Append, and at once after Sync or Close. After a
// write or sync fails every call fails, and the log must be opened again.
// Only one Log may have a file open: keep it in a [Folder].
type Log[T any] struct {
	path   string
	format Format
	file   *os.File

	syncing sync.Mutex // held while waiting for the disk, which Append never does

	mutex   sync.Mutex
	encoder encoder
	batch   []byte      // records that are in no frame yet
	frame   []byte      // reused
	timer   *time.Timer // set while any record is not durable
	failure error
}

// OpenLog opens the log at path for appending, and creates it if it is missing.
// It passes each finished record to replay, which may be nil, and cuts off a
// frame that a crash left unfinished. Any other damage is an error, as is an
// older version, whose first frame would misname the new records.
func OpenLog[T any](path string, f Format, replay func(T) error) (*Log[T], error) {
	if found, err := FileFormat(path); err == nil && found.Name == f.Name && found.Version < f.Version {
		return nil, fmt.Errorf("%s: holds %q version %d, which this Frugal can read but not add to; choose another folder",
			path, found.Name, found.Version)
	}
	var end int64
	err := readFrames(path, func(file *frames) (err error) {
		end, err = replayLog(file, f, replay)
		return err
	})
	if err != nil && (end > 0 || !errors.Is(err, fs.ErrNotExist)) {
		return nil, err
	}
	if end == 0 {
		if end, err = createLog(path, f); err != nil {
			return nil, err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, inFile(path, err)
	}
	if err := cutAt(file, end); err != nil {
		file.Close()
		return nil, inFile(path, err)
	}
	return &Log[T]{path: path, format: f, file: file}, nil
}

func createLog(path string, f Format) (size int64, err error) {
	head, err := f.frame()
	if err != nil {
		return 0, err
	}
	return int64(len(head)), Replace(path, func(w io.Writer) error {
		_, err := w.Write(head)
		return err
	})
}

// cutAt ends a file at size and goes there. It syncs, since the replayed
// records now count as finished and their writer may have died before it did.
func cutAt(file *os.File, size int64) error {
	if err := file.Truncate(size); err != nil {
		return err
	}
	if _, err := file.Seek(size, io.SeekStart); err != nil {
		return err
	}
	return disk.sync(file)
}

// Append adds a record to the log.
func (l *Log[T]) Append(record T) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.failure != nil {
		return l.failure
	}
	Watch(l.format, record)
	data, err := l.encoder.encode(&record, MaxRecordSize)
	if err != nil {
		return inFile(l.path, err)
	}
	l.batch = append(l.batch, data...)
	if l.timer == nil {
		// The next call reports a failure.
		l.timer = time.AfterFunc(syncDelay, func() { _ = l.Sync() })
	}
	if len(l.batch) >= batchSize {
		l.writeBatch()
	}
	return l.failure
}

// writeBatch needs the mutex held.
func (l *Log[T]) writeBatch() {
	if l.failure != nil || len(l.batch) == 0 {
		return
	}
	frame, err := appendFrame(l.frame[:0], l.batch)
	if err == nil {
		_, err = disk.write(l.file, frame)
	}
	l.frame, l.batch, l.failure = frame, l.batch[:0], inFile(l.path, err)
}

// Sync makes every record appended so far durable, and visible to [Records].
func (l *Log[T]) Sync() error {
	l.syncing.Lock()
	defer l.syncing.Unlock()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.timer == nil {
		return l.failure
	}
	l.timer.Stop()
	l.timer = nil
	if l.writeBatch(); l.failure != nil {
		return l.failure
	}
	l.mutex.Unlock()
	err := disk.sync(l.file)
	l.mutex.Lock()
	l.failure = cmp.Or(l.failure, inFile(l.path, err))
	return l.failure
}

// Close syncs and closes the log, and notes its size for [CheckClosed]. It must
// follow the last Append, and a second call does nothing.
func (l *Log[T]) Close() error {
	err := l.Sync()
	if errors.Is(err, fs.ErrClosed) {
		return nil
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.failure = inFile(l.path, fs.ErrClosed)
	if err := cmp.Or(err, inFile(l.path, l.file.Close())); err != nil {
		return err
	}
	return noteSize(l.path)
}

// Records yields the finished records of the log at path in order, holding one
// frame in memory. It changes nothing and may run beside a writer. An error is
// the last thing yielded; for a missing log it satisfies errors.Is(err, fs.ErrNotExist).
func Records[T any](path string, f Format) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		stopped := errors.New("stopped")
		err := readFrames(path, func(file *frames) error {
			_, err := replayLog(file, f, func(record T) error {
				if !yield(record, nil) {
					return stopped
				}
				return nil
			})
			return err
		})
		if err != nil && !errors.Is(err, stopped) {
			var none T
			yield(none, err)
		}
	}
}

// replayLog passes on the finished records, and returns the offset at which they end.
func replayLog[T any](file *frames, want Format, replay func(T) error) (int64, error) {
	found, err := file.format()
	if errors.Is(err, errTorn) {
		return 0, nil
	}
	if err := cmp.Or(err, want.accept(found)); err != nil {
		return 0, err
	}
	var decoder decoder
	for {
		batch, err := file.next(batchSize + MaxRecordSize)
		switch {
		case errors.Is(err, io.EOF), errors.Is(err, errTorn):
			return file.offset, nil
		case errors.Is(err, ErrDamaged):
			return file.offset, fmt.Errorf("%w; restore the file, or truncate it to %d bytes to keep the records before",
				err, file.offset)
		case err != nil:
			return file.offset, err
		}
		for replay != nil && len(batch) > 0 {
			var record T
			if batch, err = decoder.decode(batch, &record); err != nil {
				return file.offset, err
			}
			if err := replay(record); err != nil {
				return file.offset, err
			}
		}
	}
}
