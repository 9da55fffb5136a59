package trip

import (
	"iter"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxWeight bounds a preference's weight, which is at least 1.
const MaxWeight = 10

// A Set holds small numbers: a feature's values, or the positions of sites.
type Set uint64

// SetOf returns the set of some members.
func SetOf(members ...int) (s Set) {
	for _, member := range members {
		s |= 1 << member
	}
	return s
}

// Has reports whether a number is in the set.
func (s Set) Has(member int) bool { return s>>member&1 == 1 }

// All yields the members, lowest first.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; rest != 0 && yield(bits.TrailingZeros64(uint64(rest))); {
			rest &= rest - 1
		}
	}
}

// A Preference is one of the user's, without its weight. The fields that its kind does not use are zero.
type Preference struct {
	Kind Kind `json:"kind"`
	// Good and Bad are a feature's values.
	Good Set `json:"good,omitempty"`
	Bad  Set `json:"bad,omitempty"`
	// Limit is a budget's, in dollars.
	Limit int `json:"limit,omitempty"`
	// Sites are a wish's, of which any one meets it.
	Sites Set `json:"sites,omitempty"`
	// Type is the one that is wanted.
	Type Type `json:"type,omitempty"`
	// Strict is set if a missed wish or type loses the weight that meeting it gains.
	Strict bool `json:"strict,omitempty"`
}

// Sign returns how a feature preference counts for a site with some traits: 1, 0 or -1 times its weight.
func (p Preference) Sign(traits *Traits) int {
	switch value, ok := traits.Value(p.Kind); {
	case ok && p.Good.Has(value):
		return 1
	case ok && p.Bad.Has(value):
		return -1
	}
	return 0
}

// MetBy reports whether a visit to the site at a position meets a wish or a wanted type.
func (p Preference) MetBy(position int, site *Site) bool {
	return p.Sites.Has(position) || p.Kind == WantedType && site.Type == p.Type
}

// String returns the preference as one word of a record:
//
//	cuisine:+korean+thai-kosher   budget:60   wish:s3+s17   type:park!   distance
//
// Good values follow a plus and bad ones a minus, and a strict preference ends in "!".
func (p Preference) String() string {
	var detail string
	switch p.Kind {
	case Distance:
		return p.Kind.String()
	case Budget:
		detail = strconv.Itoa(p.Limit)
	case Wish:
		for site := range p.Sites.All() {
			detail += "+" + SiteWord(site)
		}
		detail = strings.TrimPrefix(detail, "+")
	case WantedType:
		detail = p.Type.String()
	default:
		for value := range p.Good.All() {
			detail += "+" + p.Kind.Values()[value]
		}
		for value := range p.Bad.All() {
			detail += "-" + p.Kind.Values()[value]
		}
	}
	if p.Strict {
		detail += "!"
	}
	return p.Kind.String() + ":" + detail
}

var signedValue = regexp.MustCompile(`[+-]?[^+-]*`)

// ParsePreference reads what [Preference.String] writes, with the values or the sites in any order.
func ParsePreference(word string) (p Preference, ok bool) {
	name, detail, _ := strings.Cut(word, ":")
	if p.Kind, ok = KindOf(name); !ok {
		return p, false
	}
	if p.Kind == Wish || p.Kind == WantedType {
		detail, p.Strict = strings.CutSuffix(detail, "!")
	}
	switch p.Kind {
	case Distance:
	case Budget:
		p.Limit, _ = strconv.Atoi(detail) // anything else is spelt differently, below
	case WantedType:
		p.Type, ok = TypeNamed(detail)
	case Wish:
		for part := range strings.SplitSeq(detail, "+") {
			site, isSite := ParseSite(part)
			if !isSite {
				return p, false
			}
			p.Sites |= SetOf(site)
		}
		return p, true
	default:
		for _, part := range signedValue.FindAllString(detail, -1) {
			switch value := slices.Index(p.Kind.Values(), part[min(1, len(part)):]); {
			case value >= 0 && part[0] == '+':
				p.Good |= SetOf(value)
			case value >= 0 && part[0] == '-':
				p.Bad |= SetOf(value)
			default:
				return p, false
			}
		}
		return p, true
	}
	return p, ok && p.String() == word
}

// A Weighted preference has its weight, or 0 where that is not known.
type Weighted struct {
	Preference
	Weight int `json:"weight,omitempty"`
}

// String returns the preference's word, followed by any weight as in "=7".
func (w Weighted) String() string {
	if w.Weight == 0 {
		return w.Preference.String()
	}
	return w.Preference.String() + "=" + strconv.Itoa(w.Weight)
}

// Unweighted returns preferences whose weights are not known.
func Unweighted(preferences []Preference) []Weighted {
	all := make([]Weighted, len(preferences))
	for i, p := range preferences {
		all[i].Preference = p
	}
	return all
}
