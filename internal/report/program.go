package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/store"
)

// Program names the one that made the folder. A researcher's own has games that no other can open.
func (p Page) Program() string {
	if len(p.makers) == 0 {
		return "frugal"
	}
	return p.makers[0].Command[0]
}

// Named puts the program's name in the commands that a text quotes.
func (p Page) Named(text string) string {
	return strings.ReplaceAll(text, "“frugal ", "“"+p.Program()+" ")
}

// MadeBy leaves the commands out, so that equal results have equal pages. It is empty if none is recorded.
func (p Page) MadeBy() string {
	var builds []string
	for _, maker := range p.makers {
		if build := maker.Command[0] + " " + maker.Version; !slices.Contains(builds, build) {
			builds = append(builds, build)
		}
	}
	if builds == nil {
		return ""
	}
	return fmt.Sprintf("Made by %s. Each command is in its folder's %s.", strings.Join(builds, ", and by "), store.ProvenanceFile)
}
