package gametest

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// A snapshot spells out a value as it is now, unexported fields included. Unlike
// reflect.DeepEqual it takes NaN for itself, and nil for empty as storage does.
type snapshot string

func snap(value any) snapshot { return snapshot(spell(nil, reflect.ValueOf(value), 0)) }

// maxDepth cuts off pointers that form a cycle.
const maxDepth = 24

func spell(text []byte, v reflect.Value, depth int) []byte {
	if depth++; depth > maxDepth {
		return text
	}
	switch v.Kind() {
	case reflect.Invalid:
		return append(text, "nil"...)
	case reflect.Func, reflect.Chan:
		return strconv.AppendBool(text, !v.IsNil())
	case reflect.Pointer, reflect.Interface:
		return spell(text, v.Elem(), depth)
	case reflect.Struct:
		text = append(text, '{')
		for i := range v.NumField() {
			text = append(spell(append(append(text, v.Type().Field(i).Name...), ':'), v.Field(i), depth), ' ')
		}
		return append(text, '}')
	case reflect.Slice, reflect.Array:
		text = append(text, '[')
		for i := range v.Len() {
			text = append(spell(text, v.Index(i), depth), ' ')
		}
		return append(text, ']')
	case reflect.Map:
		var pairs []string
		for key, value := range v.Seq2() {
			pairs = append(pairs, string(spell(append(spell(nil, key, depth), ':'), value, depth)))
		}
		slices.Sort(pairs)
		return fmt.Append(text, pairs)
	case reflect.String:
		return strconv.AppendQuote(text, v.String())
	}
	// A number's own String method may hide part of it.
	switch {
	case v.CanInt():
		return strconv.AppendInt(text, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(text, v.Uint(), 10)
	}
	return fmt.Appendf(text, "%#v", v)
}

// check shows where two snapshots first differ, if they do.
func (s snapshot) check(other snapshot) error {
	if s == other {
		return nil
	}
	at := 0
	for at < min(len(s), len(other)) && s[at] == other[at] {
		at++
	}
	around := func(s snapshot) snapshot { return s[max(at-60, 0):min(at+30, len(s))] }
	return fmt.Errorf("goes from\n\t…%s…\nto\n\t…%s…", around(s), around(other))
}
