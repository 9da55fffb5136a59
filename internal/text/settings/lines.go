package settings

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// lines maps each key of a file, such as "arms[1].name", to the offset at which it first
// stands. Decoded values carry no positions.
type lines struct {
	text    string
	offsets map[string]int
	// items counts the tables so far of each [[list]].
	items map[string]int
	// keys counts each part of a dotted key or of a table's name.
	keys int
}

// locate reads as far as the text is valid TOML.
func locate(text string) lines {
	l := lines{text, map[string]int{}, map[string]int{}, 0}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table := ""; parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			table = l.key("", node)
			l.offsets[table] = int(node.Child().Raw.Offset)
		case unstable.ArrayTable:
			list := l.key("", node)
			table = l.add(fmt.Sprintf("%s[%d]", list, l.items[list]), node.Child())
			l.items[list]++
		case unstable.KeyValue:
			l.value(l.key(table, node), node.Value())
		}
	}
	return l
}

func (l lines) add(key string, node *unstable.Node) string {
	key = key[:min(len(key), 200)] // or deep nesting would take the square of its size
	// The parser gives some kinds of value no position.
	if _, known := l.offsets[key]; !known && node.Raw.Length > 0 {
		l.offsets[key] = int(node.Raw.Offset)
	}
	return key
}

// key follows the dotted key of a node down from a table.
func (l *lines) key(key string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); l.keys++ {
		if count := l.items[key]; count > 0 {
			key = fmt.Sprintf("%s[%d]", key, count-1)
		}
		key = l.add(strings.TrimPrefix(key+"."+string(parts.Node().Data), "."), parts.Node())
	}
	return key
}

// value adds what an inline list or table holds.
func (l *lines) value(key string, node *unstable.Node) {
	for i, children := 0, node.Children(); children.Next(); i++ {
		if child := children.Node(); child.Kind == unstable.KeyValue {
			l.value(l.key(key, child), child.Value())
		} else {
			l.value(l.add(fmt.Sprintf("%s[%d]", key, i), child), child)
		}
	}
}

// offset returns that of a key, or of the nearest table round it that the file has, or -1.
func (l lines) offset(key string) int {
	for ; key != ""; key = key[:max(strings.LastIndexAny(key, ".["), 0)] {
		if offset, known := l.offsets[key]; known {
			return offset
		}
	}
	return -1
}

// of returns the line of [lines.offset], or 0.
func (l lines) of(key string) int {
	if offset := l.offset(key); offset >= 0 {
		return 1 + strings.Count(l.text[:offset], "\n")
	}
	return 0
}
