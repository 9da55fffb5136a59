package memory

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/kernels"
)

// tiny has five dimensions: vehicles, pets, money, food and the rest.
const tiny = "embedding/testdata/tiny"

func places(t *testing.T, m *Memory, query string, stage Stage) (found []string) {
	for _, hit := range must(m.Find(t.Context(), query, 5, stage)) {
		found = append(found, fmt.Sprint(hit.File, ":", hit.Line.Line))
	}
	return found
}

func TestAnyChangesLeaveWhatOneAddWould(t *testing.T) {
	encoder := encoderIn(t, tiny)
	pieces := []string{"car ", "Cars ", "dog ", "rent ", "12 ", "Ana: ", "\n", "\n", "\n"}
	for seed := range uint64(8) {
		dir, held, stream := filepath.Join(t.TempDir(), "changed"), map[string]string{}, random.Stream(seed, "changes")
		for range 8 {
			name, action, content := fmt.Sprint(stream.IntN(3)), stream.IntN(3), "\n"
			for range stream.IntN(30) {
				content = pieces[stream.IntN(len(pieces))] + content
			}
			if _, there := held[name]; there && action == 0 {
				must(Forget(t.Context(), dir, []string{name}))
				delete(held, name)
				continue
			}
			must(Add(t.Context(), dir, []Input{input(name, content)}, AddOptions{Encoder: encoder, Append: action == 1}))
			if action == 1 {
				content = held[name] + content
			}
			held[name] = content
		}
		var inputs []Input
		for name, content := range held {
			inputs = append(inputs, input(name, content))
		}
		must(Add(t.Context(), dir+"-once", inputs, AddOptions{Encoder: encoder}))
		scores := func(dir string) map[string]float32 {
			all := map[string]float32{}
			for _, hit := range must(must(Open(dir, nil)).Find(t.Context(), "Ana cars puppy 12", 100, Reordering)) {
				all[fmt.Sprint(hit.Place, hit.Text)] = hit.Score
			}
			return all
		}
		if changed, once := scores(dir), scores(dir+"-once"); !maps.Equal(changed, once) {
			t.Fatalf("seed %d: %v, want %v", seed, changed, once)
		}
	}
}

func TestLinesAreFoundByStemsNeighboursAndMeaning(t *testing.T) {
	m := stored(t, encoderIn(t, tiny),
		input("pets", "", "The puppy sleeps."), input("money", "We are paying the rent."), input("trip", "Ana: Where to?", "Bob: İSTANBUL, café."), input("road", "My truck is old."))
	for query, want := range map[string][]string{"payı": {"money:1"}, "istanbul cafe": {"trip:2", "trip:1"}, "dog": nil} {
		if got := places(t, m, query, Words); !slices.Equal(got, want) {
			t.Errorf("%s finds %v, want %v", query, got, want)
		}
	}
	for _, stage := range Stages[1:] {
		if dog, car := places(t, m, "dog", stage), places(t, m, "car", stage); dog[0] != "pets:2" || car[0] != "road:1" {
			t.Errorf("%s finds %v and %v", stage, dog, car)
		}
	}
	// One passage has one meaning, so only reordering tells its lines apart.
	m = stored(t, encoderIn(t, tiny), input("all", "puppy", "rent", "truck"))
	if meaning, reordered := places(t, m, "dog", Meaning), places(t, m, "dog", Reordering); meaning[0] != "all:3" || reordered[0] != "all:1" {
		t.Errorf("meaning finds %v, and reordering %v", meaning, reordered)
	}
}

func TestAddingAgainKeepsTheTimesOfOldLines(t *testing.T) {
	dir, day := t.TempDir(), func(d int) time.Time { return time.Date(2025, 1, d, 0, 0, 0, 0, time.UTC) }
	must(Add(t.Context(), dir, []Input{input("log", "one", "two")}, AddOptions{Time: day(1)}))
	must(Add(t.Context(), dir, []Input{input("log", "zero", "one", "two", "one")}, AddOptions{Time: day(2)}))
	m := must(Open(dir, nil))
	for row, want := range []int{2, 1, 1, 2} {
		if got := m.line(row); !got.Time.Equal(day(want)) {
			t.Errorf("%+v, want day %d", got, want)
		}
	}
}

func TestForgottenTextLeavesTheFolder(t *testing.T) {
	dir := t.TempDir()
	must(Add(t.Context(), dir, []Input{input("kept", "public"), input("gone", "hush")}, AddOptions{}))
	if _, err := Forget(t.Context(), dir, []string{"gone", "absent"}); err == nil || len(must(List(dir)).Sources) != 2 {
		t.Fatalf("a failed command changes the memory: %v", err)
	}
	must(Forget(t.Context(), dir, []string{"gone"}))
	var all any
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*.zst"))) {
		var value any
		check(t, store.ReadFile(path, must(store.FileFormat(path)), &value))
		all = []any{all, value}
	}
	if left := fmt.Sprintf("%s", all); strings.Contains(left, "hush") || strings.Contains(left, "gone") || !strings.Contains(left, "public") {
		t.Errorf("the folder holds %q", left)
	}
}

func TestSmallChangesLeaveFewSegments(t *testing.T) {
	dir := t.TempDir()
	for i := range 40 {
		must(Add(t.Context(), dir, []Input{input(fmt.Sprint(i), "a line")}, AddOptions{}))
	}
	if files := must(filepath.Glob(filepath.Join(dir, "segment-*"))); len(files) > 6 || len(must(Open(dir, nil)).rows) != 40 {
		t.Errorf("%d segments", len(files))
	}
}

// A remote is an encoder that is not stored. It counts its texts, and fails if it has an error.
type remote struct {
	texts *int
	err   error
}

func (remote) Name() string     { return "remote" }
func (remote) Identity() string { return "remote" }

func (r remote) Embed(_ context.Context, texts []string) (kernels.Matrix, error) {
	*r.texts += len(texts)
	return kernels.NewMatrix(len(texts), 2), r.err
}

func TestAnEndpointIsPaidOnceAndItsFailureChangesNothing(t *testing.T) {
	dir, texts, down := t.TempDir(), 0, errors.New("down")
	before := must(Add(t.Context(), dir, []Input{input("log", strings.Repeat("line\n", 40))}, AddOptions{Encoder: remote{texts: &texts}}))
	more := []Input{input("log", "more")}
	if _, err := Add(t.Context(), dir, more, AddOptions{Encoder: remote{new(int), down}}); !errors.Is(err, down) {
		t.Errorf("got %v", err)
	}
	if _, err := Add(t.Context(), dir, more, AddOptions{}); err == nil || !reflect.DeepEqual(must(List(dir)), before) {
		t.Errorf("with no address: %v", err)
	}
	must(Add(t.Context(), dir, more, AddOptions{Encoder: remote{texts: &texts}, Append: true}))
	if stage, why := must(Open(dir, nil)).Stage(); texts != 11 || stage != Words || !strings.Contains(why, "--embeddings") {
		t.Errorf("%d passages were sent, and the stage is %s: %s", texts, stage, why)
	}
	if _, err := Open(dir, encoderIn(t, tiny)); err == nil {
		t.Error("another model's vectors are compared")
	}
}

func TestALostCatalogIsNotTakenForAnEmptyOne(t *testing.T) {
	dir := t.TempDir()
	must(Add(t.Context(), dir, []Input{input("a", "text")}, AddOptions{}))
	check(t, os.Remove(filepath.Join(dir, catalogName)))
	if _, err := Add(t.Context(), dir, []Input{input("b", "text")}, AddOptions{}); err == nil || len(must(filepath.Glob(filepath.Join(dir, "segment-*")))) != 1 {
		t.Errorf("got %v", err)
	}
}

// The child gives two sources the same new number for ever, so that a reader who sees two numbers has seen half a change.
func TestAKillOrAReaderFindsAllOfAChangeOrNone(t *testing.T) {
	write := func(dir string, round int) {
		text := strings.Repeat(fmt.Sprintln("round", round), 50)
		must(Add(t.Context(), dir, []Input{input("a", text), input("b", text)}, AddOptions{}))
	}
	for round := 1; os.Getenv("MEMORY_TO_WRITE") != ""; round++ {
		write(os.Getenv("MEMORY_TO_WRITE"), round)
	}
	dir := t.TempDir()
	read := func() string {
		m := must(Open(dir, nil))
		if len(m.rows) != 100 || m.rows[0].text != m.rows[99].text {
			t.Fatalf("%d lines, from %q", len(m.rows), m.rows[0].text)
		}
		return m.rows[0].text
	}
	for kill := range 10 {
		write(dir, 0)
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		child.Env = append(os.Environ(), "MEMORY_TO_WRITE="+dir)
		check(t, child.Start())
		for read() == "round 0" {
			time.Sleep(time.Millisecond)
		}
		for range 3 * kill {
			read()
		}
		check(t, child.Process.Kill())
		if child.Wait() == nil {
			t.Fatal("the child ended by itself")
		}
		read()
	}
	write(dir, 0)
	if files := must(os.ReadDir(dir)); len(files) != 4 {
		t.Errorf("the folder is left with %v", files)
	}
}
