package task

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/internal/text/sheet"
	"github.com/frugal/frugal/model"
)

// A Prediction is the answer for one document.
type Prediction struct {
	// FileLine is where the document starts in its file, counted from 1.
	FileLine int               `json:"file_line"`
	Fields   map[string]Answer `json:"fields"`
	// Review is set if any field's is.
	Review bool `json:"review"`
	// Cut is set if the document was over the budget, so that only some lines were read.
	Cut bool `json:"cut"`

	raw   []rawValue
	sound bool
	work  model.Work
}

// An Answer is one field's value, with what a person needs to check it.
type Answer struct {
	// Value is nil for an abstention. An extracted one is spelt as in the document.
	Value *string `json:"value"`
	// Line counts the document's lines from 0, and Source is the whole of those that hold the value.
	Line   *int    `json:"line"`
	Source *string `json:"source"`
	// Confidence is the chance that the model gave to what it wrote.
	Confidence float32 `json:"confidence"`
	model.Uncertainty
	Review bool `json:"review"`
	// Reason says why there is no value, or why it should be reviewed.
	Reason string `json:"reason,omitempty"`
}

// A Predictor is a trained model with its task. It is safe for concurrent use.
type Predictor struct {
	*language
	model *model.Model
	limit int
}

func (l *language) newPredictor(weights model.Weights, limit int) (*Predictor, error) {
	if weights.Shape != l.shape() {
		return nil, errors.New("the weights are not those of this task")
	}
	m, err := model.New(model.Parts{Specials: l.tokenizer.Specials(), Merges: l.Merges, Weights: weights})
	return &Predictor{l, m, limit}, err
}

func (l *language) shape() model.Shape { return l.Model.shape(l.tokenizer.Size()) }

// Predict answers for each text, in order, on the given number of workers.
func (p *Predictor) Predict(ctx context.Context, texts []string, workers int) ([]Prediction, error) {
	const batchSize = 32
	batches := slices.Collect(slices.Chunk(texts, batchSize))
	predictions := make([]Prediction, 0, len(texts))
	err := actors.Map(ctx, actors.Job{Count: len(batches), Workers: workers},
		func(_ context.Context, i int) ([]Prediction, error) { return p.predict(batches[i]), nil },
		func(_ int, batch []Prediction) error {
			predictions = append(predictions, batch...)
			return nil
		})
	return predictions, err
}

func (p *Predictor) predict(texts []string) []Prediction {
	writers := make([]model.Writer, len(texts))
	for i, text := range texts {
		writers[i] = &draft{prompt: prompt{language: p.language, page: p.layOut(document.New(text))}, limit: p.limit}
	}
	p.model.Write(writers...)

	predictions := make([]Prediction, len(texts))
	for i, writer := range writers {
		d := writer.(*draft)
		read, written := len(d.page.places), len(d.written)
		predictions[i] = p.conclude(d.page, d.written)
		predictions[i].work = model.Work{Read: read, Written: written, MultiplyAdds: p.shape().MultiplyAdds(read, written)}
	}
	return predictions
}

// conclude parses what was written about a page, and passes each value through the gate.
func (l *language) conclude(page *page, written []choice) Prediction {
	result := Prediction{Fields: map[string]Answer{}, Cut: page.cut}
	result.raw, result.sound = l.parse(written)
	for i, f := range l.Fields {
		answer := page.gate(f, result.raw[i])
		switch {
		case answer.Review:
		case !result.sound:
			answer.Review, answer.Reason = true, "the answer had to be repaired"
		case page.cut && (!f.extracted() || answer.Value == nil):
			answer.Review, answer.Reason = true, "only part of the document was read"
		case float64(answer.Confidence) < l.ReviewBelow:
			answer.Review, answer.Reason = true, fmt.Sprintf("confidence is under %g", l.ReviewBelow)
		}
		result.Fields[f.Name], result.Review = answer, result.Review || answer.Review
	}
	return result
}

// gate lets an extracted value out only if the document holds it.
func (p *page) gate(f Field, raw rawValue) Answer {
	a := Answer{Confidence: raw.confidence, Uncertainty: raw.uncertainty}
	switch {
	case len(p.Pieces) == 0:
		return Answer{Review: true, Reason: "the document is empty"}
	case !raw.given:
		a.Review, a.Reason = true, "the model gave no answer"
		return a
	case raw.text == "":
		a.Reason = "the model found none"
		return a
	case !f.extracted():
		a.Value = &raw.text
		return a
	}
	spans := f.Find(p.Document, raw.text)
	if len(spans) == 0 {
		a.Review, a.Reason = true, "no line holds the value that the model wrote"
		return a
	}
	pointed := p.places[raw.from].piece
	span := spans[max(0, slices.IndexFunc(spans, func(s document.Span) bool { return s.From <= pointed && pointed < s.To }))]
	a.Value, a.Line, a.Source = new(p.Spell(span)), new(p.Pieces[span.From].Line), new(p.Lines(span))
	if a.Reason = f.Doubt(*a.Value); f.Kind == document.Number && p.Wider(span) != span {
		a.Reason = fmt.Sprintf("it may be only part of %q", p.Spell(p.Wider(span)))
	}
	a.Review = a.Reason != ""
	return a
}

// PredictFile answers for each row of a file of CSV or JSON Lines or, if plain, for all of it as one document.
func (p *Predictor) PredictFile(ctx context.Context, path string, plain bool, workers int) (predictions []Prediction, err error) {
	rows := []sheet.Row{{Line: 1, Cells: []string{""}}}
	if plain {
		rows[0].Cells[0], err = sheet.ReadText(path)
	} else {
		rows, err = sheet.Read(path, p.Document)
	}
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(rows))
	for i, row := range rows {
		texts[i] = row.Cells[0]
	}
	predictions, err = p.Predict(ctx, texts, workers)
	for i := range predictions {
		predictions[i].FileLine = rows[i].Line
	}
	return predictions, err
}
