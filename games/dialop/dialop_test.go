package dialop

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/freetext"
)

// shifted puts reviewer i on paper i+1, in no order.
const shifted = `SWAG: Ethan Smith
GloVe: Daniel Nguyen
BLEU: Noah Wilson
LLaMA: Andrei Petrov
Electra: Ava Li
QuAC: Joseph Santos
GLUE: Sofia Patel
RoBERTa: Morgan Reed`

// lopsided gives reviewer i 10+i on paper i+1, and 1 elsewhere but for a 99 in the corner.
func lopsided() (board boards.Board) {
	for c := range board.Table {
		board.Table[c] = 1
	}
	for i := range boards.Size {
		board.Table[boards.CellAt(i, (i+1)%boards.Size)] = uint8(10 + i)
	}
	board.Table[0], board.Seen, board.Scale = 99, [2]boards.CellSet{0xff, 0xff00}, [2]float64{2, 3}
	return board
}

func play(board boards.Board, replies ...string) *State {
	game := NewState(board, 0, nil)
	for _, text := range replies {
		game.Apply(conductor.Reply{Text: text})
	}
	return game
}

func TestAProposalScoresTheSumWorkedOutByHand(t *testing.T) {
	// 10+11+…+17, against 99 with 11+…+16 and a 1 for the last reviewer.
	if episode := play(lopsided(), "[propose]\n"+shifted, "[accept]").Episode(); episode.Score != 108.0/181 {
		t.Errorf("got %+v", episode)
	}
}

func TestFormIsReadGenerously(t *testing.T) {
	proposal := Action{Move: freetext.Propose, Proposal: &boards.Matching{1, 2, 3, 4, 5, 6, 7, 0}}
	for _, c := range []struct {
		reply     string
		want      Action
		asWritten bool
	}{
		{"[propose]\n" + shifted, proposal, true},
		{"[propose] Proposal:<br/>&emsp; - " + strings.ReplaceAll(shifted, "\n", "<br/>&emsp; - "), proposal, true},
		{"[Propose]\n" + shifted + "\nSound good?", proposal, false},
		{"**[PROPOSE]** " + strings.ToLower(strings.ReplaceAll(shifted, "\n", ", ")), proposal, false},
		{"mine is 649</think>[accept]", Action{Move: freetext.Accept}, false},
		{"Sure, [accept]", Action{Move: freetext.Accept}, false},
		{"That’s good, no objections. [accept]", Action{Move: freetext.Accept}, false},
		{"Great. [accept] Thanks!", Action{Move: freetext.Accept}, false},
		{"[message] Shall I [propose] now?", Action{Move: freetext.Message, Text: "Shall I [propose] now?"}, true},
		{"[message] a\nPartner: b<think>mine is 649", Action{Move: freetext.Message, Text: "a Partner: b"}, false},
	} {
		if got, asWritten, err := Read(c.reply); err != nil || !reflect.DeepEqual(got, c.want) || asWritten != c.asWritten {
			t.Errorf("%q gave %v, %v, %v", c.reply, got, asWritten, err)
		}
	}
}

func TestMeaningIsNeverGuessed(t *testing.T) {
	for reply, reason := range map[string]string{
		"[propose]\n" + strings.Repeat("x: y\n", 8):                               `malformed: "x: y"`,
		"[propose]\n" + strings.Replace(shifted, "Ethan Smith", "Ava Li", 1):      "uses Ava Li twice",
		"[propose]\n" + strings.Replace(shifted, "GloVe", "GLUE", 1):              "uses GLUE twice",
		"[propose]\n" + strings.Replace(shifted, "Ethan Smith", "Ethan Smyth", 1): "malformed",
		"[propose]\n" + strings.TrimPrefix(shifted, "SWAG: Ethan Smith"):          "no reviewer for SWAG",
		"[propose]\n" + shifted + "\nOr swap Ava and Noah":                        "malformed",
		"I thought of [accept], but [reject]":                                     "holds both",
		"I cannot [accept] that":                                                  "inside a sentence",
		"[accept] if you move Ava":                                                "may take it back",
		"[accept] provided GLUE goes to Noah":                                     "may take it back",
		"[accept] Just kidding, nope.":                                            "may take it back",
		"Option one: [accept]. Option two: keep talking. I choose option two.":    "may take it back",
		"[propose]\n" + shifted + "\nActually no, ignore that.":                   "may take it back",
		"<think>[accept]": "no move",
		"[message]":       "empty",
	} {
		if got, _, err := Read(reply); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%q gave %v, %v", reply, got, err)
		}
	}
}

func TestAnIllegalReplyIsLoggedAgainstItsSeatAndNeverHeard(t *testing.T) {
	game := play(lopsided(), "[accept]", "[message] hello")
	if first := game.Episode().Turns[0]; first.Seat != 0 || !strings.HasPrefix(first.Reason, "out of order") {
		t.Errorf("got %+v", first)
	}
	if heard := game.Observe().Transcript; !slices.Equal(heard, []Heard{{Action: Action{Move: freetext.Message, Text: "hello"}}}) {
		t.Errorf("the partner heard %+v", heard)
	}
}

func TestTheLastTurn(t *testing.T) {
	talk := append(slices.Repeat([]string{"[message] hello"}, Turns-2), "[propose]\n"+shifted)
	for last, want := range map[string]conductor.Ending{"[accept]": conductor.Agreed, "[reject]": conductor.NoAgreement} {
		game := play(lopsided(), append(slices.Clone(talk), last)...)
		if _, over := game.Turn(); !over || game.Episode().Ending != want || (game.Episode().Score > 0) != (want == conductor.Agreed) {
			t.Errorf("%s gave %+v", last, game.Episode())
		}
	}
}

func TestAnObservationIgnoresThePartnersPrivateState(t *testing.T) {
	other := lopsided()
	other.Table[9], other.Seen[1], other.Scale[1] = 77, 0xffff00, 9
	mine := play(lopsided(), "[message] a", "<think>33</think>[message] b").Observe()
	if changed := play(other, "[message] a", "693", "<think>693</think>[message] b").Observe(); mine.View != changed.View || !slices.Equal(mine.Transcript, changed.Transcript) {
		t.Errorf("%+v became %+v", mine, changed)
	}
}

func TestAnEditedEpisodeDoesNotVerify(t *testing.T) {
	for name, edit := range map[string]func(*Episode){
		"nothing": func(*Episode) {},
		"score":   func(e *Episode) { e.Score = 1 },
		"reply":   func(e *Episode) { e.Turns[1].Text = "[reject]" },
		"turns":   func(e *Episode) { e.Turns = append(e.Turns, e.Turns[1]) },
	} {
		episode := play(lopsided(), "[propose]\n"+shifted, "[accept]").Episode()
		edit(&episode)
		if err := Game.Replay(game.Match[any, any]{Board: lopsided(), Rules: Rules{}}, episode, nil); (err == nil) != (name == "nothing") {
			t.Errorf("editing %s gave %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, reply := range []string{"[propose]\n" + shifted, "[Message] hello", "so</think> [accept]", "[reject] no"} {
		f.Add(reply)
	}
	f.Fuzz(func(t *testing.T, reply string) {
		action, _, err := Read(reply)
		if err != nil {
			return
		}
		if action.Move == freetext.Message {
			if action.Text == "" || strings.ContainsAny(action.Text, "\r\n") {
				t.Errorf("the message %q is not one line", action.Text)
			}
		} else if again, asWritten, err := Read(action.String()); err != nil || !asWritten || !reflect.DeepEqual(again, action) {
			t.Errorf("%v reads back as %v, %v, %v", action, again, asWritten, err)
		}
		if action.Move == freetext.Propose && !action.Proposal.Valid() {
			t.Errorf("%v is no matching", action.Proposal)
		}
	})
}
