package evaluation

import (
	"errors"
	"fmt"
	"strings"

	"github.com/frugal/frugal/game"
)

// A Comparison is the difference in one measure between an arm and its control,
// paired by board.
type Comparison struct {
	Measure game.Measure `json:"measure" toml:"measure"`
	Arm     string       `json:"arm" toml:"arm"`
	Control string       `json:"control" toml:"control"`
	// NoWorse asks only that the arm trail by less than the margin. Otherwise it
	// must lead by more.
	NoWorse bool `json:"no_worse,omitempty" toml:"no_worse,omitempty"`
}

// String returns a phrase such as "gain over T-corrupt".
func (c Comparison) String() string {
	relation := " over "
	if c.NoWorse {
		relation = " no worse than "
	}
	return strings.ReplaceAll(string(c.Measure), "_", " ") + relation + c.Control
}

// Threshold returns the difference that the comparison has to exceed.
func (c Comparison) Threshold(margin float64) float64 {
	if c.NoWorse {
		return -margin
	}
	return margin
}

// A Finding is how a comparison came out.
type Finding struct {
	Comparison
	// Estimates has one for each member.
	Estimates []Estimate `json:"estimates"`
}

// Find estimates a comparison for each member, with 95% intervals.
func (s Statistics) Find(c Comparison, members ...Measurements) (Finding, error) {
	return s.find(c, 0.025, 0.025, members)
}

func (s Statistics) find(c Comparison, above, below float64, members []Measurements) (Finding, error) {
	finding := Finding{Comparison: c}
	for _, m := range members {
		for _, arm := range []string{c.Arm, c.Control} {
			if len(m[arm][c.Measure]) == 0 {
				return Finding{}, fmt.Errorf("cannot find the %v: arm %q was not played, or has no such measure", c, arm)
			}
		}
		differences, err := s.differences(m[c.Arm][c.Measure], m[c.Control][c.Measure])
		if err != nil {
			return Finding{}, err
		}
		finding.Estimates = append(finding.Estimates, differences.withTails(above, below))
	}
	return finding, nil
}

// Verdict says on which side of the threshold every member's interval lies.
func (f Finding) Verdict(margin float64) Verdict {
	threshold := f.Threshold(margin)
	above, below := len(f.Estimates) > 0, len(f.Estimates) > 0
	for _, e := range f.Estimates {
		above, below = above && e.Low > threshold, below && e.High < threshold
	}
	switch {
	case above:
		return Supported
	case below:
		return NotSupported
	}
	return Inconclusive
}

// A Claim holds if all its comparisons do.
type Claim struct {
	Name        string       `json:"name" toml:"name"`
	Says        string       `json:"says" toml:"says"`
	Primary     bool         `json:"primary,omitempty" toml:"primary,omitempty"`
	Comparisons []Comparison `json:"comparisons" toml:"comparisons,inline,multiline"`
}

// A Verdict is what the evidence says of a claim.
type Verdict string

// The verdicts.
const (
	// Supported has every comparison above its threshold, for every member.
	Supported Verdict = "supported"
	// NotSupported has one comparison below its threshold, for every member.
	NotSupported Verdict = "not supported"
	// Inconclusive is all else, members that disagree included.
	Inconclusive Verdict = "inconclusive"
)

// A Judgement is a claim's verdict, with what it rests on.
type Judgement struct {
	Name    string  `json:"name"`
	Says    string  `json:"says"`
	Primary bool    `json:"primary,omitempty"`
	Verdict Verdict `json:"verdict"`
	// Alpha is the share of the error rate that Holm's method left to this claim.
	// The findings' intervals are widened to it, so the verdict can be read off them.
	Alpha    float64   `json:"alpha"`
	Findings []Finding `json:"findings"`
	// Flags say why the verdict should be read with care. They never change it.
	Flags []string `json:"flags,omitempty"`
}

// Decision is the rule by which claims are judged.
type Decision struct {
	// Margin is the least difference that counts, in the measure's own units.
	Margin float64 `json:"margin" toml:"margin"`
	// Alpha is the accepted chance that any verdict is wrong.
	Alpha float64 `json:"alpha" toml:"alpha"`
}

// Judge gives each claim its verdict, over all the members, by Holm's method:
// the undecided claims share Alpha equally, and whenever one is decided the rest
// are judged again with a larger share.
func (s Statistics) Judge(d Decision, claims []Claim, members ...Measurements) (judgements []Judgement, err error) {
	judgements = make([]Judgement, len(claims))
	for sharing, undecided := 0, len(claims); sharing != undecided; {
		sharing = undecided
		for i, claim := range claims {
			if verdict := judgements[i].Verdict; verdict == Supported || verdict == NotSupported {
				continue
			}
			if judgements[i], err = s.decide(claim, d.Margin, d.Alpha/float64(sharing), members); err != nil {
				return nil, fmt.Errorf("claim %q: %w", claim.Name, err)
			}
			if judgements[i].Verdict != Inconclusive {
				undecided--
			}
		}
	}
	return judgements, nil
}

// decide spends half of alpha on each way of being wrong. Support needs every
// comparison, so each may use the whole half. Any one can refute, so they split it.
func (s Statistics) decide(claim Claim, margin, alpha float64, members []Measurements) (Judgement, error) {
	j := Judgement{Name: claim.Name, Says: claim.Says, Primary: claim.Primary, Alpha: alpha, Verdict: Supported}
	if len(claim.Comparisons) == 0 {
		return j, errors.New("it compares nothing")
	}
	for _, c := range claim.Comparisons {
		finding, err := s.find(c, alpha/2, alpha/2/float64(len(claim.Comparisons)), members)
		if err != nil {
			return j, err
		}
		j.Findings = append(j.Findings, finding)
		if verdict := finding.Verdict(margin); verdict != Supported && j.Verdict != NotSupported {
			j.Verdict = verdict
		}
	}
	return j, nil
}
