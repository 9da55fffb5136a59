package seal

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func open(t *testing.T, dir, set, ticket string) Opening {
	return openFor(t, Account{}, dir, set, ticket)
}

func openFor(t *testing.T, account Account, dir, set, ticket string) Opening {
	t.Helper()
	opening, err := Open(account.For(t.Context()), dir, Visit{Set: set, Ticket: ticket})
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
	account := Account{Dir: t.TempDir()}
	dirs := []string{t.TempDir(), t.TempDir(), t.TempDir()}
	var openings []Opening
	for i, dir := range dirs {
		if openings = append(openings, openFor(t, account, dir, "a", "model")); len(openings[i].Earlier) != i {
			t.Errorf("folder %d: %v", i, openings[i])
		}
	}
	if fourth := openFor(t, account, dirs[1], "a", "control"); len(fourth.Earlier) != 3 {
		t.Errorf("the fourth is %v", fourth)
	}
	account = Account{Dir: t.TempDir()}
	for i, dir := range dirs {
		if again := openFor(t, account, dir, "a", "model"); !reflect.DeepEqual(again, openings[i]) {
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
		if _, err := Open(t.Context(), dir, Visit{Set: "a"}); err == nil || !strings.Contains(err.Error(), LogFile+":3: ") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestOnlyAFolderThatTheUserNamedMustTakeTheLog(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o666); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, file)
	}
	t.Setenv(accountVariable, "")
	if opening := openFor(t, UserAccount(), t.TempDir(), "a", "t"); !opening.FolderOnly {
		t.Errorf("with no home: %v", opening)
	}
	t.Setenv(accountVariable, file)
	if _, err := Open(UserAccount().For(t.Context()), t.TempDir(), Visit{Set: "a"}); err == nil || !strings.HasPrefix(err.Error(), accountVariable) {
		t.Errorf("got %v", err)
	}
}

func FuzzALogIsRefusedByLineOrAddedTo(f *testing.F) {
	f.Add([]byte(`{"time":"2020-01-01T00:00:00Z","set":"a","ticket":"old"}`))
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text []byte) {
		if err := os.WriteFile(filepath.Join(dir, LogFile), text, 0o666); err != nil {
			t.Fatal(err)
		}
		before, err := Visits(dir)
		if err != nil {
			if !strings.Contains(err.Error(), LogFile+":") {
				t.Errorf("the error names no line: %v", err)
			}
			return
		}
		open(t, dir, "a", "a ticket that no input holds")
		if after, err := Visits(dir); err != nil || len(after) != len(before)+1 {
			t.Errorf("%d visits became %d: %v", len(before), len(after), err)
		}
	})
}
