package experiment

import (
	"fmt"
	"slices"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/seal"
)

// judge works the result out from the stored evaluations, which must all have been scored in the same way.
func (x experiment) judge(openings []seal.Opening, scoring evaluation.Scoring) (Result, error) {
	result := Result{Registration: x.Registration}
	digest := store.NewDigest()
	for i, opening := range openings {
		set, err := x.judgeSet(i, scoring)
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

func (x experiment) judgeSet(index int, scoring evaluation.Scoring) (set SetResult, err error) {
	r := x.Registration
	set = SetResult{Name: r.Sets[index].Name, Boards: r.Sets[index].Boards}
	measured := make([]evaluation.Measurements, len(r.Members))
	var statistics evaluation.Statistics
	for m, folder := range x.Folders[index] {
		stored, err := evaluation.OpenFinished(seal.Within(x.dir, folder))
		if err != nil {
			return set, err
		}
		member := MemberResult{Folder: folder, Result: stored.Result}
		if err := r.checkPlayed(stored.Recipe, member.Result, index, m); err != nil {
			return set, fmt.Errorf("%s: %w", stored.Dir, err)
		}
		if stored.Scoring != scoring {
			return set, fmt.Errorf("%s: is scored in another way than the rest of its experiment; give the experiment's command again, to score all of it anew", stored.Dir)
		}
		statistics = scoring.On(stored.Recipe.Boards)
		if measured[m], member.Rounds, err = stored.Measurements(statistics); err != nil {
			return set, err
		}
		if m == 0 {
			if set.Bounds, err = boundsOf(stored.Recipe, scoring.FirstTies()); err != nil {
				return set, err
			}
		}
		set.Members = append(set.Members, member)
	}

	if set.Verdicts, err = statistics.Judge(r.Decision, r.Claims, r.bySeed(measured)...); err != nil {
		return set, err
	}
	for m := range r.Members {
		if err := r.flagControls(statistics, &set, m, measured[m]); err != nil {
			return set, err
		}
	}
	for _, comparison := range r.Reported.Comparisons {
		finding, err := statistics.Find(comparison, r.bySeed(measured)...)
		if err != nil {
			return set, err
		}
		set.Beside = append(set.Beside, finding)
	}
	return set, nil
}

// checkPlayed reports an evaluation that is not all of what was registered.
func (r Registration) checkPlayed(played evaluation.Recipe, result evaluation.Result, set, member int) error {
	fingerprint, err := game.Fingerprint(played.Boards)
	switch {
	case err != nil:
		return err
	case fingerprint != r.Sets[set].Fingerprint || played.Boards.Len() != r.Sets[set].Boards:
		return fmt.Errorf("its boards are not those of the registered set %s", r.Sets[set].Name)
	case played.Game.StoredName() != r.Game || played.Seed != r.PlaySeed || store.CheckFigures(played.Arms, r.Arms) != nil:
		return fmt.Errorf("its game, its arms or its seed are not those of registration %.12s", r.Fingerprint)
	case result.Failed() > 0:
		return fmt.Errorf("%d of its episodes failed", result.Failed())
	}
	for _, player := range played.Players {
		if m := r.Members[member]; player.Key() != m.Identity {
			return fmt.Errorf("it was played by %s, and %s (%.12s) was registered", player, m.Label(), m.Identity)
		}
	}
	return nil
}

// flagControls notes, beside each claim, the controls that one member did not learn.
func (r Registration) flagControls(statistics evaluation.Statistics, set *SetResult, member int, measured evaluation.Measurements) error {
	for i, claim := range r.Claims {
		for _, c := range claim.Comparisons {
			team, control := r.side(c.Control)
			if team != member/r.seeds() {
				continue
			}
			faults, err := r.faults(statistics, control, set.Members[member].Result, measured, set.Bounds)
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
func (p Plan) faults(statistics evaluation.Statistics, control string, result evaluation.Result, measured evaluation.Measurements, bounds *game.Bounds) (faults []string, err error) {
	summary := result.Arms[control]
	if summary.LegalRate < p.Controls.LegalRate {
		faults = append(faults, fmt.Sprintf("only %.1f%% of its records are legal", 100*summary.LegalRate))
	}
	if bounds != nil && summary.Mean < bounds.Floor+p.Controls.OverFloor {
		faults = append(faults, fmt.Sprintf("it scores %.3f, and a random %s %.3f", summary.Mean, Decision(result.Game), bounds.Floor))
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

// Decision is the word for what a team settles on, in the game with a stored name.
func Decision(storedGame string) string {
	if storedGame == "" {
		return "matching"
	}
	return "decision"
}

func boundsOf(recipe evaluation.Recipe, firstTies bool) (*game.Bounds, error) {
	g := recipe.Game
	if g.Solver == nil {
		return nil, nil
	}
	var sum game.Bounds
	for i := range recipe.Boards.Len() {
		match, err := g.Match(recipe.Boards, i, recipe.Arms[0].Rules, recipe.Seed)
		if err != nil {
			return nil, err
		}
		bounds := g.Solver.Bounds(match, firstTies)
		sum.Floor += bounds.Floor
		sum.ExactAlone += bounds.ExactAlone
		sum.ExactPooled += bounds.ExactPooled
	}
	count := float64(recipe.Boards.Len())
	return &game.Bounds{Floor: sum.Floor / count, ExactAlone: sum.ExactAlone / count, ExactPooled: sum.ExactPooled / count}, nil
}
