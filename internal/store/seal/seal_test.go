package seal

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func open(t *testing.T, dir, set, ticket string) Opening {
	t.Helper()
	opening, err := Open(dir, Visit{Set: set, Ticket: ticket})
	if err != nil {
		t.Fatal(err)
	}
	return opening
}

// A crash between the log and the folder leaves a ticket that is already logged.
func TestATicketIsLoggedOnce(t *testing.T) {
	dir := t.TempDir()
	open(t, dir, "b", "another set's")
	first, later := open(t, dir, "a", "mine"), open(t, dir, "a", "later")
	if again := open(t, dir, "a", "mine"); again.Visit != first.Visit || again.Earlier != nil || len(later.Earlier) != 1 {
		t.Errorf("opened as %+v, then as %+v, and again as %+v", first, later, again)
	}
}

func TestAnotherFolderIsARepeatWhateverItsTicket(t *testing.T) {
	t.Setenv(AccountVariable, t.TempDir())
	dirs := []string{t.TempDir(), t.TempDir(), t.TempDir()}
	var openings []Opening
	for i, dir := range dirs {
		if openings = append(openings, open(t, dir, "a", "model")); len(openings[i].Earlier) != i {
			t.Errorf("folder %d: %v", i, openings[i])
		}
	}
	if fourth := open(t, dirs[1], "a", "control"); len(fourth.Earlier) != 3 {
		t.Errorf("the fourth is %v", fourth)
	}
	t.Setenv(AccountVariable, t.TempDir())
	for i, dir := range dirs {
		if again := open(t, dir, "a", "model"); !reflect.DeepEqual(again, openings[i]) {
			t.Errorf("folder %d on another machine: %v, and was %v", i, again, openings[i])
		}
	}
}

func TestALogIsReadAndAddedToHoweverItWasSaved(t *testing.T) {
	const record = `{"time":"2020-01-01T00:00:00Z","set":"a","ticket":"old"}`
	for _, text := range []string{record, "\n" + record + "\n \n", record + "\r\n\r\n", "\ufeff" + record + "\n"} {
		dir := t.TempDir()
		path := filepath.Join(dir, LogFile)
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		opening := open(t, dir, "a", "new")
		after, err := os.ReadFile(path)
		if err != nil || len(opening.Earlier) != 1 || !strings.HasPrefix(string(after), text) || strings.Contains(string(after), "}{") {
			t.Errorf("%q: %v, and the log is %q (%v)", text, opening, after, err)
		}
	}
}

func TestALineThatIsNoOpeningIsNamed(t *testing.T) {
	for _, text := range []string{"\n\n{\"time\":", "\r\n\r\n{}\n", "\n\n<<<<<<< HEAD\n"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, LogFile), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(dir, Visit{Set: "a"}); err == nil || !strings.Contains(err.Error(), LogFile+":3: ") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
