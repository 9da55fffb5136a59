package report

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/selfplay"
)

// hostile tries to become markup, a script, a formula and a path.
const hostile = `=1+1</script><script>ran=1</script><img src=x onerror="ran=1">|[a](b)/../` + "\x00\u202e\n"

// must stops the test on an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A vandal plays as its agent does, except that its name and its second turn are hostile.
type vandal struct{ agents.Agent }

func (vandal) Name() string      { return hostile }
func (vandal) TrainedUnder() any { return nil }
func (vandal) Caveat(any) string { return hostile }

func (v vandal) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	if seen.Allowed.Turn == 1 {
		return conductor.Reply{Text: hostile}, nil
	}
	return v.Agent.Act(ctx, seen, random)
}

// A quitter fails at one turn.
type quitter struct {
	agents.Agent
	turn int
}

func (q quitter) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (conductor.Reply, error) {
	if seen.Allowed.Turn == q.turn {
		return conductor.Reply{}, errors.New("gone")
	}
	return q.Agent.Act(ctx, seen, random)
}

func exact() agents.Agent { return must(scripted.Named("exact")) }

func recipeOf(count int, arms ...string) evaluation.Recipe {
	return evaluation.Recipe{
		Game:   assignment.Game,
		Boards: boards.Drawn(must(boards.Named("main")), boards.Test, 1, count),
		Arms:   must(evaluation.Arms(conductor.DefaultRules(), arms...)),
	}
}

// reported plays a recipe, and reports on it.
func reported(t *testing.T, recipe evaluation.Recipe, player game.Player) (*evaluation.Stored, Files) {
	dir := t.TempDir()
	must(evaluation.Run(t.Context(), dir, recipe, slices.Repeat(evaluation.Team{player}, recipe.Game.Seats), evaluation.Options{}))
	return must(evaluation.Open(dir)), must(must(Evaluation(t.Context(), dir)).Write(dir, ""))
}

// vandalised reports on a dialogue whose player, boards and second arm have hostile names.
func vandalised(t *testing.T) (*evaluation.Stored, Files) {
	recipe := recipeOf(3, game.Treatment, "T-corrupt")
	set := recipe.Boards.(boards.Set)
	set.Name, recipe.Arms[1].Name = hostile, hostile
	recipe.Boards = set
	return reported(t, recipe, vandal{exact()})
}

func readCSV(path string) [][]string {
	return must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(path))))).ReadAll())
}

func TestTablesHoldTheStoredResultToTheLastDigit(t *testing.T) {
	stored, files := reported(t, recipeOf(6), exact())
	for _, check := range []struct {
		table, column string
		rows          int
		want          func(evaluation.Summary) float64
	}{
		{"arms", "score", 7, func(s evaluation.Summary) float64 { return s.Mean }},
		{"arms", "high", 7, func(s evaluation.Summary) float64 { return s.Interval[1] }},
		{"rounds", "gain", 5, func(s evaluation.Summary) float64 { return s.Gain.Mean }},
		{"cost", "bytes", 7, func(s evaluation.Summary) float64 { return float64(s.Cost.Bytes) / 6 }},
	} {
		lines := readCSV(filepath.Join(files.Folder, check.table+".csv"))
		if len(lines) != 1+check.rows {
			t.Errorf("%s has %d rows, want %d", check.table, len(lines)-1, check.rows)
		}
		for _, row := range lines[1:] {
			got, want := must(strconv.ParseFloat(row[slices.Index(lines[0], check.column)], 64)), check.want(stored.Arms[row[0]])
			if got != want {
				t.Errorf("%s of %s is %v, want %v", check.column, row[0], got, want)
			}
		}
	}
	for _, a := range must(readEvaluation(t.Context(), stored.Dir, 1)).arms {
		if means := a.quality(); max(means[len(means)-1]-a.LastRound, a.LastRound-means[len(means)-1]) > 1e-12 {
			t.Errorf("%s has the rounds %v, and a last round of %v", a.Name, means, a.LastRound)
		}
	}
}

func TestTableInEachForm(t *testing.T) {
	made := &table{Number: 1, Caption: "<b>", Header: []string{"@name", "gain"}}
	made.add(text(" =SUM(A1)"), signed(-0.01234, 3))
	made.add(text("a\\|b\n*c* [d](https://e)"))
	var asCSV, asMarkdown strings.Builder
	if err := errors.Join(made.writeCSV(&asCSV), made.writeMarkdown(&asMarkdown)); err != nil {
		t.Fatal(err)
	}
	want := `'@name,gain
' =SUM(A1),-0.01234
a\|b\n*c* [d](https://e),
Table 1. &lt;b&gt;

| @name | gain |
| --- | --: |
|  =SUM(A1) | -0.012 |
| a&#92;&#124;b&#92;n\*c\* \[d\](https\://e) |  |
`
	if got := asCSV.String() + asMarkdown.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestHostileTextStaysTextInEveryFile(t *testing.T) {
	_, files := vandalised(t)
	met := map[string]bool{}
	for _, path := range append(must(filepath.Glob(filepath.Join(files.Folder, "*"))), files.Page) {
		content, kind := string(must(os.ReadFile(path))), filepath.Ext(path)
		if kind == ".pdf" {
			continue // it is binary, and compiling the LaTeX reads it
		}
		met[kind] = met[kind] || strings.Contains(content, "=1+1")
		if strings.ContainsAny(content, "\x00\u202e") || kind != ".csv" && strings.Contains(content, "=1+1<") {
			t.Errorf("%s holds the text unescaped", path)
		}
		switch kind {
		case ".csv":
			if slices.ContainsFunc(slices.Concat(readCSV(path)...), func(field string) bool { return strings.HasPrefix(field, "=") }) {
				t.Errorf("%s holds a formula", path)
			}
		case ".svg":
			var err error
			for decoder := xml.NewDecoder(strings.NewReader(content)); err == nil; {
				_, err = decoder.Token()
			}
			if !errors.Is(err, io.EOF) {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
	if !met[".html"] || !met[".svg"] || !met[".csv"] || !met[".md"] || !met[".tex"] {
		t.Errorf("the text did not reach every kind of file: %v", met)
	}
}

func TestSampleHasTheFirstBoardsAndTheWorst(t *testing.T) {
	stored, _ := reported(t, recipeOf(2*sampleBoards, "S-local", game.Treatment), exact())
	for room, first := range map[int]int{viewerRoom: sampleBoards, 1: 1} {
		included := must(readEvaluation(t.Context(), stored.Dir, room)).sample
		for arm, name := range included.Arms {
			scores := must(stored.Scores(name))
			worst := slices.Index(scores, slices.Min(scores))
			var got, want []int
			for board := range scores {
				if board < first || board == worst {
					want = append(want, board)
				}
			}
			for _, c := range included.Conversations {
				if c.Arm == arm {
					if got = append(got, c.Board); c.Worst != (c.Board == worst) {
						t.Errorf("%s on board %d is marked worst: %v", name, c.Board, c.Worst)
					}
				}
			}
			if !slices.Equal(got, want) {
				t.Errorf("with %d bytes of room, %s has the boards %v, want %v", room, name, got, want)
			}
		}
	}
}

func TestSeatIsShownOnlyWhatItHadHeard(t *testing.T) {
	stored, _ := reported(t, recipeOf(1, "T-one-shot"), exact())
	var calls []struct {
		Told map[string]int
		Said struct{ Stated map[string]int }
	}
	var drawn []any
	for _, c := range must(readEvaluation(t.Context(), stored.Dir, 1)).sample.Conversations[0].Calls {
		drawn = append(drawn, c.Drawn)
	}
	if err := json.Unmarshal(must(json.Marshal(drawn)), &calls); err != nil {
		t.Fatal(err)
	}
	if len(calls[0].Said.Stated) == 0 || len(calls[1].Told) != 0 || len(calls[2].Told) != len(calls[1].Said.Stated) {
		t.Errorf("only the opener's answer should follow a message: %+v", calls)
	}
}

func TestFailedEpisodesAreSaidAndNotScored(t *testing.T) {
	for turn, scored := range []int{0, 1} {
		_, files := reported(t, recipeOf(2, "S-local", game.Treatment), quitter{exact(), turn})
		page := string(must(os.ReadFile(files.Page)))
		if !strings.Contains(page, "T-dialogue on main: 2 episodes failed") || strings.Count(page, "alt=\"Figure") != scored {
			t.Errorf("failing at turn %d should give a warning and %d figures", turn, scored)
		}
	}
}

func TestEqualScoresExplainTheirInterval(t *testing.T) {
	recipe := recipeOf(4, "S-local", "S-pooled")
	recipe.Boards = boards.Drawn(must(boards.Named("main")), boards.Test, 0, 4) // the pooled solver scores 1 on each
	_, files := reported(t, recipe, exact())
	page := string(must(os.ReadFile(files.Page)))
	if !strings.Contains(page, "S-pooled on main: the scores are all equal") || strings.Contains(page, "S-local on main: the scores") {
		t.Error("only the arm that the solver always wins should have the note")
	}
}

func TestRungsAreAddedWhereAFolderLacksThem(t *testing.T) {
	recipe := recipeOf(3, game.Treatment)
	_, whole := reported(t, recipe, exact())
	recipe.Game = game.New(conductor.Assignment{})
	stored, core := reported(t, recipe, exact())
	if stored.Rungs != nil {
		t.Fatal("the game's core stored rungs")
	}
	if !slices.Equal(must(os.ReadFile(core.Page)), must(os.ReadFile(whole.Page))) {
		t.Error("the page differs from that of a folder with rungs")
	}
}

func TestLadderFollowsEachLineage(t *testing.T) {
	var lineages []selfplay.Lineage
	for i, name := range []string{"seed-1", selfplay.ControlLineage} {
		lineage := selfplay.Lineage{Name: name}
		for number := range 3 - i {
			ladder := map[string]float64{"half": 0.5 + float64(number)/8}
			lineage.Generations = append(lineage.Generations, selfplay.Generation{Number: number, Validation: selfplay.Validation{Ladder: ladder}})
		}
		lineages = append(lineages, lineage)
	}
	folder := t.TempDir()
	parts := must(newPage(&source{game: assignment.Game, history: history{teacher: assignment.Rulebook{}.Teacher(), History: selfplay.History{Lineages: lineages}}}).parts(folder))
	if err := store.Publish("report", parts[0], parts[1:]...); err != nil {
		t.Fatal(err)
	}
	var got []string
	lines := readCSV(filepath.Join(folder, "ladder-by-generation.csv"))
	for _, row := range lines[1:] {
		got = append(got, row[0]+" "+row[1]+" "+row[slices.Index(lines[0], "half")])
	}
	if want := []string{"seed-1 0 0.5", "seed-1 1 0.625", "seed-1 2 0.75", "control 0 0.5", "control 1 0.625"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if figures := must(filepath.Glob(filepath.Join(folder, "*.svg"))); len(figures) != 3 {
		t.Errorf("want a figure for each lineage and one for all, got %q", figures)
	}
}
