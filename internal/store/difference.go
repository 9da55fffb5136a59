package store

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/vmihailenco/msgpack/v5"
)

// A Difference is one setting or figure, under its dotted name, with its two values.
type Difference struct {
	Name string `json:"name"`
	A    string `json:"a"`
	B    string `json:"b"`
}

// Differences lists, in order of name, where two values part.
func Differences(a, b any) ([]Difference, error) {
	first, firstErr := Marshal(a)
	second, secondErr := Marshal(b)
	if err := cmp.Or(firstErr, secondErr); err != nil || bytes.Equal(first, second) {
		return nil, err
	}
	return compare(second, first)
}

// CheckFigures names the first figure that is not reported as it was derived.
func CheckFigures(reported, derived any) error {
	found, err := Differences(reported, derived)
	if err != nil || len(found) == 0 {
		return err
	}
	return fmt.Errorf("%s is reported as %.80s, but works out as %.80s", found[0].Name, found[0].A, found[0].B)
}

// Flatten spells each part of a value under its dotted name.
func Flatten(value any) (map[string]string, error) {
	data, err := Marshal(value)
	if err != nil {
		return nil, err
	}
	parts := settings{}
	return parts, parts.read(data)
}

// compare sets an encoding against the settings of some earlier ones, of which the later prevail.
func compare(current []byte, earlier ...[]byte) (found []Difference, err error) {
	before, now := settings{}, settings{}
	for _, data := range earlier {
		err = cmp.Or(err, before.read(data))
	}
	if err = cmp.Or(err, now.read(current)); err != nil {
		return nil, err
	}
	all := maps.Clone(before)
	maps.Copy(all, now)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if was, is := cmp.Or(before[name], unset), cmp.Or(now[name], unset); was != is {
			found = append(found, Difference{name, was, is})
		}
	}
	return found, nil
}

// differences names the first few settings in which a recipe departs from a stored
// one, in the form "turns: 8, now 6".
func differences(stored []byte, recipe any) (changed []string, err error) {
	const listed = 6
	current, err := Marshal(recipe)
	if err != nil || bytes.Equal(stored, current) {
		return nil, err
	}
	earlier := [][]byte{stored}
	// A field added since the recipe was stored counts as having been zero.
	if upgraded, err := reencode(stored, recipe); err == nil {
		earlier = [][]byte{upgraded, stored}
	}
	found, err := compare(current, earlier...)
	changed, found = resized(found)
	for _, d := range found {
		changed = append(changed, fmt.Sprintf("%s: %.70s, now %.70s", cmp.Or(d.Name, "recipe"), d.A, d.B))
	}
	if len(changed) > listed {
		changed = append(changed[:listed], fmt.Sprintf("and %d more", len(changed)-listed))
	}
	return changed, err
}

// entryName matches the name of an entry in a list, and captures the list's own.
var entryName = regexp.MustCompile(`^(.*)\[\d+\]\.name$`)

// resized says which named entries, such as arms, a list of another length has lost or gained.
// The rest are the differences outside such lists, within which every later entry seems changed.
func resized(found []Difference) (changed []string, rest []Difference) {
	was, now := map[string][]string{}, map[string][]string{}
	for _, d := range found {
		if match := entryName.FindStringSubmatch(d.Name); match != nil {
			was[match[1]], now[match[1]] = append(was[match[1]], d.A), append(now[match[1]], d.B)
		}
	}
	for _, list := range slices.Sorted(maps.Keys(was)) {
		if !slices.Contains(slices.Concat(was[list], now[list]), unset) {
			continue
		}
		note := func(names, others []string, verb string) {
			for _, name := range names {
				if name != unset && !slices.Contains(others, name) {
					changed = append(changed, fmt.Sprintf("%s: %.70s has been %s", list, name, verb))
				}
			}
		}
		before := len(changed)
		note(was[list], now[list], "removed")
		note(now[list], was[list], "added")
		if len(changed) > before {
			found = slices.DeleteFunc(found, func(d Difference) bool { return strings.HasPrefix(d.Name, list+"[") })
		}
	}
	return changed, found
}

// reencode passes an encoding through the type of like.
func reencode(data []byte, like any) ([]byte, error) {
	if like == nil {
		return data, nil
	}
	value := reflect.New(reflect.TypeOf(like)).Interface()
	if err := Unmarshal(data, value); err != nil {
		return nil, err
	}
	return Marshal(value)
}

const unset = "unset"

// settings maps the dotted name of each setting in a recipe to its value as text.
type settings map[string]string

func (s settings) read(data []byte) error {
	var tree untyped
	if err := Unmarshal(data, &tree); err != nil {
		return err
	}
	s.add("", tree.value)
	return nil
}

func (s settings) add(name string, value any) {
	switch value := value.(type) {
	case map[any]any:
		for key, field := range value {
			s.add(strings.TrimPrefix(fmt.Sprintf("%s.%v", name, key), "."), field)
		}
	case []any:
		const shortList = 48 // bytes
		if len(value) > 0 && !slices.ContainsFunc(value, isCompound) && len(show(value)) <= shortList {
			s[name] = show(value)
			return
		}
		for i, element := range value {
			s.add(fmt.Sprintf("%s[%d]", name, i), element)
		}
	default:
		s[name] = show(value)
	}
}

func isCompound(value any) bool {
	switch value.(type) {
	case map[any]any, []any:
		return true
	}
	return false
}

func show(value any) string {
	switch value := value.(type) {
	case nil:
		return unset
	case string:
		return fmt.Sprintf("%q", value)
	case []any:
		parts := make([]string, len(value))
		for i, element := range value {
			parts[i] = show(element)
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return fmt.Sprint(value)
}

// untyped decodes any value, maps with keys other than text included.
type untyped struct{ value any }

func (u *untyped) DecodeMsgpack(d *msgpack.Decoder) (err error) {
	d.SetMapDecoder(func(d *msgpack.Decoder) (any, error) { return d.DecodeUntypedMap() })
	u.value, err = d.DecodeInterfaceLoose()
	return err
}
