package gate

import (
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/frugal/frugal/internal/companions/memory/lexis"
)

// ratioDigits is how many significant digits a ratio keeps after its point.
const ratioDigits = 6

// link is what joins two amounts: an operator, perhaps after the first one's unit.
var (
	link      = regexp.MustCompile(`^\s*(?:\pL+\s+)?([-+−–/÷*×x])\s*$`)
	more      = regexp.MustCompile(`[+÷×][\s(]*\p{Sc}?\d|[\s)][-−/*x][\s(]+\p{Sc}?\d`)
	operators = strings.NewReplacer("−", "-", "–", "-", "÷", "/", "×", "*", "x", "*")
)

// An operand is an amount of the reply, with the operator before it.
type operand struct {
	operator string
	lexis.Word
}

// calculation returns the first run of amounts with operators between them. A range or a fraction that a line has as it is written is none.
func (h *hearing) calculation(reply string, words []lexis.Word) (sum []operand, ok bool) {
	for _, word := range words {
		if word.Amounts == [2]string{} {
			continue
		}
		var found []string
		if sum != nil {
			found = link.FindStringSubmatch(reply[sum[len(sum)-1].To:word.From])
		}
		if found == nil && len(sum) > 1 {
			break
		}
		if found == nil {
			sum = []operand{{"", word}}
		} else {
			sum = append(sum, operand{operators.Replace(found[1]), word})
		}
	}
	if len(sum) < 2 {
		return nil, false
	}
	written := reply[sum[0].From:sum[len(sum)-1].To]
	return sum, !slices.ContainsFunc(h.lines, func(l line) bool { return l.Shown && strings.Contains(l.Text, written) })
}

// calculate finds each amount in a place of its own, and works the result out exactly. Whatever result the player gave is not read.
func (h *hearing) calculate(reply string, sum []operand) Verdict {
	// A part of a longer calculation would pass for all of it.
	before, _, _ := strings.Cut(reply[sum[len(sum)-1].To:], "=")
	whole := !more.MatchString(before) && !more.MatchString(reply[strings.LastIndex(reply[:sum[0].From], "=")+1:sum[0].To])
	if !whole || slices.ContainsFunc(sum, func(o operand) bool { return o.operator == "*" || o.operator == "/" && len(sum) > 2 }) {
		return Verdict{Reason: "the calculation is not a sum, a difference, or a ratio of two amounts"}
	}
	var (
		quotes []quote
		stored []lexis.Word
	)
	for _, o := range sum {
		free := func(at int) int {
			for i, word := range h.lines[at].words {
				if i >= h.lines[at].body && o.Is(word) && !slices.ContainsFunc(quotes, func(q quote) bool { return q.line == at && q.from == i }) {
					return i
				}
			}
			return -1
		}
		at := h.pick(func(at int) int { return min(free(at)+1, 1) })
		if at < 0 {
			return Verdict{Reason: "no line that the player was shown holds one of its amounts"}
		}
		i := free(at)
		quotes, stored = append(quotes, quote{at, i, i + 1, []int{i}}), append(stored, h.lines[at].words[i])
	}
	parts, reason := plainAmounts(stored)
	if reason != "" {
		return Verdict{Reason: reason}
	}
	verdict := h.vouch(quotes)
	if verdict.Reason != "" {
		return verdict
	}
	total, digits, shown := new(big.Rat), 0, ""
	for i, part := range parts {
		amount, _ := new(big.Rat).SetString(part) // it is a plain decimal
		_, fraction, _ := strings.Cut(part, ".")
		digits = max(digits, len(fraction))
		switch sum[i].operator {
		case "-":
			total.Sub(total, amount)
		case "/":
			if amount.Sign() == 0 {
				return Verdict{Reason: "the calculation divides by zero"}
			}
			total.Quo(total, amount)
			digits = ratioDigits + max(0, len(total.Denom().String())-len(total.Num().String()))
		default:
			total.Add(total, amount)
		}
		shown += " " + sum[i].operator + " " + part
	}
	result := total.FloatString(digits)
	if digits > 0 {
		result = strings.TrimSuffix(strings.TrimRight(result, "0"), ".")
	}
	verdict.Answer, verdict.Parts = result+" ("+strings.TrimSpace(shown)+")", parts
	return verdict
}

// plainAmounts reads the amounts with the one decimal mark that fits them all. If both do, as
// with 1,200 and 300, it takes groups of three digits for thousands.
func plainAmounts(stored []lexis.Word) (parts []string, reason string) {
	unit := ""
	for _, word := range stored {
		if unit != "" && word.Unit != "" && word.Unit != unit {
			return nil, "the amounts are in different units"
		} else if word.Unit != "" {
			unit = word.Unit
		}
	}
	fractions := func(amounts []string) int { return strings.Count(strings.Join(amounts, " "), ".") }
	for mark := range 2 {
		var amounts []string
		for _, word := range stored {
			amounts = append(amounts, word.Amounts[mark])
		}
		if !slices.Contains(amounts, "") && (parts == nil || fractions(amounts) < fractions(parts)) {
			parts = amounts
		}
	}
	if parts == nil {
		return nil, "the amounts have different decimal marks"
	}
	return parts, ""
}
