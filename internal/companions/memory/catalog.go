package memory

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/frugal/frugal/internal/store"
)

var (
	folderFormat  = store.Format{Name: "memory", Version: 1}
	catalogFormat = store.Format{Name: "memory catalog", Version: 1}
)

const catalogName = "catalog.zst"

// A catalog says which files make up a memory.
type catalog struct {
	Segments []listing `json:"segments"`
	Encoder  encoding  `json:"encoder"`
	// Files counts those ever named, so that no name is used twice.
	Files int `json:"files"`
	// Changed is the latest [Source.Added], which only rises whatever the clock does.
	Changed int64 `json:"changed"`
}

// A listing is a segment's number and contents.
type listing struct {
	File    int      `json:"file"`
	Sources []Source `json:"sources"`
}

// An encoding says where the vectors came from. Its zero value means that there are none.
type encoding struct {
	Name     string `json:"name"`
	Identity string `json:"identity"`
	// Matrix is the number of a static matrix's file. An endpoint has none, and its address is not kept.
	Matrix int `json:"matrix"`
}

// A Source is a stored file.
type Source struct {
	Name string `json:"file"`
	// Path is where it was read, and is empty for a text with a name of the user's choosing.
	Path string `json:"path"`
	// Lines counts those that are not blank.
	Lines int `json:"lines"`
	Bytes int `json:"bytes"`
	// Added is in microseconds since 1970.
	Added int64 `json:"added"`
}

// Contents is what a memory holds.
type Contents struct {
	Sources []Source `json:"sources"`
	// Embeddings names the model behind the vectors, if there are any.
	Embeddings string `json:"embeddings"`
}

// Is reports whether a folder holds a memory.
func Is(dir string) bool { return store.IsFolderOf(dir, folderFormat) }

// List returns a memory's contents, oldest first, without reading its lines.
func List(dir string) (Contents, error) {
	c, err := readCatalog(dir)
	return c.contents(), err
}

func (c catalog) contents() Contents {
	sources := []Source{}
	for _, segment := range c.Segments {
		sources = append(sources, segment.Sources...)
	}
	slices.SortFunc(sources, func(a, b Source) int { return cmp.Compare(a.Added, b.Added) })
	return Contents{sources, c.Encoder.Name}
}

func readCatalog(dir string) (c catalog, err error) {
	if err := store.ReadRecipe(dir, folderFormat, new(struct{})); err != nil {
		return c, err
	}
	err = store.ReadFile(filepath.Join(dir, catalogName), catalogFormat, &c)
	return c, err
}

const segmentPrefix, matrixPrefix = "segment-", "matrix-"

var numbered = regexp.MustCompile(`^(` + segmentPrefix + `|` + matrixPrefix + `)\d+\.zst$`)

func fileName(prefix string, number int) string { return fmt.Sprintf("%s%d.zst", prefix, number) }

// A writer has the folder to itself.
type writer struct {
	*store.Folder
	catalog
}

func openWriter(dir string) (*writer, error) {
	folder, err := store.OpenFolder(dir, folderFormat, struct{}{})
	if err != nil {
		return nil, err
	}
	w := &writer{Folder: folder}
	w.catalog, err = readCatalog(dir)
	// A catalog is written before any segment, so segments without one are damage, and must not be swept.
	if errors.Is(err, fs.ErrNotExist) && len(w.unlisted()) == 0 {
		err = w.commit()
	} else if err == nil {
		err = w.sweep()
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

func (w *writer) commit() error {
	if err := store.WriteFile(w.Path(catalogName), catalogFormat, w.catalog); err != nil {
		return err
	}
	return w.sweep()
}

// sweep removes what was replaced or forgotten, and what a killed change left.
func (w *writer) sweep() (err error) {
	for _, name := range w.unlisted() {
		err = errors.Join(err, os.Remove(w.Path(name)))
	}
	// A record of commands would keep the names of forgotten sources.
	return errors.Join(err, os.RemoveAll(w.Path(store.ProvenanceFile)))
}

func (w *writer) unlisted() (names []string) {
	listed := map[string]bool{fileName(matrixPrefix, w.Encoder.Matrix): true}
	for _, segment := range w.Segments {
		listed[fileName(segmentPrefix, segment.File)] = true
	}
	entries, _ := os.ReadDir(w.Path()) // a folder that cannot be read could not have been opened
	for _, entry := range entries {
		if numbered.MatchString(entry.Name()) && !listed[entry.Name()] {
			names = append(names, entry.Name())
		}
	}
	return names
}
