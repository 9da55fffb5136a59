package seal

import "testing"

// A crash between the log and the folder leaves a ticket that is already logged.
func TestATicketIsLoggedOnce(t *testing.T) {
	dir := t.TempDir()
	open := func(set, ticket string) Opening {
		opening, err := Open(dir, Visit{Set: set, Ticket: ticket})
		if err != nil {
			t.Fatal(err)
		}
		return opening
	}
	open("b", "another set's")
	first, later := open("a", "mine"), open("a", "later")
	if again := open("a", "mine"); again.Visit != first.Visit || again.Earlier != nil || len(later.Earlier) != 1 {
		t.Errorf("opened as %+v, then as %+v, and again as %+v", first, later, again)
	}
}
