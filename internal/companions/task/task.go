package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/internal/text/settings"
	"github.com/frugal/frugal/internal/text/sheet"
	"github.com/frugal/frugal/model"
)

// A Task is a task file.
type Task struct {
	// Document is the column that holds the text.
	Document string  `json:"document"`
	Fields   []Field `json:"fields"`
	// Group, if set, is a field. Test examples whose value of it occurs in training are reported apart.
	Group string `json:"group"`
	Seed  uint64 `json:"seed"`
	// MaxTokens is the most that are read of one document.
	MaxTokens int `json:"max_tokens"`
	// ReviewBelow is the confidence under which a value is flagged.
	ReviewBelow float64 `json:"review_below"`

	Split    Split    `json:"split"`
	Model    Size     `json:"model"`
	Training Training `json:"training"`
}

// A Field is one thing to find out about a document.
type Field struct {
	Name string `json:"name"`
	document.Type
	// Choices lists a choice's options. If the task file does not, the examples do.
	Choices []string `json:"choices,omitempty"`
}

func (f Field) extracted() bool { return f.Kind != document.Choice }

// choice returns the index of the option that a value names, or -1.
func (f Field) choice(value string) int {
	return slices.IndexFunc(f.Choices, func(option string) bool { return strings.EqualFold(optionName(option), optionName(value)) })
}

// optionName keeps signs and hyphens, which tell "A-" from "A".
func optionName(option string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(option, "_", " ")), " ")
}

// Split gives the shares of the examples that are held out.
type Split struct {
	Validation float64 `json:"validation"`
	Test       float64 `json:"test"`
}

// Size is that of the network. The tokenizer may find use for less than the whole vocabulary.
type Size struct {
	Width       int `json:"width"`
	Layers      int `json:"layers"`
	Experts     int `json:"experts"`
	ExpertWidth int `json:"expert_width"`
	Vocabulary  int `json:"vocabulary"`
}

func (s Size) shape(vocabulary int) model.Shape {
	return model.Shape{Width: s.Width, Layers: s.Layers, Experts: s.Experts, ExpertWidth: s.ExpertWidth, Vocabulary: vocabulary, Features: featureCount}
}

// Training says how long and how hard to train.
type Training struct {
	// Epochs is how often an example is drawn, on average.
	Epochs int     `json:"epochs"`
	Batch  int     `json:"batch"`
	Rate   float64 `json:"rate"`
	// Noise is the share of a document's words that are hidden each time, so that it is not learned by heart.
	Noise float64 `json:"noise"`
}

const (
	shards     = 2
	mostFields = 64
)

// Read returns the task in a file.
func Read(path string) (Task, error) {
	t := Task{
		Document: "text", MaxTokens: 512, ReviewBelow: 0.9,
		Split:    Split{Validation: 0.1, Test: 0.2},
		Model:    Size{Width: 96, Layers: 3, Experts: 4, ExpertWidth: 128, Vocabulary: 2048},
		Training: Training{Epochs: 150, Batch: 16, Rate: 3e-3, Noise: 0.3},
	}
	return t, settings.Read(path, &t)
}

// Validate reports the first setting that no task can have.
func (t Task) Validate() error {
	err := cmp.Or(
		settings.At("model", t.Model.shape(t.Model.Vocabulary).Validate()),
		settings.Require(sheet.Name(t.Document) != "", "document", "must name the column that holds the text"),
		settings.Require(len(t.Fields) >= 1 && len(t.Fields) <= mostFields, "fields", fmt.Sprintf("a task needs 1 to %d, each under [[fields]]", mostFields)),
		settings.Require(t.Model.Vocabulary >= t.leastVocabulary(), "model.vocabulary", fmt.Sprintf("must be at least %d, for the bytes, fields and options", t.leastVocabulary())),
		settings.Require(t.Group == "" || t.field(t.Group) >= 0, "group", "must name one of the fields"),
		settings.Require(t.MaxTokens >= 64 && t.MaxTokens <= 4096, "max_tokens", "must be from 64 to 4096"),
		settings.Require(t.ReviewBelow >= 0 && t.ReviewBelow <= 1, "review_below", "must be from 0 to 1"),
		settings.Require(t.Split.Validation > 0 && t.Split.Test > 0 && t.Split.Validation+t.Split.Test < 1, "split", "validation and test must each be above 0, and together under 1"),
		settings.Require(t.Training.Epochs >= 1 && t.Training.Epochs <= 100_000, "training.epochs", "must be from 1 to 100000"),
		settings.Require(t.Training.Batch >= shards && t.Training.Batch <= 4096 && t.Training.Batch%shards == 0, "training.batch", "must be even, from 2 to 4096"),
		settings.Require(t.Training.Rate > 0 && t.Training.Rate <= 1, "training.rate", "must be above 0 and at most 1"),
		settings.Require(t.Training.Noise >= 0 && t.Training.Noise < 1, "training.noise", "must be at least 0 and under 1"))
	for i, f := range t.Fields {
		key := fmt.Sprintf("fields[%d].", i)
		kinds := []document.Kind{document.Text, document.Number, document.Date, document.Identifier, document.Choice}
		err = cmp.Or(err,
			settings.Require(sheet.Name(f.Name) != "", key+"name", "must name the field's column"),
			settings.Require(t.field(f.Name) == i && sheet.Name(f.Name) != sheet.Name(t.Document), key+"name", "is already that of the document or another field"),
			settings.Require(slices.Contains(kinds, f.Kind), key+"type", "must be text, number, date, identifier or choice"),
			settings.Require(f.Order == "" || f.Kind == document.Date && slices.Contains(document.Orders, f.Order), key+"order", `is for a date, and must be "dmy", "mdy" or "ymd"`),
			settings.Require(f.Decimal == "" || f.Kind == document.Number && (f.Decimal == "." || f.Decimal == ","), key+"decimal", `is for a number, and must be "." or ","`),
			settings.Require(f.Choices == nil || !f.extracted(), key+"choices", `needs type = "choice"`))
		for j, option := range f.Choices {
			err = cmp.Or(err, settings.Require(strings.TrimSpace(option) != "" && f.choice(option) == j, key+"choices", fmt.Sprintf("%q is empty, or there twice", option)))
		}
	}
	return err
}

// field returns the index of a field, or -1.
func (t Task) field(name string) int {
	return slices.IndexFunc(t.Fields, func(f Field) bool { return sheet.Name(f.Name) == sheet.Name(name) })
}
