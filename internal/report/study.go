package report

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/companions/studies/all"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/store"
)

// Study returns the page of a finished study: its verdicts as an experiment's, and then its own tables.
func Study(_ context.Context, dir string) (Page, error) {
	header, headerErr := studies.ReadHeader(dir)
	r, resultErr := studies.ReadResult(dir)
	settings, err := store.Flatten(header.Settings)
	if err := cmp.Or(headerErr, resultErr, err); err != nil {
		return Page{}, err
	}

	fixedBy := "The study fixes"
	if r.FromFile {
		fixedBy = "The registration fixed"
	}
	verdicts := judgedSection([]experiment.SetResult{{Name: r.Name, Opening: r.Opening, Verdicts: r.Verdicts}}, r.Decision, fixedBy, !r.Check.Passed)
	if r.Check.Passed {
		verdicts.Intro += " " + r.Check.String()
	} else {
		verdicts.Warnings = append(verdicts.Warnings, r.Check.String())
	}
	arms := section{ID: "arms", Title: "Arms", Intro: r.Method + " All arms played the same boards. Cost is counted, and never timed."}
	if study, err := all.In(dir); err == nil { // the page of an unknown study only lacks them
		arms.Terms = study.About().Terms
	}
	for _, t := range r.AllTables() {
		arms.add(part{Tables: []*table{studyTable(t)}})
	}

	provenance := &table{Name: "provenance", Caption: "Who played, and on what. The digest covers every episode.", Header: []string{"item", "value"}}
	for _, item := range [][2]string{
		{"registration", r.Registration}, {"seal", header.Seal}, {"players' identities", strings.Join(header.Players, ", ")}, {"digest", r.Digest},
	} {
		provenance.add(text(item[0]), text(item[1]))
	}
	recipe := newRecipeSection()
	recipe.add(part{Tables: []*table{provenance}})
	recipe.add(settingsPart(settings))
	return Page{
		Title: r.Question, Subtitle: fmt.Sprintf("The %s study, on %s.", r.Name, r.Standing()), Notice: noticeOf(r.Scoring),
		Sections: []section{verdicts, arms, recipe},
	}, nil
}

func studyTable(from studies.Table) *table {
	t := &table{Name: from.Name, Caption: from.Caption, Header: from.Header}
	for i, row := range from.Rows {
		var cells []cell
		for _, word := range row.Words {
			cells = append(cells, text(word))
		}
		for j, figure := range row.Figures {
			cells = append(cells, optional(figure, func(value float64) cell { return number(from.Spell(i, j), value) }))
		}
		t.add(cells...)
	}
	return t
}
