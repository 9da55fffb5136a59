package task

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/text/sheet"
)

// Inputs name the documents to answer for.
type Inputs struct {
	// Paths are files of CSV or JSON Lines, or for a task on images also folders and the images themselves.
	Paths []string
	// Plain takes all of each file as one document.
	Plain bool
	// ID, unless nil, is the column to carry through in place of the task's. Empty means none.
	ID *string
	// Root is as in [Sources].
	Root string
}

// PredictFrom answers for each of the inputs' documents, in order. An image that cannot
// be read gets abstentions and a warning, but it is an error if none can be.
func (p *Predictor) PredictFrom(ctx context.Context, in Inputs, workers int) (predictions []Prediction, warnings []string, err error) {
	var records []record
	for _, path := range in.Paths {
		read, others, err := p.readInput(path, in)
		if err != nil {
			return nil, nil, err
		}
		if records = append(records, read...); len(others) > 0 {
			warnings = append(warnings, fmt.Sprintf("%s: is no PNG or JPEG file, and is left out (%d in all)", others[0], len(others)))
		}
	}
	texts := make([]string, len(records))
	for i, r := range records {
		if texts[i] = r.Text; p.Image != nil {
			texts[i] = r.imagePath(in.Root)
		}
	}
	predictions, err = p.Predict(ctx, texts, workers)
	var unread []error
	for i := range predictions {
		r := records[i]
		if cause := predictions[i].unread; cause != nil {
			unread = append(unread, cause)
		}
		if predictions[i].File, predictions[i].FileLine = r.file, r.line; p.Image != nil {
			predictions[i].File = r.Text
		}
		if len(r.Values) > 0 {
			predictions[i].ID = &r.Values[0]
		}
	}
	switch {
	case err != nil || len(unread) == 0:
	case len(unread) == len(predictions):
		return nil, warnings, unread[0]
	default:
		warnings = append(warnings, fmt.Sprintf("%v; it has no answer, and is flagged for review (%d in all)", unread[0], len(unread)))
	}
	return predictions, warnings, err
}

// readInput gives each record its id as its one value, if it has one. It lists apart a folder's files that are no images.
func (t Task) readInput(path string, in Inputs) (records []record, others []string, err error) {
	if in.ID != nil {
		t.ID = *in.ID
	}
	oneImage := t.Image != nil && (in.Plain || isImage(path))
	switch {
	case isFolder(path) && t.Image == nil:
		return nil, nil, fmt.Errorf("%s: %w", path, errNotImages)
	case in.ID != nil && t.ID != "" && (isFolder(path) || oneImage || in.Plain):
		return nil, nil, fmt.Errorf("%s: is not read as a table, so it has no column %q; leave out --id, since each answer names its file", path, t.ID)
	case isFolder(path):
		images, others, err := imagesIn(path)
		for _, image := range images {
			records = append(records, record{example: example{Text: image}})
		}
		return records, others, err
	case oneImage:
		_, err := os.Stat(path) // a mistyped name is no damaged image
		return []record{{example: example{Text: path}}}, nil, err
	case in.Plain:
		text, err := sheet.ReadText(path)
		return []record{{example: example{Text: text}, file: path, line: 1}}, nil, err
	}
	columns := []string{t.Document}
	if t.ID != "" {
		columns = append(columns, t.ID)
	}
	rows, err := sheet.Read(path, columns...)
	for _, row := range rows {
		if t.Image != nil {
			if row.Cells[0] = strings.TrimSpace(row.Cells[0]); row.Cells[0] == "" {
				return nil, nil, fmt.Errorf("%s:%d: %s is empty", path, row.Line, t.Document)
			}
		}
		records = append(records, record{example: example{Text: row.Cells[0], Values: row.Cells[1:]}, file: path, line: row.Line})
	}
	return records, nil, err
}

// SeveralFiles reports whether predictions come from more than one.
func SeveralFiles(predictions []Prediction) bool {
	return slices.ContainsFunc(predictions, func(p Prediction) bool { return p.File != predictions[0].File })
}
