package game

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// Retype lays a table of settings, as TOML or MessagePack decodes one, over the value that
// into points to. It refuses a setting that the value lacks.
func Retype(table, into any) error {
	text, err := json.Marshal(table)
	if err != nil {
		return err
	}
	return decodeStrictly(text, into)
}

func change[R any](rules, changes any) (any, error) {
	changed, whole := changes.(R)
	if !whole {
		// Retyping the rules too leaves the result no memory in common with them.
		if err := cmp.Or(Retype(rules, &changed), Retype(changes, &changed)); err != nil {
			return nil, err
		}
	}
	return changed, validate(changed)
}

// decodeStrictly refuses fields that the value lacks, and anything after the value.
func decodeStrictly(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "json: "))
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return errors.New("more follows the value")
	}
	return nil
}

// validate finds the method whether its receiver is a value or a pointer.
func validate[T any](value T) error {
	for _, receiver := range []any{value, &value} {
		if checked, ok := receiver.(interface{ Validate() error }); ok {
			return checked.Validate()
		}
	}
	return nil
}
