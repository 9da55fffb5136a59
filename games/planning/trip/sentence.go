package trip

import (
	"fmt"
	"strings"
)

// Sentence words a preference about some sites. As in DialOp, it shows whether a wish
// is strict, and not whether a wanted type is.
func (p Preference) Sentence(sites []Site) string {
	switch p.Kind {
	case Distance:
		return "I want to travel as little as possible"
	case Budget:
		return fmt.Sprintf("I want to spend at most $%d in all", p.Limit)
	case WantedType:
		return fmt.Sprintf("I want to visit at least one %v", p.Type)
	case Wish:
		names := either(p.Sites, func(site int) string { return sites[site].Name })
		if p.Strict {
			return "I must visit " + names
		}
		return "I would be glad to visit " + names
	}
	var clauses []string
	for i, values := range []Set{p.Good, p.Bad} {
		if values != 0 {
			clauses = append(clauses, [...]string{"I like ", "I dislike "}[i]+either(values, func(value int) string { return p.Kind.Values()[value] }))
		}
	}
	return fmt.Sprintf("On %q, %s", strings.ReplaceAll(p.Kind.Name(), "_", " "), strings.Join(clauses, " and "))
}

func either(members Set, name func(int) string) string {
	var names []string
	for member := range members.All() {
		names = append(names, name(member))
	}
	return strings.Join(names, " or ")
}
