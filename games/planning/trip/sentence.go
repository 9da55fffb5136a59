package trip

import (
	"fmt"
	"strings"
)

// phrases follow the word "places". A flag has one for no and one for yes, and any other feature a pattern for its values.
var phrases = [Budget][]string{
	Rating:       {"rated %s"},
	Parking:      {"without parking", "with parking"},
	Touristy:     {"that are not touristy", "that are touristy"},
	OpenLate:     {"that close early", "that are open late"},
	Groups:       {"that are not good for groups", "that are good for groups"},
	Kids:         {"that are not good for kids", "that are good for kids"},
	Takeout:      {"without takeout", "with takeout"},
	Cuisine:      {"with %s cuisine"},
	Reservations: {"that take no reservations", "that accept reservations"},
	Ambience:     {"whose ambience is %s"},
	Outdoor:      {"without outdoor seating", "with outdoor seating"},
	Vegetarian:   {"without vegetarian options", "with vegetarian options"},
	Vegan:        {"without vegan options", "with vegan options"},
	Music:        {"without live music", "with live music"},
	Alcohol:      {"that serve %s"},
	Wifi:         {"without wifi", "with wifi"},
	Viewpoint:    {"without a viewpoint", "with a viewpoint"},
	IdleParking:  {"without parking", "with parking"},
	IdleTakeout:  {"without takeout", "with takeout"},
}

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
	if p.Good != 0 {
		clauses = append(clauses, "I like places "+p.Kind.phrase(p.Good))
	}
	if p.Bad != 0 {
		clauses = append(clauses, "I dislike places "+p.Kind.phrase(p.Bad))
	}
	return strings.Join(clauses, ", and ")
}

func (k Kind) phrase(values Set) string {
	if k.IsFlag() {
		return either(values, func(value int) string { return phrases[k][value] })
	}
	return fmt.Sprintf(phrases[k][0], either(values, func(value int) string { return k.Values()[value] }))
}

func either(members Set, name func(int) string) string {
	var names []string
	for member := range members.All() {
		names = append(names, name(member))
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return strings.Join(names, "")
}
