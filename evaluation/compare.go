package evaluation

import (
	"cmp"
	"fmt"
	"maps"
	"math"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// A Contrast sets two evaluations on the same boards side by side.
type Contrast struct {
	// Conditions lists all in which their recipes differ.
	Conditions []store.Difference `json:"conditions"`
	Arms       []ArmContrast      `json:"arms"`
}

// An ArmContrast is one arm of each evaluation. Its estimates are of the first
// less the second, paired by board. All its figures are over the boards that both finished.
type ArmContrast struct {
	Arms   [2]string  `json:"arms"`
	Scores [2]float64 `json:"scores"`
	Score  Estimate   `json:"score_difference"`
	Gain   Estimate   `json:"gain_difference"`
	// Measures has each of the game's own, over the boards where it applies in both.
	Measures map[game.Measure]MeasureContrast `json:"measures,omitempty"`
}

// A MeasureContrast has a measure's mean in each evaluation, and the first less the second.
type MeasureContrast struct {
	Means      [2]float64 `json:"means"`
	Difference Estimate   `json:"difference"`
}

// Compare contrasts the given pairs of arms of two finished evaluations, or with
// no pairs every arm that both played. It refuses different boards.
func Compare(a, b *Stored, pairs ...[2]string) (contrast Contrast, err error) {
	if err := sameBoards(a, b); err != nil {
		return contrast, err
	}
	chosen := len(pairs) > 0
	for _, arm := range a.Recipe.Arms {
		if !chosen && armIndex(b.Recipe.Arms, arm.Name) >= 0 {
			pairs = append(pairs, [2]string{arm.Name, arm.Name})
		}
	}
	if len(pairs) == 0 {
		return contrast, fmt.Errorf("%s and %s have no arm in common: name one of each", a.Dir, b.Dir)
	}

	statistics := CurrentScoring.On(a.Recipe.Boards)
	var (
		measured [2]Measurements
		settings [2]conditions
	)
	for side, stored := range []*Stored{a, b} {
		if err := stored.Finished(); err != nil {
			return contrast, err
		}
		if measured[side], _, err = stored.Measurements(statistics); err != nil {
			return contrast, err
		}
		if settings[side], err = stored.conditions(pairs, side); err != nil {
			return contrast, err
		}
	}
	if contrast.Conditions, err = store.Differences(settings[0], settings[1]); err != nil {
		return contrast, err
	}
	for _, pair := range pairs {
		first, second := measured[0][pair[0]], measured[1][pair[1]]
		all := map[game.Measure]MeasureContrast{}
		for measure := range first {
			if all[measure], err = statistics.contrast(first[measure], second[measure]); err != nil {
				return contrast, err
			}
		}
		score, gain := all[game.Score], all[game.Gain].Difference
		maps.DeleteFunc(all, func(m game.Measure, c MeasureContrast) bool {
			return m == game.Score || m == game.Opening || m == game.Gain || m == game.Reward && c.Means == score.Means
		})
		contrast.Arms = append(contrast.Arms, ArmContrast{pair, score.Means, score.Difference, gain, all})
	}
	return contrast, nil
}

func (s Statistics) contrast(first, second []float64) (MeasureContrast, error) {
	difference, err := s.Paired(first, second)
	if err != nil {
		return MeasureContrast{}, err
	}
	var means [2]sample
	for board := range first {
		if !math.IsNaN(first[board] - second[board]) {
			means[0].add(board, first[board])
			means[1].add(board, second[board])
		}
	}
	return MeasureContrast{[2]float64{means[0].mean, means[1].mean}, difference}, nil
}

func sameBoards(a, b *Stored) error {
	if first, second := a.Recipe.Game.Name, b.Recipe.Game.Name; first != second {
		return fmt.Errorf("%s is of the game %s and %s of %s, so their scores do not compare", a.Dir, first, b.Dir, second)
	}
	first, firstErr := game.Fingerprint(a.Recipe.Boards)
	second, secondErr := game.Fingerprint(b.Recipe.Boards)
	if err := cmp.Or(firstErr, secondErr); err != nil || first == second {
		return err
	}
	return fmt.Errorf("the boards differ, so nothing can be paired: %s has %d of %s (%.12s), and %s has %d of %s (%.12s); play both on one set",
		a.Dir, a.Recipe.Boards.Len(), a.Recipe.Boards.Origin().Name, first, b.Dir, b.Recipe.Boards.Len(), b.Recipe.Boards.Origin().Name, second)
}

// conditions are all that decides an evaluation's result, apart from its boards.
type conditions struct {
	Seats    []string        `json:"seat"`
	PlaySeed uint64          `json:"play_seed"`
	Played   map[string]bool `json:"played"`
	// Rules has those of each arm that is compared, under the first evaluation's name for it.
	Rules map[string]any `json:"rules"`
}

func (s *Stored) conditions(pairs [][2]string, side int) (conditions, error) {
	r := s.Recipe
	c := conditions{nil, r.Seed, map[string]bool{}, map[string]any{}}
	for _, seat := range r.Players {
		c.Seats = append(c.Seats, seat.String())
	}
	for _, arm := range r.Arms {
		c.Played[arm.Name] = true
	}
	for _, pair := range pairs {
		arm, err := s.Arm(pair[side])
		if err != nil {
			return c, err
		}
		c.Rules[pair[0]] = arm.Rules
	}
	return c, nil
}
