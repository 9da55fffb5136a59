package conductor_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

const d = diagonal

func TestEachRuleFires(t *testing.T) {
	const spendAll = d + " r0p0=020 r0p0=020 r0p0=020 r0p0=020"
	for _, test := range []struct {
		name, arm string
		texts     []string // only the last is illegal
		reason    string
	}{
		{"nothing", "T-dialogue", []string{" \n"}, "incomplete: the record is empty"},
		{"junk", "T-dialogue", []string{strings.Repeat("x: y\n", 8)}, `malformed: "x:"`},
		{"seven digits", "T-dialogue", []string{"0123456"}, "malformed"},
		{"paper 8", "T-dialogue", []string{"12345678"}, "malformed"},
		{"paper twice", "T-dialogue", []string{"01234566"}, "incomplete: the candidate uses paper 6 twice"},
		{"reviewer twice", "T-dialogue", []string{"r0p0 r0p1 r2p2 r3p3 r4p4 r5p5 r6p6 r7p7"}, "uses reviewer 0 twice"},
		{"paper twice in cells", "T-dialogue", []string{"r0p0 r1p0 r2p2 r3p3 r4p4 r5p5 r6p6 r7p7"}, "uses paper 0 twice"},
		{"two cells", "T-dialogue", []string{"r0p0 r1p1 propose"}, "has 2 of its 8 cells"},
		{"nine cells", "T-dialogue", []string{"r0p0 r1p1 r2p2 r3p3 r4p4 r5p5 r6p6 r7p7 r0p1"}, `malformed: "r0p1"`},
		{"two moves", "T-dialogue", []string{d + " propose", d + " accept reject"}, `malformed: "reject"`},
		{"move after speech", "T-dialogue", []string{d + " r0p0=020 propose"}, `malformed: "propose"`},
		{"short number", "T-dialogue", []string{d + " r0p0=20"}, "malformed"},
		{"signed number", "T-dialogue", []string{d + " r0p0=+20"}, "malformed"},
		{"cell off the board", "T-dialogue", []string{d + " r8p0?"}, "malformed"},

		{"wrong number", "T-dialogue", []string{d + " r0p0=021"}, "untrue: the speaker does not see r0p0=021"},
		{"true value, unscaled", "T-dialogue", []string{d + " r0p0=010"}, "untrue"},
		{"unseen cell at zero", "T-dialogue", []string{d + " r5p5=000"}, "untrue"},
		{"hearsay", "T-dialogue", []string{d + " r0p1=180", d + " r0p1=180"}, "untrue"},
		{"untrue question", "T-dialogue", []string{d + " r0p0=021?"}, "untrue"},

		{"five statements", "T-dialogue", []string{spendAll + " r0p0=020"}, "takes 40 bytes from the budget, and 32 are left"},
		{"budget is for the episode", "T-dialogue", []string{spendAll, d, d + " r0p1=180"}, "over budget"},
		{"third question", "T-dialogue", []string{spendAll + " r5p5? r5p6? r5p7?"}, "takes 37 bytes"},
		{"smuggling cannot use the allowance", "T-dialogue", []string{spendAll + " r0p1?"}, "takes 40 bytes"},
		{"second proposal", "T-dialogue", []string{spendAll, d + " propose", d + " reject and propose"}, "over budget"},

		{"accept nothing", "T-dialogue", []string{d + " accept"}, "no proposal is pending"},
		{"reject nothing", "T-dialogue", []string{d + " reject and propose"}, "no proposal is pending"},
		{"ignore a proposal", "T-dialogue", []string{d + " propose", d}, "out of order: a proposal is pending"},
		{"propose over a proposal", "T-dialogue", []string{d + " propose", d + " propose"}, "out of order: a proposal is pending"},
		{"accept after rejecting", "T-dialogue", []string{d + " propose", d + " reject", d, d + " accept"}, "no proposal is pending"},
		{"accept and speak", "T-dialogue", []string{d + " propose", d + " accept r5p5?"}, "an acceptance carries no"},

		{"statement", "T-proposal-only", []string{d + " r0p0=020"}, "allows no statements"},
		{"question", "T-proposal-only", []string{d + " r5p5?"}, "allows no questions"},
		{"move", "S-local", []string{d + " propose"}, "allows no move"},
		{"question", "S-pooled-reflect", []string{d + " r5p5?"}, "allows no questions"},
		{"both budgets", "S-pooled-reflect", []string{spendAll, spendAll, d + " r0p0=020"}, "over budget"},
		{"opener pays to propose", "T-one-shot", []string{d + " propose r0p0=020 r0p0=020 r0p0=020 r0p0=020"}, "over budget"},
		{"accept unheard", "T-one-shot", []string{d + " propose", d + " accept"}, "no proposal is pending"},
		{"speak in the answer", "T-one-shot", []string{d, d, d + " r0p0=020"}, "allows no statements"},
		{"deaf call moves", "T-drip", []string{d + " propose"}, "allows no move"},
		{"hearing call speaks", "T-drip", []string{d, d + " r0p0=020"}, "allows no statements"},
	} {
		t.Run(test.arm+"/"+test.name, func(t *testing.T) {
			calls := play(t, arm(test.arm), test.texts...).Episode().Calls
			last := calls[len(calls)-1]
			if i := slices.IndexFunc(calls, func(c conductor.Call) bool { return !c.Legal() }); i != len(calls)-1 {
				t.Fatalf("the first illegal call is number %d of %+v", i, calls)
			}
			if !strings.Contains(last.Reason, test.reason) {
				t.Errorf("the reason is %q, want %q", last.Reason, test.reason)
			}
			if last.Cost.Bytes != 0 || !reflect.DeepEqual(last.Heard, conductor.Message{}) {
				t.Errorf("an illegal record cost %d bytes and was heard as %v", last.Cost.Bytes, last.Heard)
			}
		})
	}
}

func TestCheckRefusesRecordsThatNoTextSpells(t *testing.T) {
	seen := play(t, arm("T-dialogue")).Observe()
	valid := boards.Matching{0, 1, 2, 3, 4, 5, 6, 7}
	for _, record := range []conductor.Record{
		{},
		{Candidate: boards.Matching{0, 1, 2, 3, 4, 5, 6, 8}},
		{Candidate: valid, Move: 9},
		{Candidate: valid, Statements: []conductor.Statement{{Cell: 64}}},
		{Candidate: valid, Questions: []conductor.Question{{Cell: 64}}},
	} {
		if seen.Check(record) == nil {
			t.Errorf("%v passes", record)
		}
	}
}

func TestPrices(t *testing.T) {
	for _, test := range []struct {
		speech                    string
		start                     int // question allowance
		wantBudget, wantAllowance int // left afterwards
	}{
		{"propose", 10, 32, 10},
		{"r1p0=000", 10, 24, 10},
		{"r0p0=020 r0p0=020", 10, 16, 10},
		{"r5p5?", 10, 32, 5},
		{"r5p5? r5p6? r5p7?", 10, 27, 0},
		{"r5p5?", 3, 30, 0},
		{"r0p0?", 10, 24, 10},
		{"r0p0=020?", 10, 24, 10},
	} {
		r := arm("T-dialogue")
		r.QuestionAllowance = test.start
		game := play(t, r, d+" "+test.speech, "")
		if left := game.Observe().Allowed; left.Budget != test.wantBudget || left.QuestionAllowance != test.wantAllowance {
			t.Errorf("%s leaves %d and %d, want %d and %d", test.speech, left.Budget, left.QuestionAllowance, test.wantBudget, test.wantAllowance)
		}
		if got, want := game.Episode().Cost().Bytes, 32+test.start-test.wantBudget-test.wantAllowance; got != want {
			t.Errorf("%s is counted as %d bytes, want %d", test.speech, got, want)
		}
	}
}

func TestUnlimitedIsNeverSpent(t *testing.T) {
	r := arm("T-dialogue")
	r.Budget, r.Prices.Statement = conductor.Unlimited, conductor.Unlimited
	game := play(t, r, d+" r0p0=020 r0p1=180", d)
	if left, call := game.Observe().Allowed.Budget, game.Episode().Calls[0]; left != conductor.Unlimited || !call.Legal() {
		t.Errorf("%d bytes are left after %+v", left, call)
	}
}

func TestEndings(t *testing.T) {
	const spendAll0, spendAll1 = " r0p0=020 r0p0=020 r0p0=020 r0p0=020", " r1p1=100 r1p1=100 r1p1=100 r1p1=100"
	for _, test := range []struct {
		name, arm string
		turns     int
		texts     []string
		ending    conductor.Ending
		sum, gain float64 // in table values
	}{
		{"the proposal is scored, not the accepter's candidate", "T-dialogue", 4, []string{d, best + " propose", swapped + " accept"}, conductor.Agreed, 490, (390+490)/2 - 330},
		{"shuffled cells are not transposed", "S-local", 1, []string{"r7p0 r2p3 r0p1 r5p6 r1p2 r6p7 r4p5 r3p4"}, conductor.Answered, 490, 0},
		{"digits are not transposed", "S-local", 1, []string{mirrored}, conductor.Answered, 350, 0},
		{"accept on the last turn with no budget", "T-dialogue", 4, []string{d + spendAll0, d + spendAll1, best + " propose", best + " accept"}, conductor.Agreed, 490, 160},
		{"talk without agreement earns nothing", "T-dialogue", 4, []string{d, best, best, swapped}, conductor.NoAgreement, 330, (490+390)/2 - 330},
		{"a last-turn proposal", "T-dialogue", 2, []string{d, best + " propose"}, conductor.NoAgreement, 330, 80},
		{"a proposal lapses", "T-dialogue", 4, []string{d, best + " propose", "?", d + " accept"}, conductor.NoAgreement, 330, 80},
		{"an illegal opening", "T-dialogue", 3, []string{"?", best, best}, conductor.NoAgreement, 0, 0},
		{"a partner with no legal record", "T-dialogue", 2, []string{best, "?"}, conductor.NoAgreement, 490, 0},
		{"the last candidate, not the best", "S-pooled-reflect", 3, []string{d, best, swapped}, conductor.Answered, 390, 60},
		{"an illegal answer", "T-one-shot", 8, []string{swapped, best + " propose", "?"}, conductor.Answered, 390, 0},
		{"no legal answer", "S-pooled", 1, []string{"?"}, conductor.Answered, 0, 0},
		{"acceptance binds what was said", "T-corrupt", 8, []string{best + " propose", d + " accept"}, conductor.Agreed, 490, 0},
		{"the moving call holds the candidate", "T-drip", 2, []string{best, d, best, swapped}, conductor.NoAgreement, 330, 30},
		{"a proposal outlives the deaf call", "T-drip", 2, []string{d, best + " propose", "?", best + " accept"}, conductor.Agreed, 490, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := arm(test.arm)
			r.Turns = test.turns
			e := play(t, r, test.texts...).Episode()
			if e.Ending != test.ending || e.Score != test.sum/bestSum || (e.Matching == nil) != (test.sum == 0) {
				t.Fatalf("%q on %v with sum %v, want %q with %v", e.Ending, e.Matching, e.Score*bestSum, test.ending, test.sum)
			}
			if gain := gain(e) * bestSum; gain < test.gain-1e-9 || gain > test.gain+1e-9 {
				t.Errorf("the gain is %v, want %v", gain, test.gain)
			}
		})
	}
}

func TestAnIllegalOpeningIsLoggedAgainstTheOpener(t *testing.T) {
	state := newGame(t, arm("T-dialogue"), smallBoard(), 1)
	state.Apply(conductor.Reply{Text: "hello", Cost: game.Cost{TokensWritten: 2, Bytes: 5}})
	call := state.Episode().Calls[0]
	if call.Seat != 1 || call.Text != "hello" || call.Legal() || call.Cost != (game.Cost{Calls: 1, TokensWritten: 2}) {
		t.Errorf("got %+v", call)
	}
}

func TestPlayCannotGoOnAfterTheEnd(t *testing.T) {
	game := play(t, arm("S-local"), d)
	defer func() {
		if recover() == nil || len(game.Episode().Calls) != 1 {
			t.Error("a finished game took another call")
		}
	}()
	game.Apply(conductor.Reply{Text: best})
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, change := range map[string]func(*rules){
		"turns is 0":               func(r *rules) { r.Turns = 0 },
		"turns is 1001":            func(r *rules) { r.Turns = 1001 },
		"budget is -1":             func(r *rules) { r.Budget = -1 },
		"question_allowance is -1": func(r *rules) { r.QuestionAllowance = -1 },
		"prices.statement is 0":    func(r *rules) { r.Prices.Statement = 0 },
		"prices.question is 0":     func(r *rules) { r.Prices.Question = 0 },
		"prices.proposal is 0":     func(r *rules) { r.Prices.Proposal = 0 },
		`schedule is "oneshot"`:    func(r *rules) { r.Schedule = "oneshot" },
	} {
		r := conductor.DefaultRules()
		change(&r)
		if _, err := conductor.New(r, smallBoard(), 0, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := conductor.New(conductor.DefaultRules(), smallBoard(), 2, 0); err == nil {
		t.Error("seat 2 may open")
	}
}
