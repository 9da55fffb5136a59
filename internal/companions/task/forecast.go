package task

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/frugal/frugal/internal/companions/task/baseline"
	"github.com/frugal/frugal/internal/companions/task/document"
)

const (
	// A model is expected to reach these shares of locatability, and of the reference classifier.
	extractionAnchor = 0.80
	choiceAnchor     = 0.95
	// competenceMargin is twice the usual difference between seeds. A target is at least this far above the floor.
	competenceMargin = 0.10
)

// A Forecast is what can be had on some held-out examples without training a model.
type Forecast struct {
	Fields []FieldForecast `json:"fields"`
	// Target is the mean of the fields' own.
	Target float64 `json:"target"`
}

// A FieldForecast has shares of the examples in which a field is present.
type FieldForecast struct {
	Name    string `json:"name"`
	Present int    `json:"present"`
	// Floor answers with the most common training value, and Shortcut with that of the nearest training example.
	Floor    float64 `json:"floor"`
	Shortcut float64 `json:"shortcut"`
	// Locatability counts extracted values that the document holds, and Retrieved those that the lines read do.
	Locatability *float64 `json:"locatability,omitempty"`
	Retrieved    *float64 `json:"retrieved,omitempty"`
	// Reference is a TF-IDF linear classifier's accuracy on a choice.
	Reference *float64 `json:"reference,omitempty"`
	Target    float64  `json:"target"`
}

// forecast learns the baselines from one split, and measures them on another.
func (l *language) forecast(training, heldOut []example) (result Forecast) {
	index := baseline.NewIndex(documentsOf(training))
	pages, nearest := make([]*page, len(heldOut)), make([]example, len(heldOut))
	for j, d := range documentsOf(heldOut) {
		pages[j], nearest[j] = l.layOut(d), training[index.Nearest(d)]
	}
	var targets mean
	for i, f := range l.Fields {
		field := FieldForecast{Name: f.Name}
		share := func(right func(j int, value string) bool) float64 {
			var m mean
			for j, e := range heldOut {
				if e.Values[i] != "" {
					m.count(right(j, e.Values[i]))
				}
			}
			field.Present = m.size
			return m.value()
		}
		common := mostCommon(f, training, i)
		field.Floor = share(func(_ int, value string) bool { return f.Same(value, common) })
		field.Shortcut = share(func(j int, value string) bool { return f.Same(value, nearest[j].Values[i]) })
		if f.extracted() {
			field.Locatability = new(share(func(j int, value string) bool { return len(f.Find(pages[j].Document, value)) > 0 }))
			field.Retrieved = new(share(func(j int, value string) bool { return len(l.targetOf(pages[j], f, value).starts) > 0 }))
			field.Target = extractionAnchor * *field.Locatability
		} else {
			classify := fitReference(index, f, training, i)
			field.Reference = new(share(func(j int, value string) bool { return classify(pages[j].Document) == f.choice(value) }))
			field.Target = choiceAnchor * *field.Reference
		}
		if field.Present > 0 {
			// The gate lets out nothing that is not locatable, but a model below the floor is of no use.
			field.Target = max(field.Target, field.Floor, min(field.Floor+competenceMargin, *cmp.Or(field.Locatability, new(1.0))))
			targets.add(field.Target)
		}
		result.Fields = append(result.Fields, field)
	}
	result.Target = targets.value()
	return result
}

func (f Forecast) warnings() (warnings []string) {
	const fewest = 10
	for _, field := range f.Fields {
		switch {
		case field.Present < fewest:
			warnings = append(warnings, fmt.Sprintf("%s has only %d values for validation, so its figures say little", field.Name, field.Present))
		case field.Locatability == nil:
		case *field.Locatability < 0.5:
			warnings = append(warnings, fmt.Sprintf("most values of %s are not in their documents, and cannot pass the gate; should it be a choice?", field.Name))
		case *field.Locatability < field.Floor:
			warnings = append(warnings, fmt.Sprintf("%s has one value more often than its documents hold any, so no model can reach its target; should it be a choice?", field.Name))
		}
	}
	return warnings
}

// fitReference returns a classifier that gives the index of an option, or -1 for none.
func fitReference(index *baseline.Index, f Field, training []example, field int) func(*document.Document) int {
	classes := make([]int, len(training))
	for j, e := range training {
		classes[j] = 1 + slices.Index(f.Choices, e.Values[field])
	}
	classifier := index.Fit(classes)
	return func(d *document.Document) int { return classifier.Classify(d) - 1 }
}

func mostCommon(f Field, examples []example, field int) string {
	byKey := map[string][]string{}
	for _, e := range examples {
		if key, err := f.Key(e.Values[field]); err == nil {
			byKey[key] = append(byKey[key], e.Values[field])
		}
	}
	common, most := "", 0
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		if values := byKey[key]; len(values) > most {
			common, most = values[0], len(values)
		}
	}
	return common
}

// A mean of nothing is 0.
type mean struct {
	sum  float64
	size int
}

func (m *mean) add(value float64) { m.sum, m.size = m.sum+value, m.size+1 }

func (m *mean) count(holds bool) {
	if m.size++; holds {
		m.sum++
	}
}

func (m mean) value() float64 { return m.sum / float64(max(m.size, 1)) }
