package cascade

import "github.com/frugal/frugal/boards"

// A Finding is what a check says of an answer.
type Finding string

// The findings.
const (
	Pass    Finding = "pass"
	Fail    Finding = "fail"
	Unknown Finding = "unknown"
)

// swaps returns every matching that exchanges the papers of two reviewers.
func swaps(m boards.Matching) (others []boards.Matching) {
	for a := range boards.Size {
		for b := range a {
			other := m
			other[a], other[b] = m[b], m[a]
			others = append(others, other)
		}
	}
	return others
}

// verify executes a check on an answer, and then on each mutation of it. A check
// that also passes one of those is no evidence for this answer.
func verify(passes func(boards.Matching) bool, answer boards.Matching) Finding {
	if !passes(answer) {
		return Fail
	}
	for _, mutated := range swaps(answer) {
		if passes(mutated) {
			return Unknown
		}
	}
	return Pass
}

// A swapCheck passes a legal matching that no swap improves by more than a
// tolerance, on the table that the answering seat believes in.
type swapCheck struct {
	believed  boards.Table
	tolerance float64
	additions int64
}

func (c *swapCheck) passes(m boards.Matching) bool {
	if !m.Valid() {
		return false
	}
	enough := float64(c.sum(m)) * (1 + c.tolerance)
	for _, other := range swaps(m) {
		if float64(c.sum(other)) > enough {
			return false
		}
	}
	return true
}

func (c *swapCheck) sum(m boards.Matching) int {
	c.additions += boards.Size
	return c.believed.Sum(m)
}
