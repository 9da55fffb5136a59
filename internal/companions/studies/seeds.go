package studies

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/frugal/frugal/evaluation"
)

// SeedArm names an arm as the seed with an index plays it. The first is "ARM/1".
func SeedArm(arm string, seed int) string { return fmt.Sprintf("%s/%d", arm, seed+1) }

// SplitArm undoes [SeedArm].
func SplitArm(name string) (arm string, seed int) {
	arm, number, _ := strings.Cut(name, "/")
	seed, _ = strconv.Atoi(number) // a name without one is the first seed's
	return arm, max(seed-1, 0)
}

// played lists the arms of the log.
func (p Plan) played() (names []string) {
	if p.Seeds == 0 {
		return p.Arms
	}
	for _, arm := range p.Arms {
		for seed := range p.Seeds {
			names = append(names, SeedArm(arm, seed))
		}
	}
	return names
}

// bySeed returns what each seed measured, under the names that the claims use.
func (p Plan) bySeed(measured evaluation.Measurements) []evaluation.Measurements {
	if p.Seeds == 0 {
		return []evaluation.Measurements{measured}
	}
	seeds := make([]evaluation.Measurements, p.Seeds)
	for seed := range seeds {
		seeds[seed] = evaluation.Measurements{}
		for _, arm := range p.Arms {
			seeds[seed][arm] = measured[SeedArm(arm, seed)]
		}
	}
	return seeds
}

// Seeds names the seeds behind a result's estimates, in order, or is nil for a study without seeds.
func (r Result) Seeds() (names []string) {
	if len(r.Verdicts) == 0 || len(r.Verdicts[0].Findings) == 0 || len(r.Verdicts[0].Findings[0].Estimates) < 2 {
		return nil
	}
	for seed := range r.Verdicts[0].Findings[0].Estimates {
		names = append(names, fmt.Sprint("seed ", seed+1))
	}
	return names
}
