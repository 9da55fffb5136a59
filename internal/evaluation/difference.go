package evaluation

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// A Difference is one setting or figure, named as in JSON, with its two values.
type Difference struct {
	Name string `json:"name"`
	A    string `json:"a"`
	B    string `json:"b"`
}

// CheckFigures names the first figure that is not reported as it was derived.
// Both values must encode as JSON.
func CheckFigures(reported, derived any) error {
	found, err := differences(reported, derived)
	if err != nil || len(found) == 0 {
		return err
	}
	return fmt.Errorf("%s is reported as %.80s, but works out as %.80s", found[0].Name, found[0].A, found[0].B)
}

// differences lists, in order of name, where two values part.
func differences(a, b any) ([]Difference, error) {
	var trees [2]any
	for i, value := range []any{a, b} {
		text, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		decoder := json.NewDecoder(bytes.NewReader(text))
		decoder.UseNumber() // seeds and counts need more than a float's 53 bits
		if err := decoder.Decode(&trees[i]); err != nil {
			return nil, err
		}
	}
	return appendDifferences(nil, "", trees[0], trees[1]), nil
}

func appendDifferences(found []Difference, name string, a, b any) []Difference {
	if reflect.DeepEqual(a, b) {
		return found
	}
	partsA, partsB := parts(a), parts(b)
	if len(partsA) == 0 || len(partsB) == 0 {
		return append(found, Difference{strings.TrimPrefix(name, "."), spell(a), spell(b)})
	}
	all := maps.Clone(partsA)
	maps.Copy(all, partsB)
	for _, part := range slices.Sorted(maps.Keys(all)) {
		found = appendDifferences(found, name+part, partsA[part], partsB[part])
	}
	return found
}

// parts returns an object's fields or a list's items, by what each adds to a name.
func parts(tree any) map[string]any {
	parts := map[string]any{}
	switch tree := tree.(type) {
	case map[string]any:
		for name, field := range tree {
			parts["."+name] = field
		}
	case []any:
		for i, item := range tree {
			parts[fmt.Sprintf("[%d]", i)] = item
		}
	}
	return parts
}

func spell(tree any) string {
	if tree == nil {
		return "absent"
	}
	return fmt.Sprint(tree)
}
