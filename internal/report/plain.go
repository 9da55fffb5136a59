package report

import (
	"bytes"
	_ "embed" // the plain drawing
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/frugal/frugal/game"
)

var (
	//go:embed page/plain.html
	plainMarkup string
	//go:embed page/plain.css
	plainStyle string
	//go:embed page/plain.js
	plainScript string
)

// longestField is in characters.
const longestField = 4000

// drawerOf returns the game's own drawing, or else one that shows JSON.
func drawerOf(g *game.Any) game.Drawn[any, any, any] {
	if g.Drawn != nil {
		return g.Drawn
	}
	return plain{g}
}

type plain struct{ game *game.Any }

func (plain) Drawing() game.Drawing {
	return game.Drawing{Markup: plainMarkup, Style: plainStyle, Script: plainScript}
}

func (plain) DrawBoard(board any) any { return spell(board) }
func (plain) DrawEpisode(any) any     { return nil }

// DrawCall shows the observation as an outside player gets it.
func (p plain) DrawCall(_ any, _ int, seen any) any {
	if p.game.Situation != nil {
		seen = p.game.Situation(seen)
	}
	return spell(seen)
}

// spell returns printable JSON, with a line for each field of an object.
func spell(value any) string {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return clip(err.Error(), longestField) // the rest of the page does not depend on it
	}
	var fields map[string]json.RawMessage
	if json.Unmarshal(encoded.Bytes(), &fields) != nil || len(fields) == 0 {
		return clip(strings.TrimSpace(encoded.String()), longestField)
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		lines = append(lines, clip(fmt.Sprintf("  %q: %s", name, fields[name]), longestField))
	}
	return "{\n" + strings.Join(lines, ",\n") + "\n}"
}
