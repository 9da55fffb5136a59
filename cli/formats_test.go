package cli

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frugal/frugal/internal/store"
)

const (
	moduleRoot = ".."
	// current holds the only examples that -update remakes. A release keeps a copy beside it.
	current = moduleRoot + "/testdata/current"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// filesIn lists the files below dir, by their paths from there.
func filesIn(t *testing.T, dir string) (files []string) {
	t.Helper()
	check(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && err == nil && strings.HasPrefix(entry.Name(), "."); {
		case hidden && entry.IsDir():
			return fs.SkipDir
		case err == nil && !hidden && !entry.IsDir():
			files = append(files, name)
		}
		return err
	}))
	return files
}

// storedIn lists by format the files below dir that the store wrote.
func storedIn(t *testing.T, dir string) map[store.Format][]string {
	t.Helper()
	stored := map[store.Format][]string{}
	for _, name := range filesIn(t, dir) {
		if format, err := store.FileFormat(filepath.Join(dir, name)); err == nil {
			stored[format] = append(stored[format], name)
		}
	}
	return stored
}

// declaredFormats reads the source, so that a new format needs no list to be found.
func declaredFormats(t *testing.T) (formats []store.Format) {
	t.Helper()
	declaration := regexp.MustCompile(`store\.Format\{(?:Name: "([^"]+)", Version: (\d+))?`)
	for _, name := range filesIn(t, moduleRoot) {
		// Workers' messages are never stored, and pass only between equal builds.
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(name, "internal/workers/") {
			continue
		}
		source, err := os.ReadFile(filepath.Join(moduleRoot, name))
		check(t, err)
		for _, found := range declaration.FindAllStringSubmatch(string(source), -1) {
			version, err := strconv.Atoi(found[2])
			if err != nil {
				t.Fatalf("%s: spell out each format's name and version", name)
			}
			formats = append(formats, store.Format{Name: found[1], Version: version})
		}
	}
	return formats
}

// eachField visits the dotted name of each field in a decoded value.
func eachField(name string, value any, visit func(string)) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			visit(name + "." + key)
			eachField(name+"."+key, field, visit)
		}
	case []any:
		for _, element := range value {
			eachField(name, element, visit)
		}
	}
}

// fieldsIn names every field that the stored files below dir hold, with its format.
func fieldsIn(t *testing.T, dir string) map[string]bool {
	t.Helper()
	fields := map[string]bool{}
	for format, names := range storedIn(t, dir) {
		for _, name := range names {
			for value, err := range store.Records[any](filepath.Join(dir, name), format) {
				check(t, err)
				eachField(fmt.Sprintf("%s %d: ", format.Name, format.Version), value, func(name string) { fields[name] = true })
			}
		}
	}
	return fields
}

// A reader skips the fields that it does not know, so opening an example cannot show that one was renamed.
func TestFormatsKeepEveryFieldOfTheirExamples(t *testing.T) {
	fresh := t.TempDir()
	if !t.Run("making", func(t *testing.T) {
		t.Chdir(fresh)
		for _, e := range examples {
			check(t, e.make(t.Context()))
		}
	}) {
		return
	}
	if *update {
		check(t, os.RemoveAll(current))
		for _, name := range filesIn(t, fresh) {
			data, err := os.ReadFile(filepath.Join(fresh, name))
			check(t, err)
			check(t, os.MkdirAll(filepath.Dir(filepath.Join(current, name)), 0o777))
			check(t, os.WriteFile(filepath.Join(current, name), data, 0o666))
		}
	}
	written := fieldsIn(t, fresh)
	for field := range fieldsIn(t, current) {
		if !written[field] {
			t.Errorf("%s is no longer written; see docs/formats.md", field)
		}
	}
}

func TestFormatsEachHaveAnExampleAndAPlaceInTheManual(t *testing.T) {
	manual, err := os.ReadFile(moduleRoot + "/docs/formats.md")
	check(t, err)
	stored, declared := storedIn(t, filepath.Dir(current)), declaredFormats(t)
	for _, format := range declared {
		if len(stored[format]) == 0 {
			t.Errorf("%q version %d has no example in testdata; see docs/formats.md", format.Name, format.Version)
		}
		if row := fmt.Sprintf("| `%s` | %d |", format.Name, format.Version); !strings.Contains(string(manual), row) {
			t.Errorf("docs/formats.md has no row %s", row)
		}
	}
	for format, names := range storedIn(t, current) {
		if !slices.Contains(declared, format) {
			t.Errorf("%s holds %q version %d, which the source does not declare", names[0], format.Name, format.Version)
		}
	}
}

// copyOf returns a copy of a folder, for work that writes there.
func copyOf(t *testing.T, dir string) string {
	t.Helper()
	copied := t.TempDir()
	check(t, os.CopyFS(copied, os.DirFS(dir)))
	return copied
}

// exampleOf returns the example that a file is part of.
func exampleOf(t *testing.T, name string) example {
	t.Helper()
	top, _, _ := strings.Cut(name, "/")
	at := slices.IndexFunc(examples, func(e example) bool { return e.path == top })
	if at < 0 {
		t.Fatalf("nothing opens %s", name)
	}
	return examples[at]
}

func TestFormatsOfEveryReleaseOpen(t *testing.T) { openEveryRelease(t) }

func openEveryRelease(t *testing.T) {
	t.Helper()
	releases, err := os.ReadDir(filepath.Dir(current))
	check(t, err)
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) {
			t.Chdir(copyOf(t, filepath.Join(filepath.Dir(current), release.Name())))
			entries, err := os.ReadDir(".")
			check(t, err)
			for _, entry := range entries {
				if err := exampleOf(t, entry.Name()).open(t.Context()); err != nil {
					t.Errorf("%s: %v", entry.Name(), err)
				}
			}
		})
	}
}

func TestFormatsOfNewerSealsAndRegistrationsAreRefused(t *testing.T) {
	for _, name := range []string{"sealed/main.toml", "sealed/registration.toml"} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(copyOf(t, current))
			text, err := os.ReadFile(name)
			check(t, err)
			check(t, os.WriteFile(name, []byte(strings.Replace(string(text), "version = 1", "version = 2\nnovelty = 1", 1)), 0o666))
			if err := openSealed(t.Context()); err == nil || !strings.Contains(err.Error(), "is 2, and this Frugal reads version 1") {
				t.Errorf("got %v", err)
			}
		})
	}
}

// The refusals also show that opening an example reads each of its formats.
func TestFormatsOfANewerVersionAreRefused(t *testing.T) {
	latest := map[string]int{}
	for _, format := range declaredFormats(t) {
		latest[format.Name] = max(latest[format.Name], format.Version)
	}
	t.Chdir(copyOf(t, current))
	for format, names := range storedIn(t, ".") {
		name, newer := names[0], store.Format{Name: format.Name, Version: latest[format.Name] + 1}
		check(t, os.Rename(name, "kept"))
		check(t, store.WriteFile(name, newer, nil))
		want := fmt.Sprintf("%s: holds %q version %d, and this Frugal reads up to version %d; upgrade Frugal",
			filepath.FromSlash(name), newer.Name, newer.Version, newer.Version-1)
		if err := exampleOf(t, name).open(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		check(t, os.Rename("kept", name))
	}
}
