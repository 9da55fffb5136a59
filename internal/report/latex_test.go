package report

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestLaTeXSetsAnyTextAsText(t *testing.T) {
	for text, want := range map[string]string{
		`\input{x} 5% $a_b^c$ #&~`: `\textbackslash{}input\{x\} 5\% \$a\_b\textasciicircum{}c\$ \#\&\textasciitilde{}`,
		"[1] --out\n":              `{[}1{]} -{}-out\textbackslash{}n`,
		"Zoë’s e\u0301 中":          `Zo\"{e}'s \'{e} {[}U+4E2D{]}`,
	} {
		if got := latexText(text); got != want {
			t.Errorf("%q is spelt %s, want %s", text, got, want)
		}
	}
}

func TestTheLaTeXCompiles(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("there is no pdflatex on PATH; install Debian's texlive-latex-recommended")
	}
	long := &table{Name: "report", Caption: hostile, Header: []string{"[a]", "*"}}
	for r := rune(0); r < 0x180; r += 3 { // every Latin sign and letter, over several pages
		long.add(text("["+string([]rune{r, r + 1, r + 2})+"“”‘’–—…"), signed(-float64(r), 1))
	}
	stored, _ := vandalised(t)
	page := must(Evaluation(t.Context(), stored.Dir))
	page.Sections[0].add(part{Tables: []*table{long}})
	files := must(page.Write(stored.Dir, t.TempDir()))

	latex := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", latexFile)
	latex.Dir, latex.Env = files.Folder, append(os.Environ(), "max_print_line=1000")
	if output, err := latex.CombinedOutput(); err != nil || !bytes.Contains(output, []byte(".pdf>")) || !bytes.Contains(output, []byte("arms.tex")) {
		t.Fatalf("%v: %s", err, output)
	}
	if log := must(os.ReadFile(filepath.Join(files.Folder, "report.log"))); bytes.Contains(log, []byte("Missing character")) || bytes.Contains(log, []byte(`Overfull \vbox`)) {
		t.Errorf("something is lost: %s", log)
	}
}
