//go:build unix

package cli

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestWhatIsPastALimitIsRefusedAndLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	var keys, member bytes.Buffer
	for i := range 100_000 {
		fmt.Fprintf(&keys, "k%d=1\n", i)
	}
	zipper := gzip.NewWriter(&member)
	fmt.Fprint(zipper, strings.Repeat("\n", 1<<20))
	check(t, zipper.Close())
	for name, content := range map[string][]byte{
		"keys.toml": keys.Bytes(), "large.csv.gz": bytes.Repeat(member.Bytes(), 257),
		"task.toml": []byte("document = 'text'\n[[fields]]\nname = 'total'\ntype = 'number'\n"),
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), content, 0o666))
	}
	for command, want := range map[string]string{
		"eval --count 2147483647":                                   "from 1 to 1000000000",
		"eval --count 1000000000":                                   "the limit is 1000000000",
		"crossplay scripted:exact scripted:tell --count 2147483647": "from 1 to 1000000000",
		"pilot keys.toml":                                           "over the limit of 10000 keys",
		"task prepare task.toml large.csv.gz":                       "over the limit of 268435456 bytes",
	} {
		t.Run(command, func(t *testing.T) {
			p := launch(t, dir, append(strings.Fields(command), "--out", "out")...)
			p.exit(1)
			if _, err := os.Stat(filepath.Join(dir, "out")); err == nil || !strings.Contains(p.stderr.String(), want) {
				t.Errorf("got %.300s, and the folder has the error %v", &p.stderr, err)
			}
		})
	}
}

func TestNoCommandSucceedsWithItsOutputLost(t *testing.T) {
	dir := t.TempDir()
	launch(t, dir, "eval", "--player", "scripted:exact", "--count", "1", "--out", "e").exit(0)
	readOnly, err := os.Open(os.DevNull)
	check(t, err)
	defer readOnly.Close()
	for _, command := range []string{"verify e", "ceilings --count 1", "compare e e", "status e", "--version", "eval --help"} {
		cmd := exec.CommandContext(t.Context(), "frugal", strings.Fields(command)...)
		if cmd.Dir, cmd.Stdout = dir, readOnly; cmd.Run() == nil {
			t.Errorf("%s succeeded", command)
		}
	}
}

func TestNoControlCharacterReachesTheTerminal(t *testing.T) {
	const controls = "\u009b\u202e\x7f\x1b"
	dir, folder := t.TempDir(), "e"+controls
	play := append(serveBodies(t, func(string) (int, string) { return 200, completionOf("a"+controls, "") }), "--arms", "S-local", "--count", "1", "--out", folder)
	for _, command := range [][]string{play, append(play, "--json"), {"export", folder}, {"replay", folder}, {"verify", folder + "gone"}} {
		p := launch(t, dir, command...)
		<-p.ended
		if shown := p.stdout.String() + p.stderr.String(); strings.ContainsAny(shown, controls) || !strings.Contains(shown, `\u202e`) {
			t.Errorf("%s shows %.2000q", command[0], shown)
		}
	}
}
