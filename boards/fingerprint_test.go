package boards_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/game"
)

func TestAFingerprintIsThatOfTheBoardFile(t *testing.T) {
	main, _ := boards.Named("main")
	drawn := boards.Drawn(main, boards.Test, 1, 70)
	all := make([]boards.Board, drawn.Len())
	if err := drawn.Fill(all, 0); err != nil {
		t.Fatal(err)
	}
	var file []byte
	for _, board := range all {
		file = board.AppendLine(file)
	}
	want := fmt.Sprintf("%x", sha256.Sum256(file))
	for _, set := range []boards.Set{drawn, boards.Listed("copy", all)} {
		if got, err := game.Fingerprint(set); got != want || err != nil {
			t.Errorf("%s has fingerprint %s (%v), want %s", set.Name, got, err, want)
		}
	}
}
