package task

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/random"
)

// written puts a file below a folder, and returns its path.
func written(dir, name, text string) string {
	path := filepath.Join(dir, name)
	must(0, os.MkdirAll(filepath.Dir(path), 0o777))
	must(0, os.WriteFile(path, []byte(text), 0o666))
	return path
}

const stripesTask = `fields = [{name = "class", type = "choice"}]
image = {side = 16, patches = 2, patterns = 16}
model = {width = 16, layers = 1, experts = 2, expert_width = 16}
training = {epochs = 20, rate = 0.02}
`

// stripes makes a folder of images in two classes, which differ in their stripes' direction, and in colour only if told to.
func stripes(t *testing.T, coloured bool) string {
	t.Helper()
	dir, stream := t.TempDir(), random.Stream(0, "stripes")
	for i := range 160 {
		m, phase := image.NewRGBA(image.Rect(0, 0, 16, 16)), stream.IntN(4)
		for at := range 16 * 16 {
			along := [2]int{at / 16, at % 16}[i%2]
			level := uint8((along+phase)%4/2*128 + stream.IntN(100))
			c := color.RGBA{level, level, level, 255}
			if coloured && i%2 == 0 {
				c.R = 0
			}
			m.Set(at%16, at/16, c)
		}
		var file bytes.Buffer
		must(0, png.Encode(&file, m))
		written(dir, fmt.Sprintf("%s/%03d.png", [2]string{"across", "down"}[i%2], i), file.String())
	}
	return dir
}

func TestImagesAreLearnedFromAFolderAndPredictionsNameThem(t *testing.T) {
	dir, task := stripes(t, false), must(Read(written(t.TempDir(), "task.toml", stripesTask)))
	written(dir, "down/notes.txt", "")
	written(dir, "down/._001.png", "")
	f := must(Prepare(t.TempDir(), task, dir))
	if p := f.Preparation; p.Training != 112 || p.Fields[0].Shortcut > 0.8 || !p.Provisional || !strings.Contains(f.Warnings[0], "notes.txt") {
		t.Errorf("got %+v, and the warnings %q", p, f.Warnings)
	}
	must(f.Train(t.Context(), Supervised, Options{}))
	if r := must(f.Test(t.Context(), Options{})); r.Accuracy < 0.95 {
		t.Errorf("the accuracy is %g", r.Accuracy)
	}
	var blank bytes.Buffer
	must(0, png.Encode(&blank, image.NewGray(image.Rect(0, 0, 40, 30))))
	path := written(dir, "a.png", blank.String())
	p := must(must(Open(f.Dir)).Predictor(Supervised))
	got, _, err := p.PredictFrom(t.Context(), Inputs{Paths: []string{dir}}, 1)
	must(0, err)
	if last := got[160]; got[0].File != path || !got[0].Unfamiliar || last.File != filepath.Join(dir, "down", "159.png") || last.Fields["class"].text() != "down" {
		t.Errorf("got %+v and %+v", got[0], last)
	}

	written(dir, "a.png", blank.String()[:50])
	cause := path + ": the image cannot be read"
	again, warnings, err := p.PredictFrom(t.Context(), Inputs{Paths: []string{dir}}, 1)
	must(0, err)
	if a := again[0].Fields["class"]; again[0].File != path || a.Value != nil || !again[0].Review || !strings.HasPrefix(a.Reason, cause) || !strings.HasPrefix(warnings[1], cause) {
		t.Errorf("a damaged image gives %+v, and the warnings %q", again[0], warnings)
	}
	if !reflect.DeepEqual(again[1:], got[1:]) {
		t.Error("a damaged image changes the answers for the others")
	}
	for want, in := range map[string]Inputs{
		cause:                  {Paths: []string{path}},
		"missing.png":          {Paths: []string{dir, "missing.png"}},
		`has no column "name"`: {Paths: []string{dir}, ID: new("name")},
	} {
		if _, _, err := p.PredictFrom(t.Context(), in, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", in.Paths, err, want)
		}
	}
}

func TestAColumnOfPathsIsAFolderAndColourIsCaughtAsAShortcut(t *testing.T) {
	dir, task := stripes(t, true), must(Read(written(t.TempDir(), "task.toml", stripesTask)))
	fromFolder, table := must(Prepare(t.TempDir(), task, dir)).Preparation, "file,class\n"
	for i := range 160 {
		table += fmt.Sprintf("%s/%03d.png,%[1]s\n", [2]string{"across", "down"}[i%2], i)
	}
	if p := must(Prepare(t.TempDir(), task, written(dir, "all.csv", table))).Preparation; p.Seal != fromFolder.Seal || p.Fields[0].Shortcut != 1 {
		t.Errorf("got %+v", p)
	}
	if _, err := Prepare(t.TempDir(), task, written(dir, "all.csv", table+"gone.png,down")); err == nil || !strings.Contains(err.Error(), "all.csv:162: "+filepath.Join(dir, "gone.png")) {
		t.Errorf("a missing image gives %v", err)
	}
}

func TestALinkedClassIsReadAndASingleClassIsRefused(t *testing.T) {
	dir, linked, task := stripes(t, false), t.TempDir(), must(Read(written(t.TempDir(), "task.toml", stripesTask)))
	link := func(to, name string) {
		if err := os.Symlink(to, filepath.Join(linked, name)); err != nil {
			t.Skip(err)
		}
	}
	refused := func(cause string) {
		t.Helper()
		if _, err := task.readExamples(Sources{Examples: []string{linked}}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	link(filepath.Join(dir, "across"), "across")
	refused(`every image has the class "across"`)
	task.Fields[0].Choices = nil
	link(filepath.Join(dir, "down"), "down")
	if in := must(task.readExamples(Sources{Examples: []string{linked}})); len(in.examples) != 160 || len(in.warnings) > 0 {
		t.Errorf("got %d examples, and the warnings %q", len(in.examples), in.warnings)
	}
	link(linked, "loop")
	refused("loop: is a link to a folder that it lies in")
}
