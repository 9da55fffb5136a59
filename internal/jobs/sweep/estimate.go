package sweep

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
)

// An Estimate is a mean with its 95% interval, by Student's t.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Across is "seeds" or, for a single run, "boards". Count is how many.
	Across string `json:"across"`
	Count  int    `json:"count"`
}

// across takes each run's mean as one value, so its interval covers the luck of training as well as that of the boards.
func across(runs []evaluation.Estimate) Estimate {
	if e := runs[0]; len(runs) == 1 {
		return Estimate{e.Mean, e.Low, e.High, "boards", e.Boards}
	}
	means, n := make([]float64, len(runs)), float64(len(runs))
	for i, e := range runs {
		means[i] = e.Mean
	}
	mean, deviation := stat.MeanStdDev(means, nil)
	half := distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975) * deviation / math.Sqrt(n)
	return Estimate{mean, mean - half, mean + half, "seeds", len(runs)}
}

func (r Run) summary() evaluation.Summary { return r.stored.Arms[r.Arm] }

func scoreOf(runs []Run) Estimate {
	var scores []evaluation.Estimate
	for _, r := range runs {
		s := r.summary()
		scores = append(scores, evaluation.Estimate{Boards: s.Episodes, Mean: s.Mean, Low: s.Interval[0], High: s.Interval[1]})
	}
	e := across(scores)
	e.Low, e.High = max(e.Low, 0), min(e.High, 1)
	return e
}

func rewardOf(runs []Run) *float64 {
	var sum float64
	for _, r := range runs {
		reward, charged := r.summary().Measures[game.Reward]
		if !charged {
			return nil
		}
		sum += reward
	}
	return new(sum / float64(len(runs)))
}

// dialogueLeadsOf leaves out an arm that some run lacks.
func dialogueLeadsOf(runs []Run) map[string]Estimate {
	all := map[string]Estimate{}
	for arm := range runs[0].stored.Arms {
		var leads []evaluation.Estimate
		for _, r := range runs {
			if lead := r.stored.Arms[arm].DialogueLead; lead != nil {
				leads = append(leads, *lead)
			}
		}
		if len(leads) == len(runs) {
			all[arm] = across(leads)
		}
	}
	return all
}

// leadOf pairs runs by their seeds, or two single runs by their boards. It returns nil if those differ.
func leadOf(runs, base []Run) (*Estimate, error) {
	if len(runs) == 1 && len(base) == 1 {
		return leadByBoard(runs[0], base[0])
	}
	if !slices.EqualFunc(runs, base, func(a, b Run) bool { return a.stored.Seed == b.stored.Seed }) {
		return nil, nil
	}
	leads := make([]evaluation.Estimate, len(runs))
	for i := range runs {
		leads[i].Mean = runs[i].Score - base[i].Score
	}
	return new(across(leads)), nil
}

func leadByBoard(a, b Run) (*Estimate, error) {
	first, firstErr := game.Fingerprint(a.stored.Recipe.Boards)
	second, secondErr := game.Fingerprint(b.stored.Recipe.Boards)
	if err := cmp.Or(firstErr, secondErr); err != nil || first != second {
		return nil, err
	}
	contrast, err := evaluation.Compare(a.stored, b.stored, [2]string{a.Arm, b.Arm})
	if err != nil {
		return nil, err
	}
	return new(across([]evaluation.Estimate{contrast.Arms[0].Score})), nil
}
