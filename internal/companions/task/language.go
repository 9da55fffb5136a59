package task

import (
	"fmt"
	"strings"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/model/bpe"
)

// The special tokens. A mark for each field follows them, and then each choice's options.
const (
	documentMark int32 = 256 + iota
	answerMark
	endMark
	noneMark
	firstFieldMark
)

// A Reading is all that preparation learns about how to read a task's documents.
type Reading struct {
	Merges [][2]int32 `json:"merges"`
	// Queries has one for each field.
	Queries []document.Query `json:"queries"`
}

// A language turns a task's documents and values into tokens.
type language struct {
	Task
	Reading
	tokenizer *bpe.Tokenizer
	// firstOption has the token of each field's first option, and then the first merged token.
	firstOption []int32
}

func (t Task) specials() (names []string, firstOption []int32) {
	names = []string{"<document>", "<answer>", "<end>", "<none>"}
	for i := range t.Fields {
		names = append(names, fmt.Sprintf("<field %d>", i))
	}
	for i, f := range t.Fields {
		firstOption = append(firstOption, documentMark+int32(len(names)))
		for j := range f.Choices {
			names = append(names, fmt.Sprintf("<field %d option %d>", i, j))
		}
	}
	return names, append(firstOption, documentMark+int32(len(names)))
}

func newLanguage(t Task, r Reading) (*language, error) {
	specials, firstOption := t.specials()
	tokenizer, err := bpe.New(specials, r.Merges)
	if err == nil && len(r.Queries) != len(t.Fields) {
		err = fmt.Errorf("there are %d queries for %d fields", len(r.Queries), len(t.Fields))
	}
	return &language{t, r, tokenizer, firstOption}, err
}

// learnReading trains the tokenizer and the queries on the training split.
func (t Task) learnReading(training []example) (r Reading, err error) {
	learners, texts := make([]document.QueryLearner, len(t.Fields)), make([]string, len(training))
	for i, d := range documentsOf(training) {
		var text strings.Builder
		for _, p := range d.Pieces {
			text.WriteString(" " + p.Text)
		}
		texts[i] = text.String()
		for j, f := range t.Fields {
			if f.extracted() {
				learners[j].Add(d, f.Find(d, training[i].Values[j]))
			}
		}
	}
	for _, learner := range learners {
		r.Queries = append(r.Queries, learner.Query())
	}
	specials, _ := t.specials()
	tokenizer, err := bpe.Train(texts, specials, t.Model.Vocabulary)
	if err != nil {
		return r, fmt.Errorf("model.vocabulary: %w", err)
	}
	r.Merges = tokenizer.Merges()
	return r, nil
}

// encode gives a piece the same tokens wherever it stands, whatever its case and the spacing round it.
func (l *language) encode(p document.Piece) []int32 { return l.tokenizer.Encode(" " + p.Text) }

func (l *language) decode(tokens []int32) string {
	return document.Join(strings.Fields(strings.ToValidUTF8(l.tokenizer.Decode(tokens), "\ufffd")))
}

func (l *language) isText(token int32) bool {
	return token < documentMark || token >= l.firstOption[len(l.Fields)]
}

// fieldOf returns the field whose mark a token is.
func (l *language) fieldOf(token int32) (field int, isMark bool) {
	field = int(token - firstFieldMark)
	return field, field >= 0 && field < len(l.Fields)
}

func (t Task) leastVocabulary() int {
	_, firstOption := t.specials()
	return int(firstOption[len(t.Fields)])
}
