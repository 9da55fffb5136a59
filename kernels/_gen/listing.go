package main

import (
	"fmt"
	"slices"
	"strings"
)

// A register is virtual until its listing is printed.
type register struct {
	bank        *[]int // the free registers of its kind
	first, last int    // the lines between which it is live
	number      int
}

// A listing is one function's instructions, for an architecture that avo lacks.
type listing struct {
	lines     []func() string
	registers []*register
	labels    map[string]int
	loops     [][2]int // first and last lines
}

func (l *listing) newRegister(bank *[]int) *register {
	r := &register{bank: bank, first: len(l.lines), last: len(l.lines)}
	l.registers = append(l.registers, r)
	return r
}

// emitFunc adds a line that is spelt once registers have their numbers.
func (l *listing) emitFunc(spell func(operands ...any) string, operands ...any) {
	for _, operand := range operands {
		if r, ok := operand.(*register); ok {
			r.last = len(l.lines)
		}
	}
	l.lines = append(l.lines, func() string {
		for i, operand := range operands {
			if r, ok := operand.(*register); ok {
				operands[i] = r.number
			}
		}
		return spell(operands...)
	})
}

func (l *listing) emit(format string, operands ...any) {
	l.emitFunc(func(operands ...any) string { return "\t" + fmt.Sprintf(format, operands...) }, operands...)
}

func (l *listing) label(name string) {
	l.labels[name] = len(l.lines)
	l.emitFunc(func(...any) string { return "\n" + name + ":" })
}

func (l *listing) branch(instruction, label string) {
	if start, backward := l.labels[label]; backward {
		l.loops = append(l.loops, [2]int{start, len(l.lines)})
	}
	l.emit("%s %s", instruction, label)
}

// print gives out registers by linear scan. A value that enters a loop lives to its end.
func (l *listing) print() (string, error) {
	for _, r := range l.registers {
		for _, loop := range l.loops {
			if r.first <= loop[0] && r.last >= loop[0] {
				r.last = max(r.last, loop[1])
			}
		}
	}
	var live []*register
	for _, r := range l.registers {
		live = slices.DeleteFunc(live, func(old *register) bool {
			if old.last < r.first {
				*old.bank = append(*old.bank, old.number)
			}
			return old.last < r.first
		})
		if len(*r.bank) == 0 {
			return "", fmt.Errorf("out of registers at instruction %d", r.first)
		}
		r.number, *r.bank = (*r.bank)[0], (*r.bank)[1:]
		live = append(live, r)
	}
	var text strings.Builder
	for _, line := range l.lines {
		text.WriteString(line() + "\n")
	}
	return text.String(), nil
}
