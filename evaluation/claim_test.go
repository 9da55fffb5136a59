package evaluation

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

var testDecision = Decision{Margin: 0.005, Alpha: 0.05}

// claimOver says that the arm "treatment" beats each of the controls.
func claimOver(controls ...string) Claim {
	claim := Claim{Name: controls[0]}
	for _, control := range controls {
		claim.Comparisons = append(claim.Comparisons, Comparison{Measure: game.Score, Arm: "treatment", Control: control})
	}
	return claim
}

// simulate gives the treatment a true lead over each control. As in play, scores
// are skewed below 1, and the arms share the board's difficulty.
func simulate(stream *rand.Rand, count int, leads map[string]float64, order ...string) Measurements {
	m := Measurements{}
	order = append([]string{"treatment"}, order...)
	for _, arm := range order {
		m[arm] = map[game.Measure][]float64{game.Score: make([]float64, count)}
	}
	for board := range count {
		level := 1 - 0.1*stream.Float64()
		for _, arm := range order {
			m[arm][game.Score][board] = level - 0.2*stream.Float64()*stream.Float64() - leads[arm]
		}
	}
	return m
}

// exactly gives the treatment leads with these means, each with a standard error of 0.001.
func exactly(leads map[string]float64) Measurements {
	const count = 2000
	m := Measurements{"treatment": {game.Score: make([]float64, count)}}
	for control, lead := range leads {
		scores := make([]float64, count)
		for board := range scores {
			scores[board] = -lead + 0.001*math.Sqrt(count-1)*float64(1-board%2*2)
		}
		m[control] = map[game.Measure][]float64{game.Score: scores}
	}
	return m
}

func verdicts(claims []Claim, members ...Measurements) (list []Verdict) {
	for _, j := range must(Statistics{}.Judge(testDecision, claims, members...)) {
		list = append(list, j.Verdict)
	}
	return list
}

// The worst case has every true lead right at the margin, where any verdict is wrong.
func TestFalseVerdictsStayAtTheStatedRate(t *testing.T) {
	const trials = 1500
	controls := []string{"a", "b", "c", "d"}
	claims := []Claim{claimOver("a"), claimOver("b"), claimOver("c"), claimOver("d")}
	atMargin := map[string]float64{"a": 0.005, "b": 0.005, "c": 0.005, "d": 0.005}
	var wrong, wrongJointly, supportedByNothing, covered float64
	for trial := range uint64(trials) {
		stream := random.Stream(1, "null", trial)
		m := simulate(stream, 100, atMargin, controls...)
		wrong += indicator(slices.ContainsFunc(verdicts(claims, m), func(v Verdict) bool { return v != Inconclusive }))
		wrongJointly += indicator(verdicts([]Claim{claimOver(controls...)}, m)[0] != Inconclusive)
		e := must(Statistics{}.Find(claims[0].Comparisons[0], m)).Estimates[0]
		covered += indicator(e.Low <= 0.005 && 0.005 <= e.High)
		supportedByNothing += indicator(slices.Contains(verdicts(claims, simulate(stream, 100, nil, controls...)), Supported))
	}
	t.Logf("wrong %.4f, jointly %.4f, supported with no effect %.4f, covered %.4f", wrong/trials, wrongJointly/trials, supportedByNothing/trials, covered/trials)
	// 0.015 is over two and a half standard errors of a rate of 0.05.
	if math.Abs(wrong/trials-0.05) > 0.015 || wrongJointly/trials > 0.05 || supportedByNothing/trials > 0.025 || math.Abs(covered/trials-0.95) > 0.015 {
		t.Error("the rates are not the stated ones")
	}
}

func TestHolmStepsDown(t *testing.T) {
	// A lead of 0.0071 is 2.1 standard errors over the margin: enough at 0.05, and not at 0.025.
	m := exactly(map[string]float64{"clear": 0.02, "narrow": 0.0071, "unknown": 0.005, "behind": -0.01})
	for _, c := range []struct {
		claims []Claim
		want   []Verdict
	}{
		{[]Claim{claimOver("narrow"), claimOver("clear")}, []Verdict{Supported, Supported}},
		{[]Claim{claimOver("narrow"), claimOver("behind")}, []Verdict{Supported, NotSupported}},
		{[]Claim{claimOver("narrow"), claimOver("clear"), claimOver("unknown")}, []Verdict{Inconclusive, Supported, Inconclusive}},
		{[]Claim{claimOver("clear", "unknown"), claimOver("behind", "unknown", "clear")}, []Verdict{Inconclusive, NotSupported}},
	} {
		if got := verdicts(c.claims, m); !slices.Equal(got, c.want) {
			t.Errorf("%v are judged %q, want %q", c.claims, got, c.want)
		}
	}
}

func TestAVerdictNeedsEveryMember(t *testing.T) {
	ahead, behind := exactly(map[string]float64{"a": 0.02}), exactly(map[string]float64{"a": 0})
	claims := []Claim{claimOver("a")}
	got := slices.Concat(verdicts(claims, ahead, ahead), verdicts(claims, ahead, behind), verdicts(claims, behind, behind), verdicts(claims))
	if want := []Verdict{Supported, Inconclusive, NotSupported, Inconclusive}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNoWorseAllowsTheMargin(t *testing.T) {
	claim := claimOver("a")
	claim.Comparisons[0].NoWorse = true
	for lead, want := range map[float64]Verdict{-0.002: Supported, -0.005: Inconclusive, -0.008: NotSupported} {
		if got := verdicts([]Claim{claim}, exactly(map[string]float64{"a": lead}))[0]; got != want {
			t.Errorf("a lead of %v is judged %q, want %q", lead, got, want)
		}
	}
}

func TestJudgeRefusesWhatWasNotMeasured(t *testing.T) {
	_, err := Statistics{}.Judge(testDecision, []Claim{claimOver("missing")}, exactly(nil))
	wantError(t, err, `arm "missing" was not played`)
	_, err = Statistics{}.Judge(testDecision, []Claim{{Name: "empty"}}, exactly(nil))
	wantError(t, err, "compares nothing")
}

func TestTheBoardsNeededGiveThePower(t *testing.T) {
	const trials = 600
	leads, claims := map[string]float64{"a": 0.02}, []Claim{claimOver("a")}
	pilot := must(Statistics{}.Find(claims[0].Comparisons[0], simulate(random.Stream(1, "pilot"), 5000, leads, "a"))).Estimates[0]
	needed, found := pilot.BoardsNeeded(0.015, 0.05, 0.8), 0.0
	for trial := range uint64(trials) {
		found += indicator(verdicts(claims, simulate(random.Stream(1, "power", trial), needed, leads, "a"))[0] == Supported)
	}
	if math.Abs(found/trials-0.8) > 0.05 {
		t.Errorf("%d boards find the effect in %.3f of trials, want 0.8", needed, found/trials)
	}
}
