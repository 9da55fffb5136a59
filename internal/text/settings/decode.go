package settings

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"go/token"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/go-viper/mapstructure/v2"
)

// Decode stores a table, which a file has under a key, in a struct. Its errors are like those of [Invalid].
func Decode(key string, table map[string]any, into any) error {
	err := decode(table, into, lines{})
	if invalid, ok := errors.AsType[*invalidError](err); ok {
		message := key + "." + invalid.message
		if rest, unknown := strings.CutPrefix(invalid.message, `unknown setting "`); unknown {
			message = `unknown setting "` + key + "." + rest
		}
		return &invalidError{key + "." + invalid.key, message}
	}
	return err
}

// decode stores a file's values in a struct. go-toml's own decoder knows no json tags, and takes 49.0 for no whole number.
func decode(values map[string]any, into any, at lines) error {
	var keys mapstructure.Metadata
	decoder, err := mapstructure.NewDecoder(&mapstructure.DecoderConfig{
		Result: into, Metadata: &keys, TagName: "toml,json", Squash: true, DecodeHook: admit,
		MatchName: func(key, name string) bool { return key == name },
		MapFieldName: func(name string) string {
			if !token.IsExported(name) {
				return "-"
			}
			return strings.ToLower(name)
		},
	})
	if err == nil {
		err = decoder.Decode(values)
	}
	if wrong, ok := errors.AsType[*mapstructure.DecodeError](err); ok {
		return Invalid(wrong.Name(), wrong.Unwrap().Error())
	}
	if err != nil || len(keys.Unused) == 0 {
		return err
	}
	key := slices.MinFunc(keys.Unused, func(a, b string) int { return cmp.Or(cmp.Compare(at.offset(a), at.offset(b)), cmp.Compare(a, b)) })
	table := key[:strings.LastIndex(key, ".")+1]
	var known []string
	for _, other := range slices.Concat(keys.Keys, keys.Unset) {
		if name, beside := strings.CutPrefix(other, table); beside && name != "-" && !strings.ContainsAny(name, ".[") {
			known = append(known, name)
		}
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	if near := Nearest(key[len(table):], known); near != "" {
		return &invalidError{key, fmt.Sprintf("unknown setting %s; did you mean %q?", quote(key), near)}
	}
	return &invalidError{key, fmt.Sprintf("unknown setting %s; the settings here are %s", quote(key), strings.Join(known, ", "))}
}

// Nearest returns the known name that another may be a slip for, or "".
func Nearest(name string, known []string) (nearest string) {
	fewest := math.MaxInt
	for _, candidate := range known {
		if edits := levenshtein.ComputeDistance(strings.ToLower(name), candidate); edits <= (len(candidate)+2)/3 && edits < fewest {
			nearest, fewest = candidate, edits
		}
	}
	return nearest
}

// admit refuses a value that its field would not hold exactly, and empties a default list for the file's.
func admit(from, field reflect.Value) (any, error) {
	value, kind := from.Interface(), field.Kind()
	if decimal, is := value.(float64); is && decimal == math.Trunc(decimal) && math.Abs(decimal) < 1<<53 && !field.CanFloat() {
		value = int64(decimal)
	}
	if text, is := reflect.New(field.Type()).Interface().(encoding.TextUnmarshaler); is {
		return text, text.UnmarshalText(fmt.Append(nil, value))
	}
	whole, isWhole := value.(int64)
	wanted := ""
	switch {
	case kind == reflect.Slice && field.Type().Elem().Kind() == reflect.Struct && from.Kind() == reflect.Map:
		wanted = "a list of tables, each under its name in [[double brackets]]"
	case (kind == reflect.Slice || kind == reflect.Array) && from.Kind() != reflect.Slice:
		wanted = "a list in square brackets"
	case kind == reflect.Array && from.Len() != field.Len():
		wanted = fmt.Sprint("a list of ", field.Len())
	case kind == reflect.Slice || kind == reflect.Array:
		field.SetZero()
	case kind == reflect.Struct && from.Kind() != reflect.Map:
		wanted = "a table"
	case kind == reflect.Bool && from.Kind() != kind:
		wanted = "true or false"
	case kind == reflect.String && from.Kind() != kind:
		wanted = "text in quotes"
	case field.CanFloat() && !isWhole && (!from.CanFloat() || math.IsNaN(from.Float()) || math.IsInf(from.Float(), 0) || field.OverflowFloat(from.Float())):
		wanted = "a finite number" // NaN would pass any range check that a Validate method makes
	case (field.CanInt() || field.CanUint()) && !isWhole:
		wanted = "a whole number"
	case field.CanUint() && whole < 0:
		wanted = "at least 0"
	case field.CanInt() && field.OverflowInt(whole) || field.CanUint() && field.OverflowUint(uint64(whole)):
		wanted = "nearer to zero"
	}
	if wanted != "" {
		return nil, fmt.Errorf("must be %s, not %s", wanted, describe(value))
	}
	return value, nil
}

func describe(value any) string {
	switch value := value.(type) {
	case string:
		return "the text " + quote(value)
	case map[string]any:
		return "a table"
	case []any:
		return fmt.Sprintf("a list of %d", len(value))
	}
	return fmt.Sprint(value)
}
