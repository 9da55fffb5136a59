package main

import (
	"fmt"
	"strings"
)

// A slot is a named place among a function's arguments and results.
type slot struct {
	name   string
	offset int
}

// A signature is a Go function's type, laid out as the assembler's ABI does.
type signature struct {
	name, params, result string
	slots                map[string]slot // a slice x has x and x_len
	size                 int
}

func newSignature(name, params, result string) signature {
	s := signature{name: name, params: params, result: result, slots: map[string]slot{}}
	var names []string
	for field := range strings.SplitSeq(params, ", ") {
		name, kind, typed := strings.Cut(field, " ")
		if names = append(names, name); typed {
			for _, name := range names {
				s.place(name, kind)
			}
			names = nil
		}
	}
	if result != "" {
		s.size = roundUp(s.size, 8)
		s.place("ret", result)
	}
	return s
}

func (s *signature) place(name, kind string) {
	size := 8
	if strings.HasSuffix(kind, "32") && !strings.HasPrefix(kind, "[]") {
		size = 4
	}
	offset := roundUp(s.size, size)
	s.slots[name] = slot{name, offset}
	if strings.HasPrefix(kind, "[]") {
		s.slots[name], s.slots[name+"_len"] = slot{name + "_base", offset}, slot{name + "_len", offset + 8}
		size = 24
	}
	s.size = offset + size
}

func (s signature) slot(name string) slot {
	p, found := s.slots[name]
	if !found {
		panic(fmt.Sprintf("%s has no argument %s", s.name, name))
	}
	return p
}

func (s signature) String() string {
	return fmt.Sprintf("func %s(%s) %s", s.name, s.params, s.result)
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }
