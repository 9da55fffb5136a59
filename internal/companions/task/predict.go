package task

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/internal/companions/task/picture"
	"github.com/frugal/frugal/model"
)

// A Prediction is the answer for one document.
type Prediction struct {
	// File is the image, or else the file that holds the document. ID is the document's cell in the task's column of ids.
	File string  `json:"file,omitempty"`
	ID   *string `json:"id,omitempty"`
	// FileLine is where the document starts in its file, counted from 1. An image in a folder has 0.
	FileLine int               `json:"file_line"`
	Fields   map[string]Answer `json:"fields"`
	// Review is set if any field's is.
	Review bool `json:"review"`
	// Cut is set if the document was over the budget, so that only some lines were read.
	Cut bool `json:"cut"`
	// Unfamiliar is set if the document is less like the training split than nearly all of the validation split.
	Unfamiliar bool `json:"unfamiliar"`

	raw   []rawValue
	sound bool
	work  model.Work
	// unread is why an image could not be read. Every field is then an abstention.
	unread error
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
	// Doubt is the share of the validation split's answers that gave less cause for review.
	Doubt  float32 `json:"doubt"`
	Review bool    `json:"review"`
	// Reason says why there is no value, or why it should be reviewed.
	Reason string `json:"reason,omitempty"`
	// Items has a list's values, in place of Value. The fields of one column of line items have equally many.
	Items []Answer `json:"items,omitzero"`

	// doubt is on the calibration's own scale.
	doubt float32
}

// A Predictor is a trained model with its task. It is safe for concurrent use.
type Predictor struct {
	*language
	model            *model.Model
	limit, mostItems int
	// calibration is nil in training, and for a model of release 0.1.
	calibration *calibration
	review      Review
}

func (l *language) newPredictor(weights model.Weights, t trained) (*Predictor, error) {
	if weights.Shape != l.shape() {
		return nil, errors.New("the weights are not those of this task")
	}
	m, err := model.New(model.Parts{Specials: l.tokenizer.Specials(), Merges: l.Merges, Weights: weights})
	return &Predictor{l, m, t.Limit, t.Items, t.Calibration, l.Review}, err
}

// Predict answers for each text, or each path of an image, in order, on the given number of workers.
func (p *Predictor) Predict(ctx context.Context, texts []string, workers int) ([]Prediction, error) {
	examples := make([]example, len(texts))
	for i, text := range texts {
		examples[i].Text = text
	}
	return p.predictAll(ctx, examples, workers)
}

func (p *Predictor) predictAll(ctx context.Context, examples []example, workers int) ([]Prediction, error) {
	const batchSize = 32
	batches := slices.Collect(slices.Chunk(examples, batchSize))
	predictions := make([]Prediction, 0, len(examples))
	err := actors.Map(ctx, actors.Job{Count: len(batches), Workers: workers},
		func(_ context.Context, i int) ([]Prediction, error) { return p.predict(batches[i]), nil },
		func(_ int, batch []Prediction) error {
			predictions = append(predictions, batch...)
			return nil
		})
	return predictions, err
}

func (p *Predictor) predict(examples []example) []Prediction {
	var (
		predictions = make([]Prediction, len(examples))
		prompts     []prompt
		places      []int // of the prompts, among the examples
	)
	for i, e := range examples {
		var err error
		if p.Image != nil && e.Pixels == nil {
			e.Pixels, err = picture.Read(e.Text, p.Image.Side)
		}
		if err != nil {
			predictions[i] = p.abstain(err)
			continue
		}
		prompts, places = append(prompts, prompt{language: p.language, page: p.pageOf(e)}), append(places, i)
	}
	for i, prediction := range p.read(prompts) {
		p.completeLists(&prediction, prompts[i])
		p.judge(&prediction, prompts[i].page)
		predictions[places[i]] = prediction
	}
	return predictions
}

// abstain answers for an image that could not be read, as the gate does for an empty document.
func (t Task) abstain(unread error) Prediction {
	result := Prediction{Fields: map[string]Answer{}, Review: true, unread: unread}
	for _, f := range t.Fields {
		answer := Answer{Doubt: 1, Review: true, Reason: unread.Error()}
		if f.many() {
			answer.Items = []Answer{}
		}
		result.Fields[f.Name] = answer
	}
	return result
}

// read has the model answer each prompt once.
func (p *Predictor) read(prompts []prompt) []Prediction {
	writers := make([]model.Writer, len(prompts))
	for i, prompt := range prompts {
		writers[i] = &draft{prompt: prompt, limit: p.limit}
	}
	p.model.Write(writers...)

	predictions := make([]Prediction, len(prompts))
	for i, writer := range writers {
		d := writer.(*draft)
		read, written := len(d.page.places), len(d.written)
		predictions[i] = p.conclude(d.page, d.written)
		predictions[i].work = model.Work{Read: read, Written: written, MultiplyAdds: p.multiplyAdds(read, written)}
	}
	return predictions
}

// conclude parses what was written about a page, and passes each value through the gate.
func (l *language) conclude(page *page, written []choice) Prediction {
	result := Prediction{Fields: map[string]Answer{}, Cut: page.cut}
	result.raw, result.sound = l.parse(written)
	for i, f := range l.Fields {
		answer := l.gate(page, f, result.raw[i])
		switch {
		case answer.Review:
		case !result.sound:
			answer.Review, answer.Reason = true, "the answer had to be repaired"
		case page.cut && (!f.extracted() || answer.Value == nil):
			answer.Review, answer.Reason = true, "only part of the document was read"
		}
		result.Fields[f.Name], result.Review = answer, result.Review || answer.Review
	}
	return result
}

// gate lets an extracted value out only if the document holds it.
func (l *language) gate(p *page, f Field, raw rawValue) Answer {
	a := Answer{Confidence: raw.confidence, Uncertainty: raw.uncertainty}
	switch {
	case l.Image == nil && len(p.Pieces) == 0:
		return Answer{Review: true, Reason: "the document is empty"}
	case !raw.given:
		a.Review, a.Reason = true, "the model gave no answer"
		return a
	case raw.text == "":
		a.Reason = "the model found none"
		return a
	case !f.extracted() || l.writes():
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
