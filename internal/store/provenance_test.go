package store

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestAFolderNotesEachCommandThatWorkedInItOnce(t *testing.T) {
	dir, format := t.TempDir(), Format{Name: "example", Version: 1}
	t.Cleanup(func() { Arguments = nil })
	give := func(recipe int, arguments ...string) {
		Arguments = arguments
		if folder, err := AmendFolder(dir, format, recipe, func(_ *Folder, stored int) (int, error) {
			if recipe < stored {
				return 0, errors.New("refused")
			}
			return recipe, nil
		}); err == nil {
			folder.Close()
		}
	}
	give(1, "begin", "it's")
	give(1, "begin", "it's")
	give(0, "refused")
	// As an editor may leave it.
	path := filepath.Join(dir, ProvenanceFile)
	text, err := os.ReadFile(path)
	if err := errors.Join(err, os.WriteFile(path, append(text, "a note"...), 0o666)); err != nil {
		t.Fatal(err)
	}
	give(2, "extend", "a b")

	var got []string
	for _, i := range Provenance(dir) {
		_, arguments, _ := strings.Cut(i.Line(), " ")
		got = append(got, arguments)
	}
	if want := []string{`begin 'it'\''s'`, `extend 'a b'`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
