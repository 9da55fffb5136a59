package report

import (
	"context"

	"github.com/frugal/frugal/internal/companions/task"
)

// Task returns the page of a prepared task. It shows no example, and is no opening of the test split.
func Task(_ context.Context, dir string) (Page, error) {
	folder, err := task.Open(dir)
	if err != nil {
		return Page{}, err
	}
	p := folder.Preparation
	splits := &table{Name: "splits", Caption: "What became of the examples.", Header: []string{"split", "examples"}}
	splits.add(text("training"), count(p.Training))
	splits.add(text("validation"), count(p.Validation))
	splits.add(text("test"), count(p.Test))
	examples := section{ID: "examples", Title: "Examples", Intro: "The test split is sealed, with the fingerprint " + p.Seal + "."}
	examples.add(part{Tables: []*table{splits}})
	return Page{
		Title: "Task", Subtitle: "A task stores no episodes and no result. “frugal task test” grades its model, and is an opening of the test split.",
		Sections: []section{examples},
	}, nil
}
