//go:build unix

package transport

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// saying is a script that answers each request with what a shell makes of text.
func saying(text string) string {
	return `n=0; while read -r request; do n=$((n+1)); echo "{\"id\":$n,\"text\":\"` + text + `\"}"; done` + "\n"
}

func TestAProgramWhoseFilesChangeIsRefused(t *testing.T) {
	// No answer shows the change. The words after # stand for a program's own.
	const run = "sh 'my bot/p.sh' "
	for command, changed := range map[string]string{
		run:                          "my bot/p.sh",
		`sh my\ bot/p.sh`:            "my bot/lib.sh",
		`cd "my bot" && sh p.sh`:     "my bot/lib.sh",
		`B="my bot"; sh "$B/p.sh"`:   "my bot/p.sh",
		run + "--weights=away/w.bin": "away/w.bin",
		run + "--model away":         "away/w.bin",
		run + "# -m pkg":             "pkg/policy.py",
		run + "# pkg/__main__.py":    "pkg/table.json",
	} {
		t.Run(command, func(t *testing.T) {
			t.Chdir(t.TempDir())
			write(t, "my bot/p.sh", "echo started >> 'history.txt' # lib.sh history.txt\n"+saying("same"))
			write(t, "pkg/__main__.py", "from . import policy\n")
			write(t, "pkg/policy.py", "open('table.json')\n")
			for _, path := range []string{"my bot/lib.sh", "my bot/history.txt", "history.txt", "away/w.bin", "pkg/table.json"} {
				write(t, path, "one\n")
			}
			for seeds := range int32(3) {
				write(t, "my bot/notes.txt", fmt.Sprint(seeds))
				write(t, "my bot/out/.keep", "")
				if err := playIn(t, "my bot/out", seeds+1, open(t, "exec:"+command, Options{})); err != nil {
					t.Fatal(err)
				}
			}
			before, _ := os.ReadFile(changed)
			write(t, changed, string(before)+"#")
			wantError(t, playIn(t, "my bot/out", 3, open(t, "exec:"+command, Options{})), changed+" is not as it was")
		})
	}
}

func TestAProgramThatAnswersOtherwiseIsRefused(t *testing.T) {
	dir := t.TempDir()
	play := func(policy string, options Options) error {
		t.Setenv("POLICY", policy)
		return playIn(t, dir, 4, open(t, "exec:"+saying("$POLICY"), options))
	}
	for range 2 {
		if err := play("old", Options{}); err != nil {
			t.Fatal(err)
		}
	}
	for _, options := range []Options{{}, {MaxCalls: 3}} {
		wantError(t, play("new", options), `"old", and now answers it with "new"`)
	}
}

func TestAProgramThatDoesNotRepeatItselfResumes(t *testing.T) {
	for _, text := range []string{"$$", "$n", "$((n / 9))$((n == 4))"} {
		dir := t.TempDir()
		for _, seeds := range []int32{4, 6} {
			if err := playIn(t, dir, seeds, open(t, "exec:"+saying(text), Options{})); err != nil {
				t.Errorf("%s: %v", text, err)
			}
		}
	}
}

func TestALogIsNoPartOfAProgram(t *testing.T) {
	t.Chdir(t.TempDir())
	const source = "exec:player --log calls.log 2> said.txt"
	first := open(t, source, Options{}).Identity()
	write(t, "calls.log", "1")
	write(t, "said.txt", "1")
	if open(t, source, Options{}).Identity() != first {
		t.Error("the identity follows the logs")
	}
}

func TestCodeThatIsEditedDuringPlayIsNotRun(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "p.sh", saying("old"))
	program := open(t, "exec:sh p.sh", Options{})
	write(t, "p.sh", strings.ReplaceAll(saying("old"), "old", "newer"))
	_, err := program.Call(t.Context(), Request{})
	wantError(t, err, "p.sh was edited")
}
