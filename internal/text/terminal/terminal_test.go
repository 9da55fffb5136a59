package terminal

import (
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
