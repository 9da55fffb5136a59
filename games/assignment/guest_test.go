package assignment

import (
	"encoding/json"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// lopsided has 90 where reviewer i meets paper i+1, which is best, and 10 elsewhere.
func lopsided() boards.Board {
	board := boards.Board{Scale: [2]float64{1, 1}}
	for c := range boards.Cell(boards.Cells) {
		board.Table[c] = 10
		if c.Paper() == (c.Reviewer()+1)%boards.Size {
			board.Table[c] = 90
		}
	}
	board.Seen = [2]boards.CellSet{^boards.CellSet(0), ^boards.CellSet(0)}
	return board
}

// hear plays the earlier records, and then has a guest get a text from an endpoint on loopback.
func hear(t *testing.T, text, finish string, earlier ...string) (conductor.Call, *conductor.Game) {
	t.Helper()
	body := must(json.Marshal(map[string]any{"choices": []any{
		map[string]any{"finish_reason": finish, "message": map[string]string{"content": text}},
	}}))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { must(w.Write(body)) }))
	defer server.Close()
	endpoint := must(transport.Open("chat:"+server.URL, transport.Options{Model: "m"}))
	defer endpoint.Close()

	game := must(conductor.New(conductor.DefaultRules(), lopsided(), 0, 0))
	for _, record := range earlier {
		game.Apply(conductor.Reply{Text: record})
	}
	reply, err := must(guest.New("m", endpoint, must(guest.ReadPrompt(Game, "")))).Act(t.Context(), game.Observe(), rand.New(rand.NewPCG(1, 2)))
	if err != nil || *reply.Written != text {
		t.Fatalf("%q came as %+v, %v", text, reply, err)
	}
	game.Apply(reply)
	return game.Episode().Calls[len(earlier)], game
}

const shuffled = "r3p4\nr0p1\nr7p0\nr5p6\nr1p2\nr6p7\nr2p3\nr4p5"

func TestAMatchingIsNeverTransposed(t *testing.T) {
	spelt := strings.NewReplacer("r", "- Reviewer ", "p", ": Paper ").Replace(shuffled)
	for _, text := range []string{shuffled, spelt, "12345670", "[1, 2, 3, 4, 5, 6, 7, 0]"} {
		if call, _ := hear(t, text, "stop"); call.Score != 1 {
			t.Errorf("%q scores %v, want 720/720: %s", text, call.Score, call.Reason)
		}
	}
	if call, _ := hear(t, "70123456", "stop"); call.Score != 80.0/720 {
		t.Errorf("the transpose scores %v, want 80/720", call.Score)
	}
}

// generous maps a reply to its record. One that accepts or rejects faces a proposal.
var generous = map[string]string{
	`Therefore, the final answer is $\boxed{12345670}$.`:               "12345670 none",
	"My candidate is 12345670 and my move is propose.":                 "12345670 propose",
	"```ini\n12345670 propose\n```":                                    "12345670 propose",
	"<move>12345670 reject</move>":                                     "12345670 reject",
	"```plaintext 12345670```":                                         "12345670 none",
	`$\boxed{\text{12345670 propose}}$`:                                "12345670 propose",
	"<answer>12345670 accept</answer><|im_end|>":                       "12345670 accept",
	"[Propose]\n" + shuffled + "\nSound good?":                         "12345670 propose",
	"Sure! Here it is:\n```\n12345670 PROPOSE\n```\nDo you accept?":    "12345670 propose",
	"**Candidate:** 12345670\n**Move:** none\n**Statements:** R0P1=90": "12345670 none r0p1=090",
	"12345670 none r0p1 = 90, r1p1 ?":                                  "12345670 none r0p1=090 r1p1?",
	"12345670. I accept, thanks!":                                      "12345670 accept",
	"Reject and propose 12345670.":                                     "12345670 reject and propose",
	"mine is 649</think>12345670 accept":                               "12345670 accept",
	"<think>76543210 accept r0p1=090</think>\n12345670 reject":         "12345670 reject",
	"r0p1=090 is my best, so not that.\nRecord: 12345670 reject":       "12345670 reject",
}

func TestFormIsReadGenerously(t *testing.T) {
	for text, want := range generous {
		var earlier []string
		if strings.Contains(want, "accept") || strings.Contains(want, "reject") {
			earlier = []string{"01234567 propose"}
		}
		if call, _ := hear(t, text, "stop", earlier...); !call.Legal() || call.Record.String() != want {
			t.Errorf("%q is read as %q (%s), want %q", text, call.Record, call.Reason, want)
		}
	}
}

// unclear maps a reply to a proposal to the reason why it is illegal.
var unclear = map[string]string{
	"I doubt the answer is 12345670 reject":                            "malformed",
	"The answer is 12345670 reject. The answer is 76543210 reject.":    "malformed",
	"<answer>12345670 accept</answer><answer>76543210 reject</answer>": "malformed",
	strings.Repeat("x: y\n", 8):                                        "malformed",
	strings.Replace(shuffled, "r3", "r0", 1) + " reject":               "uses reviewer 0 twice",
	"Reject. 11234567":                    "uses paper 1 twice",
	"12345678 accept":                     "malformed",
	"[accept]":                            "malformed",
	"I thought of [accept], but [reject]": "malformed",
	"12345670 I thought of [accept], but [reject]":   "malformed",
	"12345670 [accept] [reject]":                     "malformed",
	"12345670 accept. Wait, no.":                     "malformed",
	"12345670 accept\nJust kidding, I decline":       "malformed",
	"If it were better:\n12345670 accept":            "malformed",
	"12345670. I don't accept":                       "malformed",
	"12345670 accept. Only if we swap the last two.": "malformed",
	"12345670 propose. Scratch that.":                "malformed",
	"12345670 accept?":                               "malformed",
	"12345670 accept\n76543210 reject":               "malformed",
	"r0p1=090\n12345670 reject":                      "malformed",
	"12345670 reject r0p1=9.0":                       "malformed",
	"12345670 reject R0P1=91":                        "untrue",
	"<think>mine is 649, so 12345670 accept":         "empty",
	"<think>12345670 accept</think>":                 "empty",
}

func TestMeaningIsNeverGuessed(t *testing.T) {
	for text, reason := range unclear {
		call, game := hear(t, text, "stop", "01234567 propose")
		if !strings.Contains(call.Reason, reason) || call.Seat != 1 || call.Score != 0 {
			t.Errorf("%q is read as %q (%s), want %q", text, call.Record, call.Reason, reason)
		} else if heard := game.Observe().Transcript[1].String(); heard != "none" {
			t.Errorf("%q sounds like %q", text, heard)
		}
	}
}

func TestAReplyThatWasCutIsNotRead(t *testing.T) {
	// It may have been about to go on with "and propose".
	if call, _ := hear(t, "12345670 reject", "length", "01234567 propose"); call.Legal() {
		t.Errorf("read as %q", call.Record)
	}
}

func FuzzCleanUpInventsNothing(f *testing.F) {
	for _, texts := range []map[string]string{generous, unclear} {
		for text := range texts {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		cleaned := Game.CleanUp(text)
		if _, err := conductor.ParseRecord(text); err == nil && cleaned != text {
			t.Errorf("a record was changed to %q", cleaned)
		}
		record, err := conductor.ParseRecord(cleaned)
		if err != nil {
			return
		}
		lower := strings.ToLower(text)
		for word := range strings.FieldsSeq(record.Move.String()) {
			if word != "none" && word != "and" && !strings.Contains(lower, word) {
				t.Errorf("%q came from nowhere", word)
			}
		}
		if len(record.Statements) > strings.Count(text, "=") || len(record.Questions) > strings.Count(text, "?") {
			t.Errorf("the speech of %q came from nowhere", record)
		}
	})
}
