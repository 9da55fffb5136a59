package game_test

import (
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

var erased = game.New(sums{})

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func read(t *testing.T, text string) (game.Boards, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("b.jsonl", []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return erased.Boards.Read("b.jsonl")
}

func TestABoardFileIsReadAsEditorsSaveIt(t *testing.T) {
	set := must(read(t, "\ufeff"+`{"digits": [1, 2]}`+"\r\n\r\n"+` {"note": "é", "digits": [0, 9]}`))
	if got := must(set.Slice(0, set.Len())); !slices.Equal(got, []any{board{Digits: [2]int{1, 2}}, board{[2]int{0, 9}, "é"}}) {
		t.Errorf("got %v", got)
	}
}

func TestABadBoardIsRefusedByFileAndLine(t *testing.T) {
	for line, want := range map[string]string{
		`{"digits": [1, 2]`:              "unexpected EOF",
		`{"digits": [1, 2]}}`:            "more follows",
		`{"digits": [1, 2]} {}`:          "more follows",
		`{"digits": [1, 2], "extra": 1}`: `unknown field "extra"`,
		`{"digits": [1, 2.5]}`:           "cannot unmarshal",
		`{"digits": [1, 10]}`:            "a digit is over 9",
		`{"digits": [1]}`:                "board.digits has 1 items, not 2",
		`{"digits": [1, 2, 3]}`:          "board.digits has 3 items, not 2",
		`{"digits": [1, null]}`:          "board.digits[1] is missing",
		`{"note": "none"}`:               "board.digits is missing",
		`null`:                           "board is missing",
		"\xe9":                           "this is not UTF-8",
	} {
		_, err := read(t, `{"digits": [1, 2]}`+"\n\n"+line+"\n")
		wantError(t, err, "b.jsonl:3: "+want)
	}
	_, err := read(t, "\n")
	wantError(t, err, "b.jsonl: holds no boards")
}

func TestADrawnBoardDependsOnNamePurposeSeedAndIndex(t *testing.T) {
	draw := func(name, purpose string, seed uint64, count int) game.Boards {
		return must(erased.Boards.Draw(name, purpose, seed, count))
	}
	set := draw("main", game.Test, 1, 20)
	if !slices.Equal(must(set.Slice(5, 15)), must(draw("main", game.Test, 1, 99).Slice(0, 20))[5:]) {
		t.Error("a longer set has other boards")
	}
	for _, other := range []game.Boards{draw("easy", game.Test, 1, 20), draw("main", "training", 1, 20), draw("main", game.Test, 2, 20)} {
		if must(game.Fingerprint(other)) == must(game.Fingerprint(set)) {
			t.Errorf("%+v has the same boards", other.Origin())
		}
	}
	for _, stored := range []game.Boards{set, erased.Boards.List("listed", must(set.Slice(0, 20)))} {
		restored := must(erased.Boards.Restore(must(store.Marshal(stored))))
		if restored.Origin() != stored.Origin() || must(game.Fingerprint(restored)) != must(game.Fingerprint(set)) {
			t.Errorf("%+v is restored as %+v", stored, restored)
		}
	}
	_, err := erased.Boards.Draw("hard", game.Test, 1, 1)
	wantError(t, err, "the sets are main, easy")
	_, err = game.At(set, 20)
	wantError(t, err, "no board 20 in a set of 20")
}

func TestChangeReplacesOnlyWhatItNames(t *testing.T) {
	changed := must(erased.Change(erased.Rules, map[string]any{"prices": map[string]any{"word": int64(5)}}))
	if want := (rules{2, map[string]int{"number": 1, "word": 5}}); !reflect.DeepEqual(changed, want) || !reflect.DeepEqual(erased.Rules, sums{}.Rules()) {
		t.Errorf("%v came of %v", changed, erased.Rules)
	}
	for want, changes := range map[string]any{
		`unknown field "turn"`: map[string]any{"turn": 3},
		"cannot unmarshal":     map[string]any{"turns": "3"},
		"there are no turns":   map[string]any{"turns": 0},
		"no turns":             rules{},
	} {
		_, err := erased.Change(erased.Rules, changes)
		wantError(t, err, want)
	}
}

func TestReplayNamesAnEdit(t *testing.T) {
	match := game.Match[any, any]{Board: board{Digits: [2]int{3, 4}}, Rules: erased.Rules}
	for want, edit := range map[string]func(*episode){
		"score is reported as 0.5": func(e *episode) { e.Score = 0.5 },
		"score is reported as 1":   func(e *episode) { e.Calls[1].Text = "8" },
		"calls[0].seat":            func(e *episode) { e.Calls[0].Seat = 1 },
		"calls[0].reason":          func(e *episode) { e.Calls[0].Reason = "" },
		"calls[1].cost.bytes":      func(e *episode) { e.Calls[1].Cost.Bytes = 0 },
		"ending":                   func(e *episode) { e.Ending = "" },
		"not over":                 func(e *episode) { e.Calls = e.Calls[:1] },
		"over after 2 of":          func(e *episode) { e.Calls = append(e.Calls, e.Calls[0]) },
	} {
		state := must(erased.Start(match))
		for _, text := range []string{"three", "7"} {
			state.Apply(game.Reply{Text: text})
			if err := erased.Replay(match, state.Episode(), nil); err != nil {
				t.Fatal(err)
			}
		}
		played := state.Episode().(episode)
		edit(&played)
		wantError(t, erased.Replay(match, played, nil), want)
	}
}

type stranger struct{}

func (stranger) Name() string { return "stranger" }

func TestWhatBelongsToAnotherGameIsRefused(t *testing.T) {
	_, err := erased.Start(game.Match[any, any]{Board: 3, Rules: erased.Rules})
	wantError(t, err, "was given a int")
	match := game.Match[any, any]{Board: board{}, Rules: erased.Rules}
	_, err = erased.Cast(match, []game.Player{stranger{}})
	wantError(t, err, "has 2 seats")
	_, err = erased.Cast(match, []game.Player{stranger{}, stranger{}})
	wantError(t, err, "stranger cannot play this game")
	_, err = erased.Arms(erased.Rules, "S-local")
	wantError(t, err, "the arms are T-dialogue")
}
