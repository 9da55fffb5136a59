package store

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/vmihailenco/msgpack/v5"
	"pgregory.net/rapid"
)

var testFormat = Format{Name: "sample", Version: 2}

type sample struct {
	Name    string           `json:"name"`
	Small   int8             `json:"small"`
	Signed  int64            `json:"signed"`
	Seed    uint64           `json:"seed,omitempty"`
	Cells   [8]uint8         `json:"cells"`
	Weights []float32        `json:"weights"`
	Counts  map[string]int32 `json:"counts"`
	Pairs   map[int16][]bool `json:"pairs"`
}

func someSample() sample {
	return sample{
		Name: "first", Small: -100, Signed: math.MinInt64, Seed: math.MaxUint64, Cells: [8]uint8{7: 99},
		Weights: []float32{0.5, -3}, Counts: map[string]int32{"b": 70000, "a": -1}, Pairs: map[int16][]bool{300: {true}, -1: {}},
	}
}

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %q", err, text)
	}
}

func encoded(t rapid.TB, value any) []byte {
	t.Helper()
	data, err := Encode(testFormat, value)
	check(t, err)
	return data
}

// holding returns a file with sound checksums around any content.
func holding(t rapid.TB, content []byte) []byte {
	t.Helper()
	head, err := testFormat.frame()
	check(t, err)
	data, err := appendFrame(head, content)
	check(t, err)
	return data
}

func TestValuesRoundTripToTheSameBytes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Make[sample]().Draw(t, "value")
		data := encoded(t, value)
		var read sample
		check(t, Decode(data, testFormat, &read))
		if !reflect.DeepEqual(read, value) || !bytes.Equal(encoded(t, &read), data) {
			t.Fatalf("read back as %+v", read)
		}
	})
}

func TestGoldenFileOpensAndHashesAsWhenItWasWritten(t *testing.T) {
	var read sample
	check(t, ReadFile("testdata/sample.zst", testFormat, &read))
	hash, err := Hash(read)
	check(t, err)
	if !reflect.DeepEqual(read, someSample()) || hash != "f35b7b92dc3b4913ced7c2def42503dcb0a868c4d0e048c9ffcc8a6885c246de" {
		t.Errorf("read %+v with hash %s", read, hash)
	}
}

func TestADigestIsTheHashOfTheEncodingsInOrder(t *testing.T) {
	// Small integers encode as themselves, so these are the bytes "abc".
	digest := NewDigest()
	for _, value := range []int{97, 98, 99} {
		check(t, digest.Add(value))
	}
	if got := digest.Sum(); got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Errorf("got %s", got)
	}
}

func TestAFileIsPlainZstdAroundPlainMessagePack(t *testing.T) {
	reader, err := zstd.NewReader(bytes.NewReader(encoded(t, "value")))
	check(t, err)
	defer reader.Close()
	var format map[string]any
	var value string
	check(t, msgpack.NewDecoder(reader).DecodeMulti(&format, &value))
	if format["name"] != "sample" || value != "value" {
		t.Errorf("read %v, then %q", format, value)
	}
}

func TestAddedFieldsAreToleratedBothWays(t *testing.T) {
	other := struct {
		Title string `json:"name"`
		Added int    `json:"added"`
	}{Added: 5}
	check(t, Decode(encoded(t, someSample()), testFormat, &other))
	if other.Title != "first" || other.Added != 5 {
		t.Errorf("read %+v", other)
	}
}

func TestOnlyThisKindUpToThisVersionIsRead(t *testing.T) {
	data, value := encoded(t, 7), 0
	check(t, Decode(data, Format{Name: "sample", Version: 3}, &value))
	wantError(t, Decode(data, Format{Name: "sample", Version: 1}, &value), `holds "sample" version 2, and this Frugal reads up to version 1`)
	wantError(t, Decode(data, Format{Name: "member", Version: 2}, &value), `holds "sample", not "member"`)
	wantError(t, Decode([]byte("{}"), testFormat, &value), "not a file that Frugal wrote")
	wantError(t, ReadFile(t.TempDir(), testFormat, &value), "not a regular file")
	if err := ReadFile(filepath.Join(t.TempDir(), "absent"), testFormat, &value); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestNoCutFlipOrAdditionIsReadAsData(t *testing.T) {
	data := encoded(t, someSample())
	spoiled := [][]byte{append(slices.Clone(data), 0), slices.Concat(data, data)}
	for i := range data {
		spoiled = append(spoiled, data[:i])
		for bit := range 8 {
			spoiled = append(spoiled, flipped(data, i, 1<<bit))
		}
	}
	for _, data := range spoiled {
		if err := Decode(data, testFormat, new(sample)); !errors.Is(err, ErrDamaged) && !errors.Is(err, errForeign) {
			t.Errorf("%x gave %v", data, err)
		}
	}
}

func flipped(data []byte, at int, mask byte) []byte {
	data = slices.Clone(data)
	data[at] ^= mask
	return data
}

var bombs = []struct {
	content string
	into    any
	want    string
}{
	{"\xdd\xff\xff\xff\xff", new([]float64), "malformed"},
	{"\xdf\xff\xff\xff\xff", new(any), "malformed"},
	{"\xdb\xff\xff\xff\xff", new(string), "malformed"},
	{"\xc6\xff\xff\xff\xff", new([]byte), "malformed"},
	{"\xc9\xff\xff\xff\xff\x01", new(any), "malformed"},
	{"\x81\xa5other\xdd\xff\xff\xff\xff", new(sample), "malformed"},
	{"\xc1", new(any), "malformed"},
	{"\x01\x02", new(int), "malformed"},
	{strings.Repeat("\x91", MaxDepth+1) + "\xc0", new(any), "nested over the limit"},
	{"\xdc\x04\x00" + strings.Repeat("\xc0", 1024), new([][1 << 20]byte), "bytes of memory"},
	{"\xdc\x04\x00" + strings.Repeat("\x90", 1024), new([]*[1 << 20]int8), "bytes of memory"},
	{"\x81\xa5small\xcc\x80", new(sample), "does not fit"},
	{"\x81\xa5small\xd1\xff\x7f", new(sample), "does not fit"},
	{"\x81\xa4seed\xff", new(sample), "does not fit"},
	{"\xcf\x80\x00\x00\x00\x00\x00\x00\x00", new(int64), "does not fit"},
	{"\x91\xcc\x80", new(struct{ Small int8 }), "a list in place of named fields"},
	{"\x81\x90\x01", new(map[any]int), "unexpected contents"},
}

func TestBombsWithSoundChecksumsAreRefused(t *testing.T) {
	for _, bomb := range bombs {
		wantError(t, Decode(holding(t, []byte(bomb.content)), testFormat, bomb.into), bomb.want)
	}
	head, err := testFormat.frame()
	check(t, err)
	data := holding(t, make([]byte, 1<<20))
	for size, want := range map[int]string{100: "does not unpack to its stated size", MaxSize + 1: "over the limit"} {
		seal(data[len(head):], size)
		wantError(t, Decode(data, testFormat, new(any)), want)
	}
}

func TestWhatCouldNotBeReadIsNotWritten(t *testing.T) {
	var nested any
	for range MaxDepth {
		nested = []any{nested}
	}
	check(t, Decode(encoded(t, nested), testFormat, new(any)))
	_, err := Encode(testFormat, []any{nested})
	wantError(t, err, "nested over the limit")
}

func TestAFormatsOwnLimitHoldsBothWays(t *testing.T) {
	small, value := testFormat, make([]byte, 100)
	small.Limit = len(value)
	_, err := Encode(small, value)
	wantError(t, err, "over the limit of 100")
	wantError(t, Decode(encoded(t, value), small, &value), "over the limit of 100")
	check(t, Decode(encoded(t, value[:50]), small, &value))
}

func TestReplaceKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	check(t, os.WriteFile(target, nil, 0o600))
	check(t, os.Symlink(target, link))
	check(t, WriteFile(link, testFormat, 7))
	check(t, ReadFile(target, testFormat, new(int)))
	info, err := os.Stat(target)
	check(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
	wantError(t, Replace(dir, func(io.Writer) error { return nil }), "not a regular file")
}

func FuzzDecode(f *testing.F) {
	content, err := Marshal(someSample())
	check(f, err)
	f.Add(content)
	f.Add(encoded(f, someSample()))
	for _, bomb := range bombs {
		f.Add([]byte(bomb.content))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, file := range [][]byte{data, holding(t, data)} {
			var value sample
			if Decode(file, testFormat, &value) == nil {
				check(t, Decode(encoded(t, value), testFormat, &value))
			}
		}
		if size, err := measure(data, nil); err == nil {
			rest := bytes.NewReader(data)
			check(t, msgpack.NewDecoder(rest).Skip())
			if size != len(data)-rest.Len() {
				t.Errorf("measured %d bytes, and msgpack read %d", size, len(data)-rest.Len())
			}
		}
	})
}
