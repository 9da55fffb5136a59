package report

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/mediation"
	"github.com/frugal/frugal/internal/jobs/experiment"
)

func TestTheEvidenceShowsTheDigitThatDecides(t *testing.T) {
	sets := []experiment.SetResult{{Name: "main", Verdicts: []evaluation.Judgement{{Name: "1", Findings: []evaluation.Finding{
		{Comparison: evaluation.Comparison{NoWorse: true}, Estimates: []evaluation.Estimate{{Boards: 9, Mean: 0, Low: -0.0050004, High: 0.01}}},
	}}}}}
	built := judgedSection(sets, evaluation.Decision{Margin: 0.005, Alpha: 0.05}, "It fixed", false)
	evidence := built.Parts[len(built.Parts)-1].Tables[0]
	shown := func(column string) string { return evidence.Rows[0][slices.Index(evidence.Header, column)].Shown }
	if got := shown("low") + " " + shown("threshold"); got != "-0.0050004 -0.0050000" || !strings.Contains(built.Intro, "-0.005 where it need only be no worse") {
		t.Errorf("got %s under %q", got, built.Intro)
	}
}

func TestAFailedCheckIsSaidToDecideEveryVerdict(t *testing.T) {
	const dir = "../../testdata/v0.1.0/cascade"
	page := string(must(os.ReadFile(must(must(Study(t.Context(), dir)).Write(dir, t.TempDir())).Page)))
	if strings.Contains(page, "never change it") || !strings.Contains(page, "the check failed, so every verdict") || !strings.Contains(page, "<dt>confidence auc</dt>") {
		t.Errorf("got %s", page)
	}
}

// mediated reports on one board of a game of Mediation, with any ladder.
func mediated(t *testing.T, g *game.Any, player game.Player) Files {
	stored, _ := reported(t, evaluation.Recipe{Game: g, Boards: must(g.Boards.Draw("main", game.Test, 1, 1)), Arms: must(evaluation.ArmsOf(g, g.Rules))}, player)
	if g.At != nil {
		must(stored.RunLadder(t.Context(), stored.LadderDir(game.Treatment), game.Treatment, slices.Repeat(evaluation.Team{player}, g.Seats), evaluation.Options{}))
	}
	return must(must(Evaluation(t.Context(), stored.Dir)).Write(stored.Dir, stored.Dir+"/a #1.html"))
}

func TestThePageExplainsWhatItShows(t *testing.T) {
	page := string(must(os.ReadFile(mediated(t, mediation.Game, mediation.Game.Scripts["exact"]).Page)))
	for _, want := range []string{
		"on 1 board of main", "<dt>T-corrupt</dt>", "<dt>fair rung</dt>", "<dt>regret</dt>", `href="./a%20%231-files/arms.csv"`,
		"2 at half, 4 at normal, 8 at double",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Contains(page, "<dt>T-drip</dt>") {
		t.Error("the page explains an arm that was not played")
	}
}

func TestALongLabelIsWrappedAndNotCut(t *testing.T) {
	for text, want := range map[string]string{
		"3: opening no worse than S-local":  "3: opening no worse|than S-local",
		"/data/dialop/mediation/games.json": "/data/dialop/|mediation/games.json",
		strings.Repeat("é", 61):             strings.Repeat(strings.Repeat("é", 20)+"|", 2) + strings.Repeat("é", 19) + "…",
	} {
		if got := strings.Join(wrap(text, 20), "|"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
