package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/text/terminal"
)

func verdictsSection(s *source) section {
	if s.sealed == nil {
		return section{}
	}
	return judgedSection(s.sealed.Sets, s.sealed.Registration.Decision, "The registration fixed", false)
}

// judgedSection says who fixed the claims. void is set if a failed check made every verdict inconclusive.
func judgedSection(sets []experiment.SetResult, decision evaluation.Decision, fixedBy string, void bool) section {
	built := section{ID: "verdicts", Title: "Verdicts", Intro: fmt.Sprintf(
		"%s these claims, and a margin of %g. Each comparison has a threshold: %+[2]g where an arm must lead, and %+[3]g where it need only be no worse. "+
			"A claim is supported if all its intervals lie above their thresholds, not supported if one comparison's lie below, and otherwise "+
			"inconclusive. Holm's method shares an error rate of %[4]g among the claims of each set.", fixedBy, decision.Margin, -decision.Margin, decision.Alpha)}
	flags, evidence := flagTable(sets), evidenceTable(sets, decision.Margin)
	if void {
		built.Intro += " That rule was not applied here: the check failed, so every verdict is inconclusive whatever its intervals."
		flags.Caption, evidence.Caption = "Why no claim was decided.", strings.Replace(evidence.Caption, "rests on", "would have rested on, had the check passed", 1)
	}

	for _, set := range sets {
		opening := fmt.Sprintf("The seal on %s: %v.", set.Name, set.Opening)
		if len(set.Opening.Earlier) > 0 {
			built.Warnings = append(built.Warnings, opening)
		} else {
			built.Notes = append(built.Notes, opening)
		}
	}
	built.add(part{Tables: []*table{verdictTable(sets), flags}})
	// Figures in one part share a scale, so measures in other units get a part each.
	for _, unit := range unitsOf(sets[0].Verdicts) {
		var drawn part
		for _, set := range sets {
			drawn.Figures = append(drawn.Figures, evidenceFigure(set, unit, decision.Margin))
		}
		built.add(drawn)
	}
	built.add(part{Fold: "The evidence in numbers", Tables: []*table{evidence, besideTable(sets)}})
	return built
}

func verdictTable(sets []experiment.SetResult) *table {
	t := &table{Name: "verdicts", Caption: "Each claim's verdict on each set of boards.", Header: []string{"claim"}}
	for _, set := range sets {
		t.Header = append(t.Header, set.Name)
	}
	for i, claim := range sets[0].Verdicts {
		name := claim.Name
		if claim.Primary {
			name += " (primary)"
		}
		row := []cell{text(name + ": " + claim.Says)}
		for _, set := range sets {
			verdict := cell{Shown: terminal.Printable(string(set.Verdicts[i].Verdict)), Strong: true}
			if len(set.Verdicts[i].Flags) > 0 {
				verdict.Shown += ", flagged"
			}
			row = append(row, verdict)
		}
		t.add(row...)
	}
	return t
}

func flagTable(sets []experiment.SetResult) *table {
	t := &table{Name: "flags", Caption: "Reasons to read a verdict with care. They never change it.", Header: []string{"claim", "boards", "flag"}}
	for i, claim := range sets[0].Verdicts {
		for _, set := range sets {
			for _, flag := range set.Verdicts[i].Flags {
				t.add(text(claim.Name), text(set.Name), text(flag))
			}
		}
	}
	return t
}

// unitOf is empty for a measure in units of score, and otherwise its name.
func unitOf(finding evaluation.Finding) string {
	if slices.Contains([]game.Measure{game.Score, game.Opening, game.Gain}, finding.Measure) {
		return ""
	}
	return strings.ReplaceAll(string(finding.Measure), "_", " ")
}

func unitsOf(verdicts []evaluation.Judgement) (units []string) {
	for _, claim := range verdicts {
		for _, finding := range claim.Findings {
			if !slices.Contains(units, unitOf(finding)) {
				units = append(units, unitOf(finding))
			}
		}
	}
	return units
}

func evidenceFigure(set experiment.SetResult, unit string, margin float64) *figure {
	chart := dotChart{title: "The evidence on " + set.Name, axis: cmp.Or(unit, "difference, paired by board")}
	for _, claim := range set.Verdicts {
		for _, finding := range claim.Findings {
			if unitOf(finding) != unit {
				continue
			}
			name := finding.String()
			if finding.Arm != game.Treatment {
				name = finding.Arm + "'s " + name
			}
			row := dotRow{name: claim.Name + ": " + name, threshold: new(finding.Threshold(margin)), strong: claim.Primary}
			for _, e := range finding.Estimates {
				if e.Boards > 0 {
					row.dots = append(row.dots, dot{e.Mean, e.Low, e.High})
				}
			}
			chart.rows = append(chart.rows, row)
		}
	}
	return &figure{Name: "evidence " + set.Name + " " + unit, chart: chart, Caption: fmt.Sprintf(
		"The evidence on %s%s, with a dot for each member and the interval that Holm's method gives it. "+
			"The upright line is the threshold to be passed, and the primary claim is blue.", set.Name, strings.TrimSuffix(" in "+unit, " in "))}
}

var findingHeader = []string{"arm", "comparison", "boards", "member", "difference", "low", "high"}

// findingRows has a row for each member.
func findingRows(set string, finding evaluation.Finding, places int) (rows [][]cell) {
	for member, e := range finding.Estimates {
		rows = append(rows, slices.Concat([]cell{text(finding.Arm), text(finding.String()), text(set), count(member + 1)}, preciseCells(&e, places)))
	}
	return rows
}

// estimateCells spells a difference and the two ends of its interval.
func estimateCells(e *evaluation.Estimate) []cell { return preciseCells(e, 3) }

func preciseCells(e *evaluation.Estimate, places int) []cell {
	if e == nil {
		return make([]cell, 3)
	}
	return []cell{when(e.Boards > 0, signed(e.Mean, places)), when(e.Boards > 1, signed(e.Low, places)), when(e.Boards > 1, signed(e.High, places))}
}

// decidingPlaces returns as many as show the threshold, and on which side of it each end of an interval lies.
func decidingPlaces(finding evaluation.Finding, threshold float64) int {
	const least, most = 4, 12
	hides := func(places int, end float64) bool {
		return end != threshold && signed(end, places).Shown == signed(threshold, places).Shown
	}
	places := least
	for places < most && (math.Abs(threshold) < math.Pow10(-places) && threshold != 0 ||
		slices.ContainsFunc(finding.Estimates, func(e evaluation.Estimate) bool { return hides(places, e.Low) || hides(places, e.High) })) {
		places++
	}
	return places
}

func evidenceTable(sets []experiment.SetResult, margin float64) *table {
	t := &table{
		Name: "evidence", Caption: "What each verdict rests on. Alpha is the share of the error rate to which the interval is drawn.",
		Header: slices.Concat([]string{"claim"}, findingHeader, []string{"threshold", "alpha"}), Key: 2,
	}
	for i, claim := range sets[0].Verdicts {
		for j, finding := range claim.Findings {
			for _, set := range sets {
				judged, threshold := set.Verdicts[i], finding.Threshold(margin)
				places := decidingPlaces(judged.Findings[j], threshold)
				for _, row := range findingRows(set.Name, judged.Findings[j], places) {
					t.add(slices.Concat([]cell{text(claim.Name)}, row, []cell{signed(threshold, places), fixed(judged.Alpha, 4)})...)
				}
			}
		}
	}
	return t
}

func besideTable(sets []experiment.SetResult) *table {
	t := &table{Name: "beside the claims", Caption: "Registered comparisons that decide nothing, with plain 95% intervals.", Header: findingHeader, Key: 1}
	for i := range sets[0].Beside {
		for _, set := range sets {
			t.Rows = append(t.Rows, findingRows(set.Name, set.Beside[i], 4)...)
		}
	}
	return t
}
