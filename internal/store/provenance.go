package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/release"
)

// ProvenanceFile has a line for each different command that has worked in a folder. No result rests on it.
const ProvenanceFile = "provenance.jsonl"

// Arguments are the command's, as folders record them. Only the program can tell
// which of them are keys, so there are none unless it sets them before it opens a folder.
var Arguments []string

// An Invocation is one use of a program.
type Invocation struct {
	// Command starts with the program's name.
	Command []string `json:"command"`
	Version string   `json:"version"`
}

var plainWord = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Line returns the command as a POSIX shell takes it.
func (i Invocation) Line() string {
	words := slices.Clone(i.Command)
	for at, word := range words {
		if !plainWord.MatchString(word) {
			words[at] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// Provenance returns the invocations that have worked in a folder, in order. It
// passes over what it cannot read, and a folder of release 0.1 has none.
func Provenance(dir string) (all []Invocation) {
	text, _ := os.ReadFile(filepath.Join(dir, ProvenanceFile))
	for line := range bytes.Lines(text) {
		var i Invocation
		if json.Unmarshal(line, &i) == nil && len(i.Command) > 0 {
			all = append(all, i)
		}
	}
	return all
}

func (f *Folder) noteInvocation() error {
	now := Invocation{append([]string{release.Program()}, Arguments...), release.Build()}
	if slices.ContainsFunc(Provenance(f.dir), func(then Invocation) bool { return reflect.DeepEqual(then, now) }) {
		return nil
	}
	earlier, err := os.ReadFile(f.Path(ProvenanceFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(earlier) > 0 && !bytes.HasSuffix(earlier, []byte("\n")) {
		earlier = append(earlier, '\n')
	}
	return Replace(f.Path(ProvenanceFile), func(w io.Writer) error {
		if _, err := w.Write(earlier); err != nil {
			return err
		}
		encoder := json.NewEncoder(w)
		encoder.SetEscapeHTML(false)
		return encoder.Encode(now)
	})
}
