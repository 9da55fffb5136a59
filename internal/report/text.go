package report

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/internal/text/terminal"
)

// clip cuts printable text to a number of characters, and marks the cut.
func clip(text string, most int) string {
	if runes := []rune(terminal.Printable(text)); len(runes) > most {
		return string(runes[:most-1]) + "…"
	}
	return terminal.Printable(text)
}

// grouped spells a whole number with a comma between thousands.
func grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return grouped(n/1000) + "," + strconv.FormatInt(1000+n%1000, 10)[1:]
}

// counted spells a number of things, whose plural ends in s.
func counted(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return grouped(int64(n)) + " " + thing
}

// wrap breaks printable text into lines of at most width characters, after a space, slash or
// hyphen where it can. Only what would take more than three lines is cut.
func wrap(text string, width int) []string {
	const most = 3
	var lines []string
	rest := []rune(terminal.Printable(text))
	for len(rest) > width && len(lines) < most-1 {
		end := width
		for _, marks := range []string{"/-", " "} {
			for at := width / 2; at < width; at++ {
				if strings.ContainsRune(marks, rest[at]) {
					end = at + 1
				}
			}
		}
		lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
	}
	if len(rest) > width {
		rest = append(rest[:width-1], '…')
	}
	return append(lines, string(rest))
}

// distinct sorts names, and keeps each once.
func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

var notInFileNames = regexp.MustCompile(`[^a-z0-9]+`)

// fileNames hands out safe names, each of them once.
type fileNames map[string]bool

func (taken fileNames) take(wanted string) string {
	base := notInFileNames.ReplaceAllString(strings.ToLower(wanted), "-")
	base = strings.Trim(base[:min(len(base), 60)], "-")
	name := base
	for n := 2; taken[name]; n++ {
		name = base + "-" + strconv.Itoa(n)
	}
	taken[name] = true
	return name
}
