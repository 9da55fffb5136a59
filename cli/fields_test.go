package cli

import (
	"cmp"
	"encoding"
	"flag"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/frugal/frugal/internal/store"
)

var releasing = flag.Bool("release", false, "list today's stored fields as the released ones")

const (
	releasedFields = "testdata/fields.txt"
	// optional ends the name of a field that is left out when it is zero.
	optional = "?"
)

// addFields names each field below a type by its path of tags, which no change to Go's names can alter.
func addFields(t *testing.T, fields map[string]bool, path string, of reflect.Type, within []reflect.Type) {
	t.Helper()
	if _, opaque := reflect.New(of).Interface().(encoding.BinaryMarshaler); opaque || slices.Contains(within, of) {
		return
	}
	switch of.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		addFields(t, fields, path, of.Elem(), append(within, of))
	case reflect.Struct:
		// The encoder itself says what it writes of a zero value.
		var written map[string]any
		data, err := store.Encode(store.Format{}, reflect.New(of).Interface())
		check(t, cmp.Or(err, store.Decode(data, store.Format{}, &written)))
		for _, field := range reflect.VisibleFields(of) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			name = cmp.Or(name, field.Name)
			_, always := written[name]
			if !field.IsExported() || name == "-" || field.Anonymous && !always {
				continue
			}
			if !always {
				name += optional
			}
			fields[path+"."+name] = true
			addFields(t, fields, path+"."+name, field.Type, append(within, of))
		}
	}
}

// fieldsRead opens every release's examples, and names the fields of all the types that they are read into.
func fieldsRead(t *testing.T) map[string]bool {
	t.Helper()
	type reading struct {
		format store.Format
		into   reflect.Type
	}
	var readings sync.Map
	watch := store.Watch
	store.Watch = func(format store.Format, value any) { readings.Store(reading{format, reflect.TypeOf(value)}, true) }
	openEveryRelease(t)
	store.Watch = watch

	fields := map[string]bool{}
	for key := range readings.Range {
		r := key.(reading)
		addFields(t, fields, fmt.Sprintf("%s %d: ", r.format.Name, r.format.Version), r.into, nil)
	}
	return fields
}

// A hash covers all that is written, so a field that old data would gain changes its digests.
func TestFormatsGainOnlyOptionalFields(t *testing.T) {
	fields := fieldsRead(t)
	if *releasing {
		check(t, os.WriteFile(releasedFields, []byte(strings.Join(slices.Sorted(maps.Keys(fields)), "\n")+"\n"), 0o666))
	}
	text, err := os.ReadFile(releasedFields)
	check(t, err)
	parentOf := func(field string) string { return field[:strings.LastIndex(field, ".")] }
	released := map[string]bool{}
	for field := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n") {
		if released[field], released[parentOf(field)] = true, true; !fields[field] {
			t.Errorf("%s is gone, or is no longer omitted as it was; see docs/formats.md", field)
		}
	}
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if !released[field] && released[parentOf(field)] && !strings.HasSuffix(field, optional) {
			t.Errorf("%s is new, and is written when it is zero: make it omitempty, and a pointer if it is a struct or an array", field)
		}
	}
}
