package gate

import (
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// stands reports whether a line's word stands for a reply's. A figure or a name must be the
// same, though the line's figure may go on with a unit. Any other word may have another ending.
func stands(said, stored lexis.Word) bool {
	unit, extends := strings.CutPrefix(stored.Key, said.Key)
	switch {
	case said.Is(stored):
		return true
	case said.Figure:
		return extends && said.Amounts != [2]string{} && strings.Trim(unit, "abcdefghijklmnopqrstuvwxyz") == ""
	case said.Exact() || stored.Exact() || said.Capital && stored.Capital:
		return false
	}
	return min(len(said.Key), len(stored.Key)) >= keyWord && (extends || strings.HasPrefix(said.Key, stored.Key))
}

func (l line) holds(said lexis.Word) bool {
	return slices.ContainsFunc(l.words, func(stored lexis.Word) bool { return stands(said, stored) })
}

// claims returns the positions of a reply's words that are not the question's, in runs that no punctuation breaks.
func (h *hearing) claims(reply []lexis.Word) (runs [][]int) {
	asked, last := line{words: h.question}, -1
	for at, word := range reply {
		if asked.holds(word) {
			continue
		}
		if word.Pause || last != at-1 {
			runs = append(runs, nil)
		}
		runs[len(runs)-1], last = append(runs[len(runs)-1], at), at
	}
	if runs == nil && len(reply) <= len(h.question)/3 { // one of the choices that the question offers
		runs = [][]int{nil}
		for at := range reply {
			runs[0] = append(runs[0], at)
		}
	}
	return runs
}

// locate returns a quote from each line that the reply draws on, or nil if it claims what none holds.
//
// Every figure and name must be held. Other words that no line holds are passed over as the
// sentence round a value, unless they end a reply that has no figure or name, or stand in a stored word's place.
func (h *hearing) locate(reply []lexis.Word) (quotes []quote) {
	runs, exact, endsHeld := h.claims(reply), false, false
	overall := make([]int, len(h.lines))
	for at, l := range h.lines {
		for _, word := range slices.Concat(runs...) {
			if l.Shown && l.holds(reply[word]) {
				overall[at]++
			}
		}
	}
	for _, run := range runs {
		found := map[int][]int{}
		at := h.pick(func(at int) int {
			if found[at] = h.place(reply, run, h.lines[at]); found[at] == nil {
				return 0
			}
			return len(found[at])*maxReply + overall[at]
		})
		if at < 0 {
			if slices.ContainsFunc(run, func(word int) bool { return reply[word].Exact() }) {
				return nil
			}
			endsHeld = endsHeld && !slices.ContainsFunc(run, func(word int) bool { return h.telling(reply[word]) })
			continue
		}
		l := h.lines[at]
		if h.contradicts(reply, runs, l) {
			return nil
		}
		endsHeld = true
		exact = exact || slices.ContainsFunc(found[at], func(word int) bool { return word >= l.body && l.words[word].Exact() })
		if known := slices.IndexFunc(quotes, func(q quote) bool { return q.line == at }); known >= 0 {
			quotes[known].value = append(quotes[known].value, found[at]...)
		} else {
			quotes = append(quotes, quote{line: at, value: found[at]})
		}
	}
	if !exact && !endsHeld {
		return nil
	}
	for i := range quotes {
		quotes[i].widen(h.lines[quotes[i].line].words, reply)
	}
	return quotes
}

func (h *hearing) telling(word lexis.Word) bool {
	return word.Exact() || len(word.Key) >= shortWord && !h.common(word)
}

// place returns the positions on a line of a run's words, as close together as they can be, or nil if it does not hold the run.
func (h *hearing) place(reply []lexis.Word, run []int, l line) (best []int) {
	exact := slices.ContainsFunc(run, func(at int) bool { return reply[at].Exact() })
	var held []int
	for _, at := range run {
		if word := reply[at]; l.holds(word) {
			held = append(held, at)
		} else if word.Exact() || !exact && len(word.Key) >= shortWord && (held != nil || at == run[len(run)-1]) {
			return nil
		}
	}
	if held == nil {
		return nil
	}
	// The longest word, or better a figure or name, is the least likely to be there by chance.
	weight := func(at int) int {
		if reply[at].Exact() {
			return maxReply + len(reply[at].Key)
		}
		return len(reply[at].Key)
	}
	pivot := slices.MaxFunc(held, func(a, b int) int { return weight(a) - weight(b) })
	for centre, stored := range l.words {
		if !stands(reply[pivot], stored) {
			continue
		}
		if found := l.around(centre, reply, held, pivot); len(found) > len(best) {
			best = found
		}
	}
	// A common word is a value only if it is all of the reply, or has the line's own words round it.
	if !slices.ContainsFunc(best, func(at int) bool {
		word := l.words[at]
		return h.telling(word) || l.speaker <= at && at < l.body || len(word.Key) >= shortWord && (len(reply) == 1 || anchors(reply, pivot, l.words, at) >= 2)
	}) {
		return nil
	}
	return best
}

// around finds the held words near where the reply's order would have them, if its pivot is at the centre. It
// returns nil if a figure or name is not there, as when a reply joins one person's first name to another's last.
func (l line) around(centre int, reply []lexis.Word, held []int, pivot int) (found []int) {
	for _, at := range held {
		reach, nearest := 2+2*max(at-pivot, pivot-at), -1
		named := reply[at].Exact() || reply[at].Capital && slices.ContainsFunc(l.words[l.body:], func(w lexis.Word) bool { return w.Capital && w.Is(reply[at]) })
		if named {
			reach = 1 + max(at-pivot, pivot-at)
		}
		distance := func(to int) int { return max(to-centre-at+pivot, centre+at-pivot-to) }
		for to := max(0, centre-reach); to <= min(centre+reach, len(l.words)-1); to++ {
			if stands(reply[at], l.words[to]) && (nearest < 0 || distance(to) < distance(nearest)) {
				nearest = to
			}
		}
		if nearest >= 0 {
			found = append(found, nearest)
		} else if named {
			return nil
		}
	}
	return found
}

// contradicts reports whether a word that no shown line holds stands where this line has another, as "red" does in "a red van" for "a green van".
func (h *hearing) contradicts(reply []lexis.Word, runs [][]int, l line) bool {
	besideValue := map[int]bool{}
	for _, run := range runs {
		held := slices.ContainsFunc(run, func(at int) bool { return l.holds(reply[at]) && h.telling(reply[at]) })
		for _, at := range run {
			besideValue[at] = held
		}
	}
	for i, said := range reply {
		unit := i > 0 && reply[i-1].Figure // however short, as in "20 g" for "20 mg"
		if said.Ending || !unit && !h.telling(said) || slices.ContainsFunc(h.lines, func(l line) bool { return l.Shown && l.holds(said) }) {
			continue
		}
		starts, ends := said.Pause, i+1 == len(reply) || reply[i+1].Pause
		for j, stored := range l.words {
			left, right := follows(reply, i, l.words, j, -1), follows(reply, i, l.words, j, 1)
			if (left && (right || ends) || right && starts) && (besideValue[i] && h.telling(said) || ends || stored.Capital && said.Capital) &&
				(unit && ends || h.telling(stored)) && !stored.Ending && !slices.ContainsFunc(reply, stored.Is) && !has(h.question, stored) {
				return true
			}
		}
	}
	return false
}

// widen makes a quote span its value, and go on for as long as the reply has the line's words in their order.
func (q *quote) widen(stored, reply []lexis.Word) {
	agrees := func(at, side int) bool {
		for i, said := range reply {
			if stands(said, stored[at]) && follows(stored, at, reply, i, side) {
				return true
			}
		}
		return false
	}
	q.from, q.to = slices.Min(q.value), slices.Max(q.value)+1
	first := q.from
	for agrees(q.from, -1) {
		q.from--
	}
	for agrees(q.to-1, 1) {
		q.to++
	}
	// A scrap of the reply's sentence, such as the "is" of "is 12", would only be in the way.
	for whole := q.to-q.from >= len(reply); !whole && q.from < first && !stored[q.from].Exact(); {
		q.from++
	}
}
