package studies

import (
	"testing"

	"github.com/frugal/frugal/internal/store"
)

func TestAStoredResultSurvivesNewWordsAndFiguresButNotOtherNumbers(t *testing.T) {
	stored := Result{Check: Check{Says: "old"}, Arms: map[string]Figures{"a": {"score": 0.5}}}
	for want, later := range map[bool]Result{
		true:  {Check: Check{Says: "new"}, Arms: map[string]Figures{"a": {"score": 0.5, "cost": 1}}, Tables: []Table{{Name: "more"}}},
		false: {Check: Check{Says: "old"}, Arms: map[string]Figures{"a": {"score": 0.6}}},
	} {
		if err := store.CheckFigures(stored.figuresOf(stored), later.figuresOf(stored)); (err == nil) != want {
			t.Errorf("%+v: %v", later, err)
		}
	}
}
