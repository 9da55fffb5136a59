package store

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// An Output is a file for people or other programs, at a path that the user chose.
type Output struct {
	Path  string
	Write func(io.Writer) error
	// Sources are files or folders that it is made from, and is as private as. The main output's hold for its parts.
	Sources []string
}

// A receipt lies hidden beside an output, and says what was written there.
type receipt struct {
	Kind string `json:"kind"`
	// Files has each file's SHA-256, by its path from the receipt's folder.
	Files map[string]string `json:"sha256"`
}

func receiptPath(main string) string {
	return filepath.Join(filepath.Dir(main), "."+filepath.Base(main)+".frugal")
}

// HasReceipt reports whether [Publish] has written to a path.
func HasReceipt(path string) bool {
	_, err := os.Stat(receiptPath(path))
	return err == nil
}

// Publish writes an output of some kind, such as "report", with any parts in or below its folder.
//
// It replaces a file only if that loses nothing of the user's: the file is empty, has the new
// content already, or is just as Publish left it for the same kind. Any other is an error, and
// then nothing is written. The last output's other parts are removed, unless they were edited.
func Publish(kind string, main Output, parts ...Output) error {
	dir, outputs := filepath.Dir(main.Path), append(parts[:len(parts):len(parts)], main)
	var last receipt
	// A receipt that cannot be read vouches for nothing.
	if text, err := os.ReadFile(receiptPath(main.Path)); err != nil || json.Unmarshal(text, &last) != nil || last.Kind != kind {
		last = receipt{}
	}
	names, sums := make([]string, len(outputs)), map[string]string{}
	for i := len(outputs) - 1; i >= 0; i-- {
		name, err := filepath.Rel(dir, outputs[i].Path)
		if names[i] = filepath.ToSlash(name); err == nil {
			sums[names[i]], err = outputs[i].admit(kind, last.Files[names[i]])
		}
		if err != nil {
			return inFile(outputs[i].Path, err)
		}
	}
	for i, output := range outputs {
		if sums[names[i]] != "" {
			continue
		}
		hash := sha256.New()
		if err := Replace(output.Path, func(w io.Writer) error { return output.Write(io.MultiWriter(w, hash)) }, main.Sources...); err != nil {
			return err
		}
		sums[names[i]] = hex.EncodeToString(hash.Sum(nil))
	}
	for name, written := range last.Files {
		if path := filepath.Join(dir, filepath.FromSlash(name)); sums[name] == "" && filepath.IsLocal(name) {
			if sum, _, err := sumOf(path); err == nil && sum == written {
				if err := os.Remove(path); err != nil {
					return err
				}
			}
		}
	}
	return Replace(receiptPath(main.Path), func(w io.Writer) error { return json.NewEncoder(w).Encode(receipt{kind, sums}) })
}

// admit refuses a file that is not the output's to replace. It returns the sum of one that needs no writing.
func (o Output) admit(kind, written string) (string, error) {
	sum, size, err := sumOf(o.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && (size == 0 || sum == written):
		return "", nil
	case err != nil:
		return "", err
	}
	switch same, err := o.IsWritten(); {
	case same || err != nil:
		return sum, err
	case written != "":
		return "", errors.New("has been edited since Frugal wrote it, and is kept; move it away, or choose another --out")
	}
	return "", fmt.Errorf("exists, and is kept since Frugal has no record of writing it as a %s; move it away, or choose another --out", kind)
}

// IsWritten reports whether the output's file has its content already.
func (o Output) IsWritten() (bool, error) {
	file, err := os.Open(o.Path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	old := &matcher{rest: bufio.NewReader(file)}
	if err := o.Write(old); old.differs {
		return false, nil
	} else if err != nil {
		return false, err
	}
	_, err = old.rest.ReadByte()
	return errors.Is(err, io.EOF), nil
}

// A matcher fails at the first write that is not what it reads, which spares the rest of a long job.
type matcher struct {
	rest    *bufio.Reader
	differs bool
}

func (m *matcher) Write(data []byte) (int, error) {
	old := make([]byte, len(data))
	if _, err := io.ReadFull(m.rest, old); err != nil || !bytes.Equal(old, data) {
		m.differs = true
		return 0, fs.ErrExist
	}
	return len(data), nil
}

func sumOf(path string) (sum string, size int64, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", 0, errIrregular
	}
	file, err := os.Open(path)
	if err != nil {
		return "", 0, err
	}
	defer file.Close()
	hash := sha256.New()
	size, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), size, err
}
