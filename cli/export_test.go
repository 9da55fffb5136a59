package cli

import (
	"encoding/csv"
	"encoding/json"
	"os"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// The program notes each request, and answers with a record that needs cleaning up.
const notingPlayer = `id=0
while read -r request; do
  id=$((id + 1))
  printf '%s\n' "$request" >> sent.log
  echo "{\"id\":$id,\"text\":\"<think>Hm.</think>01234567\"}"
done
`

func decodeLines[T any](t *testing.T, text string) (all []T) {
	t.Helper()
	for line := range strings.Lines(text) {
		var value T
		check(t, json.Unmarshal([]byte(line), &value))
		all = append(all, value)
	}
	return all
}

func TestAnExportCarriesWhatWasSentAndWritten(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the guest is a shell script")
	}
	t.Chdir(t.TempDir())
	check(t, writing("player.sh", notingPlayer)(t.Context()))
	check(t, writing("own.tmpl", `{{define "system"}}Be brief.{{end}}Turn {{.Turn}}: {{json .Transcript}}`)(t.Context()))
	_, err := printed(t, "eval --player exec:sh~player.sh --prompt own.tmpl --partner scripted:tell --count 1 --seed 3 --arms T-dialogue --out DIR", "guest")
	check(t, err)
	check(t, os.Remove("own.tmpl"))
	noted, err := os.ReadFile("sent.log")
	check(t, err)
	exported, err := printed(t, "export DIR --with all", "guest")
	check(t, err)

	sent := decodeLines[struct{ Messages, Observation any }](t, string(noted))
	line := decodeLines[struct {
		Board  json.RawMessage `json:"board_data"`
		Seed   int             `json:"board_seed"`
		ByCall []struct {
			Seat                int
			Written, Text       string
			Prompt, Observation any
		} `json:"by_call"`
	}](t, exported)[0]
	if len(line.ByCall) < 4 || line.Seed != 3 {
		t.Fatalf("got %s", exported)
	}
	for i, call := range line.ByCall {
		switch {
		case call.Seat == 1 && (call.Prompt != nil || call.Written != call.Text):
			t.Errorf("the script's call %d is %+v", i, call)
		case call.Seat == 1:
		case !reflect.DeepEqual(call.Prompt, sent[i/2].Messages) || !reflect.DeepEqual(call.Observation, sent[i/2].Observation):
			t.Errorf("call %d has the prompt %v, and %v was sent", i, call.Prompt, sent[i/2].Messages)
		case call.Written != "<think>Hm.</think>01234567" || strings.Contains(call.Text, "think"):
			t.Errorf("call %d was written as %q, and applied as %q", i, call.Written, call.Text)
		}
	}

	check(t, os.WriteFile("exported.jsonl", line.Board, 0o666))
	check(t, commands("eval --player scripted:tell --boards exported.jsonl --arms T-dialogue --out listed", "compare guest listed")(t.Context()))

	table, err := printed(t, "export DIR --with board --format csv", "guest")
	check(t, err)
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if check(t, err); len(rows) != 2 || rows[1][len(rows[1])-1] != string(line.Board) {
		t.Errorf("the board is not the last cell of %q", rows)
	}
}
