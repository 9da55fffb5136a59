package store

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"

	"github.com/vmihailenco/msgpack/v5"
)

const fieldTag = "json"

// encoder turns values into MessagePack, reusing its buffers.
type encoder struct {
	buffer  bytes.Buffer
	msgpack *msgpack.Encoder
	entries []entry // of the maps being sorted, the innermost last
	scratch []byte
}

// entry locates a map's key, [start, split), and its value, [split, end).
type entry struct{ start, split, end int }

// encode returns bytes that are valid until the next call. It refuses what
// could not be read back.
func (e *encoder) encode(value any, limit int) ([]byte, error) {
	if e.msgpack == nil {
		e.msgpack = msgpack.NewEncoder(&e.buffer)
		e.msgpack.SetCustomStructTag(fieldTag)
		e.msgpack.UseCompactInts(true)
	}
	e.buffer.Reset()
	if err := e.msgpack.Encode(addressable(value)); err != nil {
		return nil, err
	}
	data := e.buffer.Bytes()
	if len(data) > limit {
		return nil, fmt.Errorf("a value of %d bytes is over the limit of %d", len(data), limit)
	}
	_, err := measure(data, reflect.TypeOf(value))
	return data, err
}

// canonical is encode with every map sorted, which msgpack does for few types.
func (e *encoder) canonical(value any, limit int) ([]byte, error) {
	data, err := e.encode(value, limit)
	if err != nil {
		return nil, err
	}
	e.sortMaps(data, 0)
	return data, nil
}

// sortMaps orders by encoded key the maps of the measured value that starts at
// data[at], and returns where that value ends.
func (e *encoder) sortMaps(data []byte, at int) int {
	item, _ := readItem(data[at:])
	at += item.size
	if item.kind != mapItem {
		for range item.children {
			at = e.sortMaps(data, at)
		}
		return at
	}
	first, outer := at, len(e.entries)
	for range item.children / 2 {
		split := e.sortMaps(data, at)
		end := e.sortMaps(data, split)
		e.entries = append(e.entries, entry{at, split, end})
		at = end
	}
	entries := e.entries[outer:]
	slices.SortFunc(entries, func(a, b entry) int {
		return bytes.Compare(data[a.start:a.split], data[b.start:b.split])
	})
	e.scratch = slices.Grow(e.scratch[:0], at-first)
	for _, entry := range entries {
		e.scratch = append(e.scratch, data[entry.start:entry.end]...)
	}
	copy(data[first:], e.scratch)
	e.entries = e.entries[:outer]
	return at
}

// addressable returns a pointer to value, without which msgpack cannot call
// the marshalling methods that have pointer receivers.
func addressable(value any) any {
	v := reflect.ValueOf(value)
	if !v.IsValid() || v.Kind() == reflect.Pointer {
		return value
	}
	pointer := reflect.New(v.Type())
	pointer.Elem().Set(v)
	return pointer.Interface()
}

// Raw is a value that is left as MessagePack, for [Unmarshal] once its type is known.
type Raw = msgpack.RawMessage

// Marshal returns a value's MessagePack. Equal values give equal bytes.
func Marshal(value any) ([]byte, error) { return new(encoder).canonical(value, MaxSize) }

// Plain returns a value as the tables, lists and scalars that it is stored as, under its stored names.
func Plain(value any) (plain any, err error) {
	data, err := Marshal(value)
	if err == nil {
		err = Unmarshal(data, &plain)
	}
	return plain, err
}

// decoder turns MessagePack into values, reusing its buffers.
type decoder struct {
	reader  bytes.Reader
	msgpack *msgpack.Decoder
}

// decode reads the first value of data and returns the bytes that follow it.
func (d *decoder) decode(data []byte, value any) (rest []byte, err error) {
	size, err := measure(data, reflect.TypeOf(value))
	if err != nil {
		return nil, err
	}
	if d.msgpack == nil {
		d.msgpack = msgpack.NewDecoder(&d.reader)
		d.msgpack.SetCustomStructTag(fieldTag)
		d.msgpack.UseLooseInterfaceDecoding(true)
	}
	// msgpack panics on some well-formed input, such as a list for a map's key.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("unexpected contents: %v", cause)
		}
	}()
	d.reader.Reset(data[:size])
	if err := d.msgpack.Decode(value); err != nil {
		return nil, fmt.Errorf("unexpected contents: %w", err)
	}
	return data[size:], nil
}

// Unmarshal reads MessagePack into a pointer, if it is safe to.
func Unmarshal(data []byte, value any) error {
	rest, err := new(decoder).decode(data, value)
	if err == nil && len(rest) > 0 {
		return errMalformed
	}
	return err
}
