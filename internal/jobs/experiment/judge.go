package experiment

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/ceilings"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

// judge works the result out from the stored evaluations.
func (x experiment) judge(openings []seal.Opening) (Result, error) {
	result := Result{Registration: x.Registration}
	digest := store.NewDigest()
	for i, opening := range openings {
		set, err := x.judgeSet(i)
		if err != nil {
			return Result{}, err
		}
		for _, m := range set.Members {
			if err := digest.Add(m.Result.Digest); err != nil {
				return Result{}, err
			}
		}
		set.Opening = opening
		result.Sets = append(result.Sets, set)
	}
	result.Digest = digest.Sum()
	return result, nil
}

func (x experiment) judgeSet(index int) (set SetResult, err error) {
	r := x.Registration
	set = SetResult{Name: r.Sets[index].Name, Boards: r.Sets[index].Boards}
	measured := make([]evaluation.Measurements, len(r.Members))
	var statistics evaluation.Statistics
	for m, folder := range x.Folders[index] {
		stored, err := evaluation.Open(seal.Within(x.dir, folder))
		if err != nil {
			return set, err
		}
		member := MemberResult{Folder: folder}
		if member.Result, err = stored.Result(); err != nil {
			return set, err
		}
		if err := r.checkPlayed(stored.Recipe, member.Result, index, m); err != nil {
			return set, fmt.Errorf("%s: %w", stored.Dir, err)
		}
		statistics = member.Result.Scoring.On(stored.Recipe.Boards)
		if measured[m], member.Rounds, err = stored.Measurements(statistics); err != nil {
			return set, err
		}
		if m == 0 {
			if set.Bounds, err = boundsOf(stored.Recipe, statistics.Ties()); err != nil {
				return set, err
			}
		}
		set.Members = append(set.Members, member)
	}

	if set.Verdicts, err = statistics.Judge(r.Decision, r.Claims, measured...); err != nil {
		return set, err
	}
	for m := range r.Members {
		if err := r.flagControls(statistics, &set, m, measured[m]); err != nil {
			return set, err
		}
	}
	for _, comparison := range r.Reported.Comparisons {
		finding, err := statistics.Find(comparison, measured...)
		if err != nil {
			return set, err
		}
		set.Beside = append(set.Beside, finding)
	}
	return set, nil
}

// checkPlayed reports an evaluation that is not all of what was registered.
func (r Registration) checkPlayed(played evaluation.Recipe, result evaluation.Result, set, member int) error {
	fingerprint, err := played.Boards.Fingerprint()
	switch {
	case err != nil:
		return err
	case fingerprint != r.Sets[set].Fingerprint || played.Boards.Len() != r.Sets[set].Boards:
		return fmt.Errorf("its boards are not those of the registered set %s", r.Sets[set].Name)
	case played.Seed != r.PlaySeed || !slices.Equal(played.Arms, r.arms()):
		return fmt.Errorf("its arms or its seed are not those of registration %.12s", r.Fingerprint)
	case result.Failed() > 0:
		return fmt.Errorf("%d of its episodes failed", result.Failed())
	}
	for _, player := range played.Players {
		if m := r.Members[member]; cmp.Or(player.Identity, player.Name) != m.Identity {
			return fmt.Errorf("it was played by %s, and %s (%.12s) was registered", player, m.Label(), m.Identity)
		}
	}
	return nil
}

// flagControls notes, beside each claim, the controls that one member did not learn.
func (r Registration) flagControls(statistics evaluation.Statistics, set *SetResult, member int, measured evaluation.Measurements) error {
	for i, claim := range r.Claims {
		for _, c := range claim.Comparisons {
			faults, err := r.faults(statistics, c.Control, set.Members[member].Result, measured, set.Bounds.RandomMatching)
			if err != nil {
				return err
			}
			for _, fault := range faults {
				flag := fmt.Sprintf("%s did not learn the control %s: %s", r.Members[member].Label(), c.Control, fault)
				if flags := &set.Verdicts[i].Flags; !slices.Contains(*flags, flag) {
					*flags = append(*flags, flag)
				}
			}
		}
	}
	return nil
}

// faults lists what a control failed to show.
func (p Plan) faults(statistics evaluation.Statistics, control string, result evaluation.Result, measured evaluation.Measurements, floor float64) (faults []string, err error) {
	summary := result.Arms[control]
	if summary.LegalRate < p.Controls.LegalRate {
		faults = append(faults, fmt.Sprintf("only %.1f%% of its records are legal", 100*summary.LegalRate))
	}
	if summary.Score < floor+p.Controls.OverFloor {
		faults = append(faults, fmt.Sprintf("it scores %.3f, and a random matching %.3f", summary.Score, floor))
	}
	for _, use := range p.Controls.Uses {
		if use.Arm != control {
			continue
		}
		finding, err := statistics.Find(use, measured)
		if err != nil {
			return nil, err
		}
		if finding.Verdict(p.Decision.Margin) != evaluation.Supported {
			faults = append(faults, fmt.Sprintf("its %v is %v", use, finding.Estimates[0]))
		}
	}
	for _, note := range result.Notes {
		if slices.Contains(note.Arms, control) {
			faults = append(faults, note.Text)
		}
	}
	return faults, nil
}

func boundsOf(recipe evaluation.Recipe, ties ceilings.Ties) (Bounds, error) {
	var sum Bounds
	match := evaluation.Matches(recipe.Boards, recipe.Arms[0].Rules, recipe.Seed)
	for i := range recipe.Boards.Len() {
		m, err := match(i)
		if err != nil {
			return Bounds{}, err
		}
		if ties == ceilings.RandomTies {
			m.Board = boards.Relabel(random.Stream(m.Seed, "ties")).Board(m.Board)
		}
		solved := func(known boards.CellSet) float64 {
			matching, _ := m.Board.Known(known).Best()
			return m.Board.Score(matching)
		}
		sum.RandomMatching += meanOfAllMatchings(m.Board)
		sum.ExactAlone += solved(m.Board.Seen[m.Opener])
		sum.ExactPooled += solved(m.Board.Seen[0] | m.Board.Seen[1])
	}
	count := float64(recipe.Boards.Len())
	return Bounds{sum.RandomMatching / count, sum.ExactAlone / count, sum.ExactPooled / count}, nil
}

// meanOfAllMatchings needs only the eight rotations: like all the matchings
// together, they use each cell equally often.
func meanOfAllMatchings(board boards.Board) float64 {
	sum := 0.0
	for shift := range boards.Size {
		var matching boards.Matching
		for reviewer := range matching {
			matching[reviewer] = uint8((reviewer + shift) % boards.Size)
		}
		sum += board.Score(matching)
	}
	return sum / boards.Size
}
