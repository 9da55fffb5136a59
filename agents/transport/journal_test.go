package transport

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/frugal/frugal/internal/store"
)

func TestAJournalAsksForNothingTwice(t *testing.T) {
	var count atomic.Int32
	fickle := func(w http.ResponseWriter, _ *http.Request) {
		if n := count.Add(1); n == 2 {
			w.WriteHeader(http.StatusBadRequest)
		} else {
			fmt.Fprintf(w, `{"choices":[{"message":{"content":"%d"}}],"usage":{"prompt_tokens":10}}`, n)
		}
	}
	endpoint, _ := serve(t, Options{}, fickle)
	warmer, _ := serve(t, Options{Fields: `{"temperature":2}`}, fickle)
	first, second := t.TempDir(), t.TempDir()
	for _, run := range []struct {
		name     string
		endpoint *Limited
		dirs     []string
		seeds    []int32
		want     []string
		asked    int
	}{
		{"a failure is not kept", endpoint, []string{first}, []int32{0, 1, 0}, []string{"1", "", "1"}, 1},
		{"resumed", endpoint, []string{first}, []int32{0, 1}, []string{"1", "3"}, 1},
		{"from another folder", endpoint, []string{second, first}, []int32{1, 2}, []string{"3", "4"}, 1},
		{"other settings", warmer, []string{first}, []int32{0, 1}, []string{"5", "6"}, 2},
	} {
		var journal Journal
		if err := journal.KeepIn(t.Context(), run.dirs[0], run.dirs[1:]...); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, seed := range run.seeds {
			response, _ := journal.Wrap(run.endpoint).Call(t.Context(), Request{Seed: seed})
			got = append(got, response.Text)
		}
		want := Spent{Replies: run.asked, TokensRead: 10 * run.asked}
		if err := journal.Close(); err != nil || !slices.Equal(got, run.want) || journal.Spent() != want {
			t.Errorf("%s: got %q for %+v, %v; want %q for %+v", run.name, got, journal.Spent(), err, run.want, want)
		}
	}
}

// playIn has the players, one a seat, each answer some seeds in a folder, as one command does.
func playIn(t *testing.T, dir string, seeds int32, players ...*Limited) error {
	t.Helper()
	var journal Journal
	var seated []Transport
	for seat, player := range players {
		seated = append(seated, journal.Wrap(player, seat))
	}
	err := journal.KeepIn(t.Context(), dir)
	for seat, player := range seated {
		for seed := int32(0); seed < seeds && err == nil; seed++ {
			_, err = player.Call(t.Context(), Request{Seed: seed, Observation: map[string]int{"seat": seat}})
		}
	}
	if err == nil {
		err = journal.Confirm(t.Context())
	}
	for _, player := range players {
		player.Close()
	}
	if closed := journal.Close(); err == nil {
		return closed
	}
	return err
}

func serving(t *testing.T, model string) *Limited {
	endpoint, _ := serve(t, Options{}, answering(200, `{"model":"`+model+`","choices":[{"message":{"content":"hello"}}]}`))
	return endpoint
}

func TestEachSeatKeepsToOneModel(t *testing.T) {
	dir := t.TempDir()
	for _, seeds := range []int32{2, 2, 3} {
		if err := playIn(t, dir, seeds, serving(t, "a"), serving(t, "b")); err != nil {
			t.Fatal(err)
		}
	}
	for _, seeds := range []int32{3, 4} {
		wantError(t, playIn(t, dir, seeds, serving(t, "a"), serving(t, "c")), `the model "b", and now with "c"`)
	}
	down, _ := serve(t, Options{}, answering(503, ""))
	if err := playIn(t, dir, 3, down); err != nil {
		t.Errorf("finished work needs its server: %v", err)
	}
	if replies, err := CheckReplies(dir); replies != 7 || err != nil {
		t.Errorf("%d replies are kept, %v", replies, err)
	}
}

func TestACutAtAnEarlierMarkIsFoundAndOthersEvenInACopy(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, journalFile)
	var sizes []int64
	for _, seeds := range []int32{1, 2} {
		played := playIn(t, dir, seeds, serving(t, "a"))
		info, err := os.Stat(path)
		if err := errors.Join(played, err); err != nil {
			t.Fatal(err)
		}
		sizes = append(sizes, info.Size())
	}
	if err := os.Truncate(path, sizes[0]); err != nil {
		t.Fatal(err)
	}
	if _, err := CheckReplies(dir); !errors.Is(err, store.ErrDamaged) {
		t.Errorf("the second command's replies are gone: %v", err)
	}

	// A log of replies with no mark, and no note of its size.
	copied := filepath.Join(t.TempDir(), journalFile)
	log, err := store.OpenLog(copied, journalFormat, func(journalEntry) error { return nil })
	if err != nil {
		t.Fatal(err)
	}
	note := filepath.Join(filepath.Dir(copied), "."+journalFile+".size")
	if err := errors.Join(log.Append(journalEntry{Request: "1", Player: "a"}), log.Close(), os.Remove(note)); err != nil {
		t.Fatal(err)
	}
	_, err = CheckReplies(filepath.Dir(copied))
	wantError(t, err, "cut short after 1 replies")
}

func TestDamagedRepliesAreFound(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, journalFile)
	if err := playIn(t, dir, 3, serving(t, "a")); err != nil {
		t.Fatal(err)
	}
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for at := range whole {
		flipped := slices.Clone(whole)
		flipped[at] ^= 0xFF
		for _, damaged := range [][]byte{whole[:at], flipped} {
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if replies, err := CheckReplies(dir); err == nil && replies > 0 {
				t.Fatalf("damage at byte %d of %d leaves %d replies", at, len(whole), replies)
			}
		}
	}
}
