package assignment

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

var update = flag.Bool("update", false, "rewrite the expected request")

func drawn() boards.Board { return must(must(boards.Named("main")).Draw(boards.Validation, 1, 0)) }

// sent returns all that a guest is sent after some records: the messages, and then the data.
func sent(board boards.Board, records ...string) string {
	game := must(conductor.New(conductor.DefaultRules(), board, 0, 0))
	for _, record := range records {
		game.Apply(conductor.Reply{Text: record})
	}
	known := situationOf(game.Observe())
	var text strings.Builder
	for _, message := range must(must(ReadPrompt("")).messages(known)) {
		fmt.Fprintf(&text, "-- %s --\n%s\n", message.Role, message.Content)
	}
	fmt.Fprintf(&text, "-- observation --\n%s\n", must(json.Marshal(known)))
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
	records := regexp.MustCompile(`(?m)^\d{8}.*`).FindAllString(defaultTemplate, -1)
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
	for text, want := range map[string]string{
		"\ufeffa\r\n{{.Budget}}":                "a\n{{.Budget}}",
		"\xff\xfea\x00":                         "a",
		"caf\xe9":                               "p.tmpl:1: this is not UTF-8 text",
		"":                                      "p.tmpl: ",
		"a\n{{.Budget":                          "p.tmpl:2: unclosed action",
		"a\n\n{{if .Pending}}{{.Bytes}}{{end}}": "p.tmpl:3:",
	} {
		if err := os.WriteFile("p.tmpl", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		prompt, err := ReadPrompt("p.tmpl")
		if err == nil && prompt.source != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %+v, %v, want %q", text, prompt, err, want)
		}
	}
}

func FuzzParsePrompt(f *testing.F) {
	f.Add(defaultTemplate)
	f.Add(`{{define "system"}}{{end}}{{.Row 9}}`)
	f.Add("{{index .View 64}}")
	endless := regexp.MustCompile(`\d{3}|\de|0[xX]|'`)
	f.Fuzz(func(t *testing.T, source string) {
		if endless.MatchString(source) && source != defaultTemplate {
			t.Skip("a template may loop for as long as its author likes")
		}
		if _, err := conducted.parse("p.tmpl", source); err != nil && !strings.Contains(err.Error(), "p.tmpl") {
			t.Errorf("the file is not named in %q", err)
		}
	})
}
