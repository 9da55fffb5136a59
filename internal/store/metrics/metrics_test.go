package metrics_test

import (
	"bytes"
	"cmp"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/frugal/frugal/internal/store/metrics"
)

func add(t *testing.T, dir string, tensorBoard bool, losses map[int]float64, steps ...int) {
	t.Helper()
	w, err := metrics.Open(dir, tensorBoard)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range steps {
		err = cmp.Or(err, w.Add("a \"b\"", step, map[string]float64{"loss": losses[step], "none": math.NaN()}))
	}
	if err := cmp.Or(err, w.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestAResumedTrainingLeavesOneCurve(t *testing.T) {
	dir := t.TempDir()
	add(t, dir, false, map[int]float64{1: 9, 2: 8, 3: 7, 4: 6}, 1, 2, 3, 4)
	path := filepath.Join(dir, metrics.File)
	text, err := os.ReadFile(path)
	if err := cmp.Or(err, os.WriteFile(path, text[:len(text)-5], 0o666)); err != nil {
		t.Fatal(err)
	}
	add(t, dir, false, map[int]float64{2: 1e-7}, 2)
	curves, err := metrics.Read(dir)
	if want := []metrics.Curve{{Series: `a "b"`, Name: "loss", Steps: []int{1, 2}, Values: []float64{9, 1e-7}}}; err != nil || !reflect.DeepEqual(curves, want) {
		t.Errorf("got %v and %v, want %v", curves, err, want)
	}
}

// TensorBoard 2.22 read this example as the tag teaching/loss, with 2.5 at step 20 and 0.25 at step 40.
func TestEventsAreThoseThatTensorBoardRead(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(dir, metrics.EventsFile)
	want, err := os.ReadFile(path)
	if err := cmp.Or(err, os.Remove(path)); err != nil {
		t.Fatal(err)
	}
	add(t, dir, true, nil)
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %x and %v, want %x", got, err, want)
	}
}
