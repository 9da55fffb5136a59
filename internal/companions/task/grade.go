package task

import "github.com/frugal/frugal/internal/companions/task/document"

// A Grade is how a model's answers compare with the labels.
type Grade struct {
	Examples int `json:"examples"`
	// Accuracy is the mean of the fields' own, over those that are present at all.
	Accuracy float64      `json:"accuracy"`
	Fields   []FieldGrade `json:"fields"`
	Total    Counts       `json:"total"`

	// scores has each example's share of its present fields that were right, or NaN if it has none.
	scores []float64
}

// A FieldGrade is one field's part of a grade.
type FieldGrade struct {
	Name string `json:"name"`
	// Accuracy is Right over Present.
	Accuracy float64 `json:"accuracy"`
	Counts
}

// Counts sort answers. Each is right, rightly absent, or one of three kinds of error.
type Counts struct {
	Present       int `json:"present"`
	Right         int `json:"right"`
	Absent        int `json:"absent"`
	RightlyAbsent int `json:"rightly_absent"`
	// Invented values are nowhere in the document. A wrong choice counts as visible.
	Invented        int `json:"invented"`
	WrongButVisible int `json:"wrong_but_visible"`
	Missed          int `json:"missed"`
}

// Wrong counts the values that were given and are not right.
func (c Counts) Wrong() int { return c.Invented + c.WrongButVisible }

// Abstentions counts the answers that have no value.
func (c Counts) Abstentions() int { return c.Missed + c.RightlyAbsent }

// add counts one answer, and reports whether it was right.
func (c *Counts) add(f Field, e example, label, answer string) bool {
	if label == "" {
		c.Absent++
	} else {
		c.Present++
	}
	switch {
	case answer == "" && label == "":
		c.RightlyAbsent++
		return true
	case answer == "":
		c.Missed++
	case f.Same(label, answer):
		c.Right++
		return true
	case f.extracted() && len(f.Find(document.New(e.Text), answer)) == 0:
		c.Invented++
	default:
		c.WrongButVisible++
	}
	return false
}

// merit is the accuracy with each value given for an absent field as one more error. Checkpoints are chosen by it.
func (g Grade) merit() float64 {
	var merit mean
	for _, f := range g.Fields {
		if counted := f.Present + f.Absent - f.RightlyAbsent; counted > 0 {
			merit.add(float64(f.Right) / float64(counted))
		}
	}
	return merit.value()
}

// gated and ungated give a field's answer, which is empty for none.
func (t Task) gated(p Prediction, field int) string {
	if value := p.Fields[t.Fields[field].Name].Value; value != nil {
		return *value
	}
	return ""
}

func ungated(p Prediction, field int) string { return p.raw[field].text }

func (t Task) grade(examples []example, predictions []Prediction, answer func(Prediction, int) string) Grade {
	g := Grade{Examples: len(examples), Fields: make([]FieldGrade, len(t.Fields))}
	for j, e := range examples {
		var score mean
		for i, f := range t.Fields {
			given := answer(predictions[j], i)
			g.Total.add(f, e, e.Values[i], given)
			if right := g.Fields[i].add(f, e, e.Values[i], given); e.Values[i] != "" {
				score.count(right)
			}
		}
		g.scores = append(g.scores, score.sum/float64(score.size))
	}
	var accuracy mean
	for i, f := range t.Fields {
		field := &g.Fields[i]
		if field.Name = f.Name; field.Present > 0 {
			field.Accuracy = float64(field.Right) / float64(field.Present)
			accuracy.add(field.Accuracy)
		}
	}
	g.Accuracy = accuracy.value()
	return g
}
