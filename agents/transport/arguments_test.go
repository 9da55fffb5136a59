package transport

import (
	"strings"
	"testing"
)

func TestAKeyThatAFlagNamesIsNotRecorded(t *testing.T) {
	t.Setenv("HARMLESS", "plainwordvalue77")
	for _, naming := range [][]string{{"--key-variable", "HARMLESS"}, {"--partner-key-variable=HARMLESS"}} {
		got := strings.Join(PublicArguments(append([]string{`{"user":"plainwordvalue77"}`}, naming...)), " ")
		if want := `{"user":"[key]"} ` + strings.Join(naming, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
