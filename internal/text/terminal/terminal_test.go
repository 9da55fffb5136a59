package terminal

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTableKeepsSpellingAndAlignsNumbers(t *testing.T) {
	var out strings.Builder
	err := Table(&out, []string{"arm", "legal_rate"}, [][]string{{"T-dialogue", "0.950"}, {"S-local", "-12.5"}})
	if err != nil {
		t.Fatal(err)
	}
	want := `┌────────────┬────────────┐
│ arm        │ legal_rate │
├────────────┼────────────┤
│ T-dialogue │      0.950 │
│ S-local    │      -12.5 │
└────────────┴────────────┘
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

func TestProgressInALogIsOccasionalAndIgnoresResumedWork(t *testing.T) {
	var out strings.Builder
	p := ResumeProgress(&out, "boards", 50, 100)
	clock := p.started
	p.now = func() time.Time { return clock }
	for range 25 {
		clock = clock.Add(time.Second)
		p.Add(1)
	}
	p.Close()
	want := "boards: 60 of 100 (60%), 40s left\nboards: 70 of 100 (70%), 30s left\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}

func FuzzOutputKeepsJSONAndShowsNoControl(f *testing.F) {
	f.Add("a\u009b\u202e\x7f\x1b\U000e0041 é\xff", 3)
	f.Fuzz(func(t *testing.T, text string, cut int) {
		plain, _ := json.Marshal(text)
		var shown strings.Builder
		output, at := NewOutput(&shown), int(uint(cut)%uint(len(plain)))
		fmt.Fprintf(output, "%s", plain[:at])
		fmt.Fprintf(output, "%s", plain[at:])
		var read string
		if err := json.Unmarshal([]byte(shown.String()), &read); err != nil || read != string([]rune(text)) || strings.ContainsAny(shown.String(), "\u009b\u202e\x7f\x1b\U000e0041") {
			t.Errorf("%q is shown as %q: %v", text, shown.String(), err)
		}
	})
}
