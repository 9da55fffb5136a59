package boards_test

import (
	"bytes"
	"compress/gzip"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/boards"
)

//go:embed testdata/golden.jsonl
var goldenFile string

// with returns the first golden board as one line, with some fields replaced.
func with(fields ...string) string {
	var entry map[string]json.RawMessage
	if err := json.NewDecoder(strings.NewReader(goldenFile)).Decode(&entry); err != nil {
		panic(err)
	}
	for pair := range slices.Chunk(fields, 2) {
		entry[pair[0]] = json.RawMessage(pair[1])
	}
	line, err := json.Marshal(entry)
	if err != nil {
		panic(err)
	}
	return string(line) + "\n"
}

// grid returns an 8x8 JSON list of zeros, but for its cell r1p2.
func grid(cell string) string {
	const zeros = "[0,0,0,0,0,0,0,0]"
	return "[" + zeros + ",[0,0," + cell + ",0,0,0,0,0]" + strings.Repeat(","+zeros, 6) + "]"
}

func zipped(text string) string {
	var file bytes.Buffer
	w := gzip.NewWriter(&file)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return file.String()
}

func read(t *testing.T, text string) []boards.Recording {
	t.Helper()
	games, err := boards.Read(strings.NewReader(text), "in")
	if err != nil {
		t.Fatal(err)
	}
	return games
}

const (
	// Reviewer i takes paper i+1, with the pairs shuffled.
	shifted  = `{"type":"proposal","proposal_ids":[[3,4],[0,1],[7,0],[5,6],[1,2],[6,7],[2,3],[4,5]]}`
	diagonal = `{"type":"proposal","proposal_ids":[[0,0],[1,1],[2,2],[3,3],[4,4],[5,5],[6,6],[7,7]]}`
	message  = `{"type":"message","message":{"data":"a \" } brace"}}`
	accept   = `{"type":"proposal_response","response":{"accept":true}}`
	reject   = `{"type":"proposal_response","response":{"accept":false}}`
)

func withLog(actions ...string) string {
	return with("table", grid("80"), "best_assignment_reward", "80", "proposal_reward", "1",
		"action_log", "["+strings.Join(actions, ",")+"]")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := read(t, goldenFile)
	if len(want) != 3 || want[1].Board != draw(t, named(t, "hard"), boards.Test, 1, 2) {
		t.Fatalf("the clean file reads as %v", want)
	}
	array := "[" + strings.ReplaceAll(strings.TrimSpace(goldenFile), "\n", ",") + "]"
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(array), "", "  "); err != nil {
		t.Fatal(err)
	}
	booleans := regexp.MustCompile(`"mask\d":[^"]*`).ReplaceAllStringFunc(goldenFile, func(field string) string {
		name, mask, _ := strings.Cut(field, ":")
		return name + ":" + strings.NewReplacer("0", "false", "1", "true").Replace(mask)
	})
	for name, text := range map[string]string{
		"byte-order mark":  "\ufeff" + goldenFile,
		"CRLF":             strings.ReplaceAll(goldenFile, "\n", "\r\n"),
		"blank lines":      "\n" + strings.ReplaceAll(goldenFile, "\n", "\n \t\n"),
		"no final newline": strings.TrimSpace(goldenFile),
		"gzip":             zipped("\ufeff" + goldenFile),
		"array":            array,
		"indented array":   indented.String(),
		"true for 1":       booleans,
		"49.0 for 49":      regexp.MustCompile(`([\[,]\d+)`).ReplaceAllString(goldenFile, "$1.0"),
		"extra fields":     strings.ReplaceAll(goldenFile, "{", `{"note":{"text":"} \\"},"action_log":null,`),
	} {
		t.Run(name, func(t *testing.T) {
			if got := read(t, text); !reflect.DeepEqual(got, want) {
				t.Errorf("got %v", got)
			}
		})
	}
}

// badEntries follow the three golden lines. Each key is the start of the error.
var badEntries = map[string]string{
	"in:4: table has 1 rows, but needs 8":                           with("table", "[[1]]"),
	"in:4: mask2[1] has 9 cells, but needs 8":                       with("mask2", grid("0,0")),
	"in:4: table is 7, but must be a list":                          with("table", "7"),
	"in:4: table[1][2] is 100, but must be a whole number":          with("table", grid("100")),
	"in:4: table[1][2] is 4.5,":                                     with("table", grid("4.5")),
	"in:4: table[1][2] is null,":                                    with("table", grid("null")),
	"in:4: table[1][2] is true,":                                    with("table", grid("true")),
	"in:4: mask1[1][2] is 2,":                                       with("mask1", grid("2")),
	"in:4: mask1 is missing":                                        with("mask1", "null"),
	"in:4: scale2 is 0, but must be a number above 0":               with("scale2", "0"),
	"in:4: scale1 is 11,":                                           with("scale1", "11"),
	"in:4: best_assignment_reward is 79, but the best matching sum": with("table", grid("80"), "best_assignment_reward", "79"),
	"in:4: action_log[2] accepts, but no proposal is pending":       withLog(shifted, reject, accept),
	"in:4: action_log[1] needs response.accept":                     withLog(shifted, `{"type":"proposal_response"}`),
	"in:4: action_log[1] accepts a proposal that is no matching: r": withLog(strings.Replace(shifted, "[3,", "[0,", 1), accept),
	"in:4: action_log[1] accepts a proposal that is no matching: a": withLog(strings.Replace(shifted, ",4]", ",1]", 1), accept),
	"in:4: the board that starts here is not closed: it may":        with()[:100],
	"in:4: the board that starts here is not closed within":         `{"note":"` + strings.Repeat("x", 5<<20),
	"in:4: no board starts within the limit":                        strings.Repeat(" ", 5<<20),
	"in:4: not valid JSON: invalid character '[' exceeded max":      `{"note":` + strings.Repeat("[", 20000) + "}",
	"in:6: not valid JSON":                                          "{\n\"scale1\": 1,\n\"scale2\": NaN}",
	`in:5: found "t" where a board should start`:                    "\ntable,mask1\n",
	"in:5: the array of boards is not closed":                       "[" + with(),
}

func TestBadFilesGiveLineAndCause(t *testing.T) {
	refused := func(text, want string) {
		t.Helper()
		if _, err := boards.Read(strings.NewReader(text), "in"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
	for want, entry := range badEntries {
		refused(goldenFile+entry, want)
	}
	refused(" \n", "in:1: the file holds no boards")
	whole := zipped(goldenFile)
	refused(whole[:len(whole)-4], "cannot read the file: unexpected EOF")
}

func TestGamesAreScoredFromTheAcceptedProposal(t *testing.T) {
	// Only r1p2 has a value, so the transposed matching would score 0.
	games := read(t, withLog(diagonal, reject, diagonal, shifted, message, accept)+withLog(shifted, reject)+with())
	if g := games[0]; !g.Agreed || g.Accepted.String() != "12345670" || g.Score() != 1 {
		t.Errorf("the agreed game reads as %v, with score %v", g.Accepted, g.Score())
	}
	if g := games[1]; !g.Played || g.Agreed || g.Score() != 0 {
		t.Errorf("the game with no agreement reads as %+v", g)
	}
	if games[2].Played {
		t.Error("a bare board reads as played")
	}
}

func TestHumanGames(t *testing.T) {
	games, err := boards.ReadFile("../../shared/data/dialop/optimization.jsonl")
	if os.IsNotExist(err) {
		t.Skip("DialOp's games are not in ../shared/data")
	}
	if err != nil {
		t.Fatal(err)
	}
	total := 0.0
	for _, game := range games {
		total += game.Score()
	}
	if got := fmt.Sprintf("%.6f over %d", total/float64(len(games)), len(games)); got != "0.921126 over 134" {
		t.Errorf("the mean score is %s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(goldenFile)
	f.Add(zipped(goldenFile))
	f.Add("\ufeff[" + withLog(diagonal, reject, shifted, message, accept) + "]")
	oneLine := regexp.MustCompile(`^in:[1-9]\d*: [^\n]+$`)
	f.Fuzz(func(t *testing.T, text string) {
		games, err := boards.Read(strings.NewReader(text), "in")
		if err != nil && !oneLine.MatchString(err.Error()) {
			t.Fatalf("the error is not FILE:LINE: cause: %q", err)
		}
		for _, game := range games {
			if again := read(t, string(game.Board.AppendLine(nil))); again[0].Board != game.Board {
				t.Fatalf("%v is written and read as %v", game.Board, again[0].Board)
			}
			if score := game.Score(); score < 0 || score > 1 || game.Agreed && !game.Accepted.Valid() {
				t.Fatalf("matching %v scores %v", game.Accepted, score)
			}
		}
	})
}
