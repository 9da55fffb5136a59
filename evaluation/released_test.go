package evaluation_test

import (
	"io"
	"testing"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	_ "github.com/frugal/frugal/games/dialop"
)

func TestAReleasedFolderOpensVerifiesAndExports(t *testing.T) {
	for dir, game := range map[string]string{
		"run": "assignment", "experiment/main/member-1": "assignment", "pairs/pair-077d918983dd": "assignment", "dialop": "dialop",
	} {
		t.Run(dir, func(t *testing.T) {
			stored, err := evaluation.OpenFinished("../testdata/v0.1.0/" + dir)
			if err != nil || stored.Recipe.Game.Name != game {
				t.Fatalf("opened %+v: %v", stored, err)
			}
			if err := stored.Verify(t.Context()); err != nil {
				t.Error(err)
			}
			if err := stored.Log().Export(t.Context(), io.Discard, evaluation.Choice{}); err != nil {
				t.Error(err)
			}
			team := must(players.Team(stored.Recipe.Game, stored.Recipe.Players, stored.Dir))
			if err := stored.PlayAgain(t.Context(), team, evaluation.Options{}); err != nil {
				t.Error(err)
			}
		})
	}
}
