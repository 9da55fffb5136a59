package survey

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

func mainSet(t *testing.T, count int) boards.Set {
	t.Helper()
	set, err := Choice{Name: "main", DefaultCount: count, Seed: 3}.Set(boards.Source{}, game.Test)
	if err != nil {
		t.Fatal(err)
	}
	return set.(boards.Set)
}

func TestAFileHoldsTheSetInOrder(t *testing.T) {
	set, path, reported := mainSet(t, 2*chunkSize+1), filepath.Join(t.TempDir(), "boards.jsonl.gz"), 0
	if err := Write(t.Context(), set, path, Options{Workers: 4, Progress: func(n int) { reported += n }}); err != nil {
		t.Fatal(err)
	}
	saved, err := Choice{Name: path, DefaultCount: 1}.Set(boards.Source{}, game.Test)
	if err != nil || saved.Len() != set.Len() || reported != set.Len() {
		t.Fatalf("%d boards saved and %d reported, with error %v", saved.Len(), reported, err)
	}
	for index, got := range saved.(boards.Set).Boards {
		if want, err := set.At(index); err != nil || got != want {
			t.Fatalf("board %d differs, with error %v", index, err)
		}
	}
}

func TestAnInterruptedWriteKeepsTheOldFile(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "boards.jsonl")
	if err := Write(t.Context(), mainSet(t, 1), path, Options{}); err != nil {
		t.Fatal(err)
	}
	old, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := Write(ctx, mainSet(t, 1_000_000), path, Options{Progress: func(int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got error %v", err)
	}
	if content, err := os.ReadFile(path); err != nil || string(content) != string(old) {
		t.Errorf("the file holds %d bytes, with error %v", len(content), err)
	}
	if files, err := os.ReadDir(dir); err != nil || len(files) != 2 { // with its receipt
		t.Errorf("the folder holds %v, with error %v", files, err)
	}
}
