package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

type recipe struct {
	Turns  int             `json:"turns"`
	Arms   []string        `json:"arms"`
	Rate   *float64        `json:"rate,omitempty"`
	Stages []sample        `json:"stages"`
	Prices map[int]float64 `json:"prices"`
}

func TestEachDifferenceInARecipeIsNamed(t *testing.T) {
	type older struct {
		Turns int `json:"turns"`
	}
	for _, test := range []struct {
		stored, now any
		want        []string
	}{
		{recipe{Turns: 8}, &recipe{Turns: 8, Arms: []string{}}, nil},
		{recipe{Turns: 8, Arms: []string{"a", "b"}}, recipe{Turns: 6, Arms: []string{"a b"}},
			[]string{`arms: ["a", "b"], now ["a b"]`, "turns: 8, now 6"}},
		{recipe{}, recipe{Rate: new(0.0)}, []string{"rate: unset, now 0"}},
		{recipe{Stages: []sample{{}, {Small: -1}}}, recipe{Stages: []sample{{}, {}}}, []string{"stages[1].small: -1, now 0"}},
		{recipe{Prices: map[int]float64{1: 0.5, 2: 1}}, recipe{Prices: map[int]float64{2: 1}}, []string{"prices.1: 0.5, now unset"}},
		{struct{}{}, older{}, nil},
		{struct{}{}, older{Turns: 8}, []string{"turns: 0, now 8"}},
		{older{Turns: 8}, struct{}{}, []string{"turns: 8, now unset"}},
		{"a", 1, []string{`recipe: "a", now 1`}},
	} {
		stored, err := Marshal(test.stored)
		check(t, err)
		if got, err := differences(stored, test.now); err != nil || !slices.Equal(got, test.want) {
			t.Errorf("got %q, %v; want %q", got, err, test.want)
		}
	}
}

func TestAFolderCanBeInspectedWhileItIsLocked(t *testing.T) {
	dir := t.TempDir()
	if _, err := FolderFormat(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an empty folder gave %v", err)
	}
	folder, err := OpenFolder(dir, testFormat, recipe{Turns: 8})
	check(t, err)
	defer folder.Close()
	var read recipe
	check(t, ReadRecipe(dir, testFormat, &read))
	if format, err := FolderFormat(dir); err != nil || format != testFormat || read.Turns != 8 {
		t.Errorf("read %+v of format %v, %v", read, format, err)
	}
}

func TestARefusalLeavesTheFolderReadyToResume(t *testing.T) {
	dir := t.TempDir()
	open := func(f Format, turns int) error {
		folder, err := OpenFolder(dir, f, recipe{Turns: turns})
		if err != nil {
			return err
		}
		return folder.Close()
	}
	check(t, open(testFormat, 8))
	wantError(t, open(testFormat, 6), "turns: 8, now 6")
	wantError(t, open(Format{Name: "other", Version: 2}, 8), `holds "sample", not "other"; choose another folder`)
	wantError(t, open(Format{Name: "sample", Version: 1}, 8), "upgrade Frugal")
	check(t, open(testFormat, 8))
}

func TestAUsersFolderIsLeftUntouched(t *testing.T) {
	for name, want := range map[string]string{"thesis.tex": `holds "thesis.tex"`, RecipeFile: "not a file that Frugal wrote"} {
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666))
		_, err := OpenFolder(dir, testFormat, recipe{})
		wantError(t, err, want)
		_, err = OpenFolder(filepath.Join(dir, name), testFormat, recipe{})
		wantError(t, err, "not a directory")
		if entries, err := os.ReadDir(dir); err != nil || len(entries) != 1 {
			t.Errorf("the folder now holds %v, %v", entries, err)
		}
	}
}
