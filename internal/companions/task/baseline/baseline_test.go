package baseline

import (
	"testing"

	"github.com/frugal/frugal/internal/companions/task/document"
)

func TestTheNearestExampleAndTheClassifier(t *testing.T) {
	var documents []*document.Document
	for _, text := range []string{
		"lost card", "lost purse", "lost phone", "lost it", "good morning to you all, refund",
		"refund please", "refund now", "good morning", "morning to you",
	} {
		documents = append(documents, document.New(text))
	}
	index, asked := NewIndex(documents), document.New("Morning to all: LOST")
	if nearest := index.Nearest(asked); nearest != 8 {
		t.Errorf("the nearest is %d", nearest)
	}
	classifier := index.Fit([]int{0, 0, 0, 0, 1, 1, 1, 2, 2})
	for text, want := range map[string]int{"I have lost my keys": 0, "good morning, refund please": 1, "morning": 2} {
		if got := classifier.Classify(document.New(text)); got != want {
			t.Errorf("%q is class %d, want %d", text, got, want)
		}
	}
}
