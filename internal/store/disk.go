package store

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var errIrregular = errors.New("not a regular file")

// disk holds the calls on which durability rests, so that tests can fail each in turn.
var disk = struct {
	write  func(*os.File, []byte) (int, error)
	sync   func(*os.File) error
	rename func(from, to string) error
}{(*os.File).Write, (*os.File).Sync, rename}

type diskWriter struct{ file *os.File }

func (w diskWriter) Write(data []byte) (int, error) { return disk.write(w.file, data) }

// Replace gives path the content that write produces, making its folder if
// need be. Whatever fails, and wherever the process is killed, path holds all
// of its old content or all of the new. The writer is buffered. The file is as
// private as any sources that it is made from: see [KeepPrivate].
func Replace(path string, write func(io.Writer) error, sources ...string) error {
	return inFile(path, replace(path, write, sources))
}

func replace(path string, write func(io.Writer) error, sources []string) error {
	// A rename would put a file in the place of a link or a device.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			return errIrregular
		}
		mode = old.Mode().Perm()
	}
	dir := filepath.Dir(path)
	if err := makeDir(dir); err != nil {
		return err
	}
	sweep(dir)
	partial, release, err := createPartial(dir, mode)
	if err != nil {
		return err
	}
	defer release()
	defer os.Remove(partial.Name())
	if err := KeepPrivate(partial.Name(), sources...); err != nil {
		return errors.Join(err, partial.Close())
	}
	if err := fill(partial, write); err != nil {
		return err
	}
	if err := disk.rename(partial.Name(), path); err != nil {
		return err
	}
	return syncDir(dir)
}

// fill writes, syncs and closes a file.
func fill(file *os.File, write func(io.Writer) error) error {
	defer file.Close()
	buffer := bufio.NewWriterSize(diskWriter{file}, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	if err := buffer.Flush(); err != nil {
		return err
	}
	if err := disk.sync(file); err != nil {
		return err
	}
	return file.Close()
}

// makeDir is os.MkdirAll with each new folder's name made durable.
func makeDir(dir string) error {
	_, err := os.Stat(dir)
	parent := filepath.Dir(filepath.Clean(dir))
	if !errors.Is(err, fs.ErrNotExist) || parent == dir {
		return err
	}
	if err := makeDir(parent); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return syncDir(parent)
}

// inFile words err as "PATH: cause", without the system call or partial file behind it.
func inFile(path string, err error) error {
	if err == nil {
		return nil
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Error() == err.Error() {
		err = failed.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}
