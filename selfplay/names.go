package selfplay

import (
	"cmp"
	"fmt"
)

// LineageFolder names the files of a plan's lineage, counted from 1. It also seeds its boards.
func LineageFolder(number int) string { return fmt.Sprint("seed-", number) }

// LineageName is what results call a lineage, given [Setup.Name].
func (p Plan) LineageName(name string, number int) string {
	if name != "" && p.Lineages > 1 {
		return fmt.Sprintf("%s.%d", name, number)
	}
	return cmp.Or(name, LineageFolder(number))
}

func (l Lineage) folder() string { return cmp.Or(l.Folder, l.Name) }

func (l lineageRun) title() string { return cmp.Or(l.called, l.name) }

// names returns that on a generation's card, and its file.
func (l lineageRun) names(generation int) (card, file string) {
	ending := fmt.Sprint("-generation-", generation)
	return l.title() + ending, memberFile(l.name + ending)
}
