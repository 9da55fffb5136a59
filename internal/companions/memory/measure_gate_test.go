package memory

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

var (
	playerFlag = flag.String("player", "", "a chat: or exec: `player` that is a real model")
	modelFlag  = flag.String("model", "", "the `name` of a chat: player's model")
	everyFlag  = flag.Int("every", 1, "ask the player only every `nth` question")
	showFlag   = flag.Bool("show", false, "log each reply and its verdict")

	// The scorer, unlike the gate, may know English.
	refusal = regexp.MustCompile(`(?i)^\W*$|^\W*none\b|unanswerable|unknown|not (?:enough|mentioned|stated|specified|provided)|(?:don't|do not|cannot|can't) (?:know|tell|say)|no information`)
	hedge   = regexp.MustCompile(`(?i)\b(?:maybe|perhaps|possibly|probably|might|not sure|either|partly)\b`)
)

// grade calls an answer right if it has the stems of half the given answer's words of three letters or more, and figures.
func grade(p probe, answer *string) string {
	switch {
	case answer == nil:
		return "abstained"
	case hedge.MatchString(*answer):
		return "hedged"
	case p.Answer == nil:
		return "wrong"
	}
	said, wanted, found := lexis.Words(strings.ToLower(*answer)), 0, 0
	for _, word := range lexis.Words(strings.ToLower(fmt.Sprint(p.Answer))) {
		if word.Figure || len(word.Key) >= 3 && word.Key != "the" && word.Key != "and" || len(fmt.Sprint(p.Answer)) < 3 {
			if wanted++; slices.ContainsFunc(said, word.Akin) {
				found++
			}
		}
	}
	if found > 0 && 2*found >= wanted {
		return "right"
	}
	return "wrong"
}

// A recorder keeps a player's responses.
type recorder struct {
	Player
	responses []transport.Response
}

func (r *recorder) Call(ctx context.Context, request transport.Request) (transport.Response, error) {
	response, err := r.Player.Call(ctx, request)
	r.responses = append(r.responses, response)
	return response, err
}

// With no gate, the answer is the first reply to the very same request.
func TestMeasureGateWithARealModel(t *testing.T) {
	if *playerFlag == "" {
		t.Skip("no -player")
	}
	player := must(transport.Open(*playerFlag, transport.Options{Model: *modelFlag}))
	defer player.Close()
	tally := map[string]int{}
	for i, p := range locomoProbes(t) {
		if i%*everyFlag != 0 {
			continue
		}
		heard := &recorder{Player: player}
		gated := ask(t, p.memory, p.Question, heard)
		first := heard.responses[0]
		plain := Answer{Calls: 1, TokensRead: first.TokensRead, TokensWritten: first.TokensWritten}
		if !refusal.MatchString(first.Spoken()) {
			plain.Text = new(first.Spoken())
		}
		kind := map[bool]string{true: "unanswerable", false: "answerable"}[p.Answer == nil]
		for arm, answer := range map[string]Answer{"gate": gated, "no gate": plain} {
			tally[arm+", "+kind+", "+grade(p, answer.Text)]++
			tally[arm+", calls"] += answer.Calls
			tally[arm+", tokens"] += answer.TokensRead + answer.TokensWritten
		}
		if *showFlag {
			t.Logf("%s [%v] %q: %s, gated %s %s", p.Question, p.Answer, first.Text, grade(p, plain.Text), grade(p, gated.Text), gated.Reason)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%s: %d", name, tally[name])
	}
}

// A player that always gives the right answer, where a line of evidence has it word for word, shows what the gate costs.
func TestMeasureGateWithTheRightAnswers(t *testing.T) {
	verdicts, total := map[string]int{}, 0
	for _, p := range locomoProbes(t) {
		right, held := fmt.Sprint(p.Answer), false
		has := func(line int) bool {
			return strings.Contains(strings.ToLower(p.memory.rows[line-1].text), strings.ToLower(right))
		}
		if p.Answer == nil || !slices.ContainsFunc(p.Lines, has) {
			continue
		}
		answer := ask(t, p.memory, p.Question, script(func(seen observation) string {
			held = held || slices.ContainsFunc(seen.Lines, func(l Line) bool { return slices.Contains(p.Lines, l.Line) && has(l.Line) })
			return right
		}))
		if held {
			verdicts[answer.Reason]++
			if total++; *showFlag && answer.Text == nil {
				t.Log(p.Question, "|", right, "|", answer.Reason, answer.Superseded, "|", p.memory.rows[p.Lines[0]-1].text)
			}
		}
	}
	t.Logf("%d of %d get out: %v", verdicts[""], total, verdicts)
	if verdicts[""] < total*85/100 {
		t.Error("the gate stops too many right answers")
	}
}
