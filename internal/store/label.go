package store

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// labelFile is no part of a recipe, so a folder can be given another label at any time.
const labelFile = "label.txt"

// Label returns what the user calls a folder, or "".
func Label(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, labelFile)) // most folders have none
	line, _, _ := strings.Cut(strings.TrimPrefix(string(text), "\ufeff"), "\n")
	return strings.TrimSpace(line)
}

// SetLabel gives a folder a label. An empty one leaves it as it is.
func SetLabel(dir, label string) error {
	if label == "" {
		return nil
	}
	return Replace(filepath.Join(dir, labelFile), func(w io.Writer) error {
		_, err := fmt.Fprintln(w, label)
		return err
	})
}
