package sheet

import (
	"cmp"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func read(t *testing.T, content string, columns ...string) ([]Row, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile(filepath.Join(".", "f"), []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read("f", columns...)
}

func TestEveryWayOfSavingGivesTheSameCells(t *testing.T) {
	const clean = "text,grand total\n\"a, b\nc\",9.50\n5\" nail,\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, content := range map[string]string{
		"clean":            clean,
		"byte-order mark":  "\ufeff" + clean,
		"UTF-16":           utf16,
		"CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":       "sep=;\ntext;grand total\n\"a, b\nc\";9.50\n5\" nail;\n",
		"tabs":             "text\tgrand total\n\"a, b\nc\"\t9.50\n5\" nail\t",
		"pipes":            "text|grand total\n\"a, b\nc\"|9.50\n5\" nail|\n",
		"Markdown":         "```csv\n|text|grand total|\n|---|--:|\n|\"a, b\nc\"|9.50|\n|5\" nail||\n```\n",
		"JSON with asides": "# notes\n```jsonl\n" + `{"text":"a, b\nc","grand total":9.50,"grand totals":1} // first` + "\n/* a\nb */\n" + `{"text":"5\" nail","grand totals":2}` + "\n```",
		"title":            "\"Q3\" receipts, all text\n,,\n\n" + clean,
		"other headers":    "id, Grand_Total ,TEXT,\n1,9.50,\"a, b\nc\",\n,,,\n2,,5\" nail\n",
		"short row":        strings.TrimSuffix(clean, ",\n"),
		"header repeated":  strings.Replace(clean, "9.50\n", "9.50\ntext,grand total\n", 1),
		"JSON Lines":       `{"Text":"a, b\nc","grand total":9.50}` + "\n\n" + `{"text":"5\" nail","grand total":null}`,
		"JSON array":       "[\n {\"text\": \"a, b\\nc\",\n \"grand total\": \"9.50\"},\n {\"text\": \"5\\\" nail\"}\n]",
	} {
		rows, err := read(t, content, "text", "grand total")
		var cells [][]string
		for _, row := range rows {
			cells = append(cells, row.Cells)
		}
		if want := [][]string{{"a, b\nc", "9.50"}, {`5" nail`, ""}}; err != nil || !reflect.DeepEqual(cells, want) {
			t.Errorf("%s: got %q, %v", name, cells, err)
		}
	}
}

func TestAnErrorNamesItsLineAndCause(t *testing.T) {
	for content, want := range map[string]string{
		"":                                            `f:1: found no header with the column "text"`,
		"title\ntext;sum\n":                           `f:2: the header has no column "total"`,
		"text,total,Total\n":                          `f:1: the column "total" is there twice`,
		"text,total\n\"a\nb\",1\n\nc,1,50\n":          "f:5: the row has 3 cells and the header 2",
		"text,total\na,1\n\"b,2\nc,3\n":               "f:3: a quoted cell in this row does not close",
		"text,total\ncaf\xe9,1\n":                     "f:2: this is not UTF-8",
		"{\"text\":\"a\",\"total\":1}\n{\"tex":        "f:2: no whole JSON object",
		`{"text":["a"],"total":1}`:                    `f:1: "text" holds a list`,
		"Here you are:\n{\"text\":\"a\",\"total\":1}": `f:1: no whole JSON object starts at "Here you are:"`,
		"{\"text\":\"a\",\"total\":1}\n{\"text\":\"b\",\"totla\":1}": `f:2: the object has the key "totla" and not "total"`,
		"{\"text\":\"a\",\"total\":1}\n{\"txt\":\"b\",\"total\":1}":  `f:2: the object has the key "txt" and not "text"`,
		"text~total\na~1\n":  `f:1: found no header with the column "text" between commas, semicolons, tabs or pipes`,
		"PK\x03\x04\x14\x00": "f: this is a zip archive or a workbook",
		`{"text":"a"}`:       `f:1: no object has the key "total"`,
	} {
		if _, err := read(t, content, "text", "total"); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestAStrayQuoteSwallowsNoRows(t *testing.T) {
	for _, separator := range []string{"\t", ",", ";"} {
		for _, strays := range []map[int]string{
			{10: `"big|1`, 60: `nail 5"|1`},
			{10: `"big|1`, 11: `nail 5"|1`},
			{10: `"big|1`, 30: "short", 60: `nail|5"`},
			{10: `5" nail|"1`},
			{10: `5" nail|"1`, 60: `a "b" c|1"`},
		} {
			lines := []string{"text|total"}
			for line := 2; line <= 300; line++ {
				lines = append(lines, cmp.Or(strays[line], "nail|1"))
			}
			rows, err := read(t, strings.ReplaceAll(strings.Join(lines, "\n"), "|", separator), "text", "total")
			if err == nil || !strings.HasPrefix(err.Error(), "f:10: ") {
				t.Errorf("%v with %q: %d rows, %v", strays, separator, len(rows), err)
			}
		}
	}
	if rows, err := read(t, "text\ttotal\n"+strings.Repeat("\"nail\t1\nend\"\t1\n", 9), "text", "total"); len(rows) != 9 {
		t.Errorf("documents that hold tabs: %d rows, %v", len(rows), err)
	}
}

func TestInertDisarmsFormulasOnly(t *testing.T) {
	for text, want := range map[string]string{"=1+1": "'=1+1", "\t@SUM(A1)": "'\t@SUM(A1)", "-2+3": "'-2+3", "-12.40": "-12.40", "a=b": "a=b", "": ""} {
		if got := Inert(text); got != want {
			t.Errorf("Inert(%q) is %q", text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("title\ntext;total\n\"a\nb\";1\n")
	f.Add(`[{"text":"a","total":1}]`)
	f.Add("```json\n// a\n{\"text\":\"a\",\"totl\":1} /* b */")
	f.Add("|text|total|\n|--|--|\n|a|1|")
	located := regexp.MustCompile(`^[1-9]\d*: `)
	f.Fuzz(func(t *testing.T, text string) {
		rows, err := parse(text, []string{"text", "total"})
		if err != nil && !located.MatchString(err.Error()) {
			t.Fatalf("the error has no line: %v", err)
		}
		for _, row := range rows {
			if len(row.Cells) != 2 || row.Line > 1+strings.Count(text, "\n") {
				t.Fatalf("got %+v", row)
			}
		}
	})
}
