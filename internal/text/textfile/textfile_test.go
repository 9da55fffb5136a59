package textfile

import (
	"compress/gzip"
	"io"
	"strings"
	"testing"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	const utf16 = "\xff\xfe\xe9\x00\r\x00\n\x00"
	var zipped strings.Builder
	writer := gzip.NewWriter(&zipped)
	if _, err := io.WriteString(writer, utf16); err != nil || writer.Close() != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{"é\n", "\ufeffé\r\n", "é\r", utf16, "\xfe\xff\x00\xe9\x00\n", zipped.String()} {
		if text, err := ReadAll(strings.NewReader(saved), "f", 4); text != "é\n" || err != nil {
			t.Errorf("%q: got %q, %v", saved, text, err)
		}
	}
	for saved, want := range map[string]string{"a\n\xe9": "f:2: this is not UTF-8", "a\x00": "f:1: ", "abcde": "f: over the limit", "\x1f\x8b": "f: cannot unzip"} {
		if _, err := ReadAll(strings.NewReader(saved), "f", 4); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", saved, err, want)
		}
	}
}
