package report

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/store"
)

// These find a page's heading, and the files that its captions name.
var (
	pageMark = []byte(`<p class="kicker">Frugal report</p>`)
	fileMark = regexp.MustCompile(`class="file"[^>]*>([^</\\]+)<`)
)

// setAside makes way where a report has no receipt, as one of version 0.1.0 or a copy has none.
// Nothing shows whether it was edited, so those of its files that would not be written
// again as they are move to a new folder, which is returned.
func (f Files) setAside(outputs []store.Output) (folder string, err error) {
	if info, err := os.Stat(f.Page); err != nil || !info.Mode().IsRegular() || store.HasReceipt(f.Page) {
		return "", nil
	}
	text, err := os.ReadFile(f.Page)
	if err != nil || !bytes.Contains(text, pageMark) {
		return "", err
	}
	paths := []string{filepath.Join(f.Folder, latexFile)}
	for _, found := range fileMark.FindAllSubmatch(text, -1) {
		path := filepath.Join(f.Folder, string(found[1]))
		if paths = append(paths, path); filepath.Ext(path) == ".csv" {
			paths = append(paths, strings.TrimSuffix(path, ".csv")+".md")
		}
	}
	// The page goes last, since it is the list of the rest.
	for _, path := range append(paths, f.Page) {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if at := slices.IndexFunc(outputs, func(o store.Output) bool { return o.Path == path }); at >= 0 {
			if same, err := outputs[at].IsWritten(); err == nil && same {
				continue
			}
		}
		if folder == "" {
			folder, err = os.MkdirTemp(filepath.Dir(f.Page), strings.TrimSuffix(filepath.Base(f.Page), ".html")+"-earlier-")
		}
		if err == nil {
			err = os.Rename(path, filepath.Join(folder, filepath.Base(path)))
		}
		if err != nil {
			return "", err
		}
	}
	return folder, nil
}
