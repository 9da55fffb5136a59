package baseline

import (
	"maps"
	"math"
	"slices"

	"github.com/frugal/frugal/internal/companions/task/document"
	"github.com/frugal/frugal/internal/random"
)

// An entry is one weight of a sparse vector.
type entry struct {
	at    int
	value float64
}

// An Index holds the TF-IDF vectors of some documents, over words and pairs of words.
type Index struct {
	terms   map[string]int
	rarity  []float64
	vectors [][]entry
	holders [][]entry // for each term, the documents that hold it
}

func countTerms(d *document.Document) map[string]int {
	counts, last := map[string]int{}, ""
	for _, p := range d.Pieces {
		if p.Class == document.Mark && len(p.Text) == 1 {
			continue
		}
		if counts[p.Text]++; last != "" {
			counts[last+" "+p.Text]++
		}
		last = p.Text
	}
	return counts
}

// NewIndex indexes the training documents.
func NewIndex(documents []*document.Document) *Index {
	holding := map[string]int{}
	for _, d := range documents {
		for term := range countTerms(d) {
			holding[term]++
		}
	}
	x := &Index{terms: map[string]int{}, holders: make([][]entry, len(holding))}
	for i, term := range slices.Sorted(maps.Keys(holding)) {
		x.terms[term] = i
		x.rarity = append(x.rarity, 1+math.Log(float64(1+len(documents))/float64(1+holding[term])))
	}
	for i, d := range documents {
		x.vectors = append(x.vectors, x.vector(d))
		for _, e := range x.vectors[i] {
			x.holders[e.at] = append(x.holders[e.at], entry{i, e.value})
		}
	}
	return x
}

// vector has length 1, unless the document shares no term with the index.
func (x *Index) vector(d *document.Document) (v []entry) {
	counts, squares := countTerms(d), 0.0
	for _, term := range slices.Sorted(maps.Keys(counts)) {
		if at, known := x.terms[term]; known {
			value := (1 + math.Log(float64(counts[term]))) * x.rarity[at]
			v, squares = append(v, entry{at, value}), squares+value*value
		}
	}
	for i := range v {
		v[i].value /= math.Sqrt(squares)
	}
	return v
}

// Nearest returns the indexed document that is most like d.
func (x *Index) Nearest(d *document.Document) int {
	cosines := make([]float64, len(x.vectors))
	for _, e := range x.vector(d) {
		for _, holder := range x.holders[e.at] {
			cosines[holder.at] += e.value * holder.value
		}
	}
	return slices.Index(cosines, slices.Max(cosines))
}

// A Classifier is a linear support vector machine for each class against the rest.
type Classifier struct {
	index   *Index
	weights [][]float64 // for each class, one for each term and then the bias
}

// Fit learns the classes of the indexed documents, which count from 0.
func (x *Index) Fit(classes []int) *Classifier {
	c := &Classifier{index: x}
	order := random.Stream(0, "classifier").Perm(len(classes))
	for class := range slices.Max(classes) + 1 {
		c.weights = append(c.weights, x.separate(order, func(i int) bool { return classes[i] == class }))
	}
	return c
}

// separate minimises |w|²/2 + Σ max(0, 1 − y·w·x)² by coordinate descent on its dual.
func (x *Index) separate(order []int, belongs func(int) bool) []float64 {
	const (
		passes    = 15
		ridge     = 0.5
		curvature = 2 + ridge // a vector's squared length, with its bias
	)
	weights, duals := make([]float64, len(x.rarity)+1), make([]float64, len(x.vectors))
	for range passes {
		for _, i := range order {
			sign := -1.0
			if belongs(i) {
				sign = 1
			}
			change := max(-duals[i], (1-sign*margin(weights, x.vectors[i])-ridge*duals[i])/curvature)
			if change == 0 {
				continue
			}
			duals[i] += change
			weights[len(x.rarity)] += sign * change
			for _, e := range x.vectors[i] {
				weights[e.at] += sign * change * e.value
			}
		}
	}
	return weights
}

func margin(weights []float64, v []entry) float64 {
	sum := weights[len(weights)-1]
	for _, e := range v {
		sum += weights[e.at] * e.value
	}
	return sum
}

// Classify returns the class with the widest margin.
func (c *Classifier) Classify(d *document.Document) int {
	v, margins := c.index.vector(d), make([]float64, len(c.weights))
	for class, weights := range c.weights {
		margins[class] = margin(weights, v)
	}
	return slices.Index(margins, slices.Max(margins))
}
