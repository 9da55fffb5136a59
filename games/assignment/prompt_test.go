package assignment

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

var update = flag.Bool("update", false, "rewrite the expected request")

func drawn() boards.Board { return must(must(boards.Named("main")).Draw(boards.Validation, 1, 0)) }

// A listener keeps the latest request, and answers nothing.
type listener struct {
	transport.Transport
	transport.Request
}

func (*listener) Identity() string { return "listener" }

func (l *listener) Call(_ context.Context, request transport.Request) (transport.Response, error) {
	l.Request = request
	return transport.Response{}, nil
}

// sent returns all that a guest is sent after some records: the messages, and then the data.
func sent(board boards.Board, records ...string) string {
	game := must(conductor.New(conductor.DefaultRules(), board, 0, 0))
	for _, record := range records {
		game.Apply(conductor.Reply{Text: record})
	}
	var asked listener
	must(must(guest.New("m", &asked, must(guest.ReadPrompt(Game, "")))).Act(context.Background(), game.Observe(), rand.New(rand.NewPCG(1, 2))))
	var text strings.Builder
	for _, message := range asked.Messages {
		fmt.Fprintf(&text, "-- %s --\n%s\n", message.Role, message.Content)
	}
	fmt.Fprintf(&text, "-- observation --\n%s\n", must(json.Marshal(asked.Observation)))
	return text.String()
}

func firstStatement(view boards.View) string {
	for c := range view.Seen.All() {
		return conductor.Statement{Cell: c, Shown: view.Shown[c]}.String()
	}
	return ""
}

// Users' templates and programs depend on these names.
func TestARequestIsAsRecorded(t *testing.T) {
	const path = "testdata/request.txt"
	board := drawn()
	_, got, _ := strings.Cut(sent(board, "01234567 none r7p7? "+firstStatement(board.View(0)), "76543210 propose "+firstStatement(board.View(1))), "-- user --\n")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if got != string(must(os.ReadFile(path))) {
		t.Errorf("not as in %s:\n%s", path, got)
	}
}

func TestNothingPrivateToThePartnerIsSent(t *testing.T) {
	board, other := drawn(), drawn()
	other.Scale[1]++
	other.Seen[1] = ^board.Seen[0]
	for c := range other.Seen[1].All() {
		other.Table[c] = 99 - other.Table[c]
	}
	if a, b := sent(board, "01234567", "01234567"), sent(other, "01234567", "76543210"); a != b {
		t.Errorf("seat 0 can tell the two apart:\n%s\n%s", a, b)
	}
	if sent(board, "01234567") == sent(other, "01234567") {
		t.Error("seat 1 cannot tell them apart either")
	}
}

func TestTheWorkedExampleIsWellFormed(t *testing.T) {
	records := regexp.MustCompile(`(?m)^\d{8}.*`).FindAllString(prompt, -1)
	for _, record := range records {
		if _, err := conductor.ParseRecord(record); err != nil {
			t.Errorf("%q: %v", record, err)
		}
	}
	if len(records) == 0 {
		t.Error("the default prompt shows no record")
	}
}

func TestATemplateIsReadAsEditorsSaveIt(t *testing.T) {
	t.Chdir(t.TempDir())
	opening := must(conductor.New(conductor.DefaultRules(), drawn(), 0, 0)).Observe()
	for text, want := range map[string]string{
		"\ufeffa\r\n{{.Budget}}":                "a\n32",
		"\xff\xfea\x00":                         "a",
		"caf\xe9":                               "p.tmpl:1: this is not UTF-8 text",
		"":                                      "p.tmpl: ",
		"a\n{{.Budget":                          "p.tmpl:2: unclosed action",
		"a\n\n{{if .Pending}}{{.Bytes}}{{end}}": "p.tmpl:3:",
	} {
		if err := os.WriteFile("p.tmpl", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		read, err := guest.ReadPrompt(Game, "p.tmpl")
		var text string
		if err == nil {
			_, text, err = read.Text(opening)
		}
		if err == nil && text != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %+v, %v, want %q", text, read, err, want)
		}
	}
}

func FuzzParsePrompt(f *testing.F) {
	f.Add(prompt)
	f.Add(`{{define "system"}}{{end}}{{.Row 9}}`)
	f.Add("{{index .View 64}}")
	endless := regexp.MustCompile(`\d{3}|\de|0[xX]|'`)
	f.Fuzz(func(t *testing.T, source string) {
		if endless.MatchString(source) && source != prompt {
			t.Skip("a template may loop for as long as its author likes")
		}
		path := filepath.Join(t.TempDir(), "p.tmpl")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := guest.ReadPrompt(Game, path); err != nil && !strings.Contains(err.Error(), "p.tmpl") {
			t.Errorf("the file is not named in %q", err)
		}
	})
}
