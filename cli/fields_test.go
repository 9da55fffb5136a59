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

	"github.com/vmihailenco/msgpack/v5"

	"github.com/frugal/frugal/internal/store"
)

var releasing = flag.Bool("release", false, "list today's stored fields as the released ones")

const (
	releasedFields = "testdata/fields.txt"
	// optional ends the name of a field that is left out when it is zero.
	optional = "?"
)

// addFields names each field below a value by its path of tags, which no change to Go's names can alter.
// Where the value has nothing to show, as behind a nil pointer, its type's zero value stands in.
func addFields(t *testing.T, fields map[string]bool, path string, v reflect.Value, within []reflect.Type) {
	t.Helper()
	if !v.IsValid() || slices.Contains(within, v.Type()) && v.Kind() != reflect.Interface {
		return
	}
	of := v.Type()
	switch reflect.New(of).Interface().(type) {
	case encoding.BinaryMarshaler, msgpack.Marshaler:
		return
	}
	within = append(slices.Clip(within), of)
	switch of.Kind() {
	case reflect.Interface:
		addFields(t, fields, path, v.Elem(), within)
	case reflect.Pointer:
		addFields(t, fields, path, cmp.Or(v.Elem(), reflect.Zero(of.Elem())), within)
	case reflect.Slice, reflect.Array, reflect.Map:
		element := reflect.Zero(of.Elem())
		for _, element = range v.Seq2() {
			break
		}
		addFields(t, fields, path, element, within)
	case reflect.Struct:
		// The encoder itself says what it writes of a zero value.
		var written map[string]any
		data, err := store.Marshal(reflect.New(of).Interface())
		check(t, cmp.Or(err, store.Unmarshal(data, &written)))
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
			addFields(t, fields, path+"."+name, v.FieldByIndex(field.Index), within)
		}
	}
}

// fieldsWritten makes an example of every format, and names the fields of all the types that are written.
func fieldsWritten(t *testing.T) map[string]bool {
	t.Helper()
	fields, watch := map[string]bool{}, store.Watch
	var watching sync.Mutex
	store.Watch = func(format store.Format, value any) {
		watching.Lock()
		defer watching.Unlock()
		addFields(t, fields, fmt.Sprintf("%s %d: ", format.Name, format.Version), reflect.ValueOf(value), nil)
	}
	defer func() { store.Watch = watch }()
	t.Run("making", func(t *testing.T) {
		t.Chdir(t.TempDir())
		for _, e := range examples {
			check(t, e.make(t.Context()))
		}
	})
	return fields
}

// A hash covers all that is written, so a field that old data would gain changes its digests.
func TestFormatsGainOnlyOptionalFields(t *testing.T) {
	fields := fieldsWritten(t)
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
