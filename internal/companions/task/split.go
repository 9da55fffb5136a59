package task

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/random"
)

// splits are the examples that training may see.
type splits struct {
	Training   []example `json:"training"`
	Validation []example `json:"validation"`
}

// split deals the examples by a hash of their text, so the file's order plays no part.
func (t Task) split(examples []example) (kept splits, test []example, err error) {
	keys := make(map[string]uint64, len(examples))
	for _, e := range examples {
		keys[e.Text] = random.Key(t.Seed, e.essence())
	}
	slices.SortStableFunc(examples, func(a, b example) int { return cmp.Compare(keys[a.Text], keys[b.Text]) })
	share := func(share float64) int { return int(math.Round(share * float64(len(examples)))) }
	tested, validated := share(t.Split.Test), share(t.Split.Validation)
	if min(tested, validated, len(examples)-tested-validated) < 1 {
		return kept, nil, fmt.Errorf("%d different examples are too few to give one each to training, validation and test", len(examples))
	}
	kept = splits{Training: examples[tested+validated:], Validation: examples[tested : tested+validated]}
	for i, f := range t.Fields {
		if !slices.ContainsFunc(kept.Training, func(e example) bool { return e.Values[i] != "" }) {
			return kept, nil, fmt.Errorf("no training example has a value for %s", f.Name)
		}
	}
	return kept, examples[:tested], nil
}

// sketch lists the lowest fingerprints of a split's texts. Splits that share many texts all
// but surely share one of these, whatever their labels, settings and other rows.
func sketch(examples []example) string {
	const size = 16
	fingerprints := make([]string, len(examples))
	for i, e := range examples {
		fingerprints[i] = fmt.Sprintf("%.8x", sha256.Sum256([]byte(e.essence())))
	}
	slices.Sort(fingerprints)
	return strings.Join(fingerprints[:min(size, len(fingerprints))], " ")
}
