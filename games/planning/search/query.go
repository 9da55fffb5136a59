package search

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/games/planning/trip"
)

// The fields, besides the name of any feature.
const (
	name     = "name"
	category = "category"
	price    = "price"
	info     = "info"
	loc      = "loc"
	distance = "distance"
)

// synonyms are the fields' names in DialOp's files, which its own search takes too.
var synonyms = map[string]string{"etype": category, "est_price": price, "features": info}

// A Query is a parsed search.
type Query struct {
	fields  []string
	filters []filter
	text    string
	order   []string
	// origin names the site that distance is measured from.
	origin string
	limit  int
}

type filter struct {
	field, comparison, value string
	dollars                  float64
}

var (
	call       = regexp.MustCompile(`(?is)^\W*search\s*\((.*)\)\W*$`)
	comparison = regexp.MustCompile(`^(.*?)\s*(==|>=|<=)\s*(.*)$`)
	distanceTo = regexp.MustCompile(`(?i)^distance_to\s*\((.*)\)$`)

	errSyntax = errors.New("malformed: write Search(fields=[name, info], filters=[category == park], text_query=viewpoint, sort_by=[price], limit=5), with any of those parts")
)

// Parse reads a search. Its error is the reason why the move is illegal.
func Parse(text string) (q Query, err error) {
	found := call.FindStringSubmatch(text)
	if found == nil {
		return q, errSyntax
	}
	q.fields, q.limit = []string{name}, trip.MaxSites
	var given []string
	for _, argument := range split(found[1]) {
		key, value, ok := strings.Cut(argument, "=")
		if key = strings.ToLower(strings.TrimSpace(key)); !ok || slices.Contains(given, key) {
			return q, errSyntax
		}
		if err := q.set(key, strings.TrimSpace(value)); err != nil {
			return q, err
		}
		given = append(given, key)
	}
	// Sorting by a field also returns it.
	for _, field := range q.order {
		q.show(field)
	}
	if slices.Contains(q.fields, distance) && q.origin == "" {
		return q, errors.New("incomplete: a distance needs sort_by=[distance_to(a site's name)]")
	}
	return q, nil
}

func (q *Query) show(field string) {
	if !slices.Contains(q.fields, field) {
		q.fields = append(q.fields, field)
	}
}

func (q *Query) set(key, value string) (err error) {
	var add func(item string) error
	switch key {
	case "text_query":
		q.text = strings.ToLower(unquote(value))
		return nil
	case "limit":
		if q.limit, err = strconv.Atoi(value); err != nil || q.limit < 1 {
			return fmt.Errorf("malformed: limit is %.20q; use a whole number from 1", value)
		}
		return nil
	case "fields":
		add = q.addField
	case "filters":
		add = q.addFilter
	case "sort_by":
		add = q.addOrder
	default:
		return errSyntax
	}
	for _, item := range split(strings.TrimSuffix(strings.TrimPrefix(value, "["), "]")) {
		if err := add(unquote(item)); err != nil {
			return err
		}
	}
	return nil
}

func (q *Query) addField(item string) error {
	field, err := fieldNamed(item)
	q.show(field)
	return err
}

func (q *Query) addFilter(item string) error {
	parts := comparison.FindStringSubmatch(item)
	if parts == nil {
		return fmt.Errorf("malformed: %.40q is no filter; compare with ==, >= or <=", item)
	}
	field, _ := fieldNamed(parts[1])
	f := filter{field: field, comparison: parts[2], value: unquote(parts[3])}
	var err error
	switch {
	case field == price:
		if f.dollars, err = strconv.ParseFloat(strings.TrimPrefix(f.value, "$"), 64); err != nil {
			return fmt.Errorf("malformed: %.20q is no price", f.value)
		}
	case field != name && field != category:
		return fmt.Errorf("malformed: only name, category and price can be filtered, and not %.40q; try a text_query", parts[1])
	case f.comparison != "==":
		return fmt.Errorf("malformed: a %s is compared with ==", field)
	}
	q.filters = append(q.filters, f)
	return nil
}

func (q *Query) addOrder(item string) error {
	if to := distanceTo.FindStringSubmatch(item); to != nil {
		if q.origin != "" {
			return errors.New("malformed: sort by the distance to one site only")
		}
		q.origin, item = unquote(to[1]), distance
	}
	field, err := fieldNamed(item)
	q.order = append(q.order, field)
	return err
}

func fieldNamed(text string) (string, error) {
	field := strings.ToLower(unquote(text))
	if usual, ok := synonyms[field]; ok {
		return usual, nil
	}
	field = strings.ReplaceAll(field, "_", " ")
	if _, isFeature := trip.FeatureNamed(field); isFeature || slices.Contains([]string{name, category, price, info, loc, distance}, field) {
		return field, nil
	}
	return "", fmt.Errorf("malformed: there is no field %.40q; use name, category, price, info, loc, distance or a feature such as rating", text)
}

// split cuts at each comma outside brackets and double quotes. A single quote may be an apostrophe.
func split(text string) (items []string) {
	depth, quoted, start := 0, false, 0
	for i, r := range text {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			depth--
		case r == ',' && depth == 0:
			items, start = append(items, text[start:i]), i+1
		}
	}
	return slices.DeleteFunc(append(items, text[start:]), func(item string) bool { return strings.TrimSpace(item) == "" })
}

func unquote(text string) string {
	text = strings.TrimSpace(text)
	if last := len(text) - 1; last > 0 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		return strings.TrimSpace(text[1:last])
	}
	return text
}
