package search

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/frugal/frugal/games/planning/trip"
)

// A Result is a table, with a row for each site found.
type Result struct {
	Fields []string
	Rows   []Row
}

// A Row is a site with only the fields that were asked for, and its distance in tenths of a mile.
type Row struct {
	trip.Site
	Tenths int
}

// Run searches some sites. The first key of an order counts most, and equal sites keep their order.
func (q Query) Run(sites []trip.Site) (r Result, err error) {
	origin := 0
	if q.origin != "" {
		if origin, err = Find(sites, q.origin); err != nil {
			return Result{}, err
		}
	}
	r.Fields = q.fields
	for i := range sites {
		site := &sites[i]
		if !slices.ContainsFunc(q.filters, func(f filter) bool { return !f.passes(site) }) && mentions(site, q.text) {
			r.Rows = append(r.Rows, q.row(site, &sites[origin]))
		}
	}
	slices.SortStableFunc(r.Rows, func(a, b Row) (order int) {
		for _, field := range q.order {
			order = cmp.Or(order, compare(&a, &b, field))
		}
		return order
	})
	r.Rows = r.Rows[:min(q.limit, len(r.Rows))]
	return r, nil
}

func (f filter) passes(site *trip.Site) bool {
	if f.field != price {
		return strings.EqualFold((&Row{Site: *site}).cell(f.field), f.value)
	}
	order := cmp.Compare(float64(site.Price), f.dollars)
	return order == 0 || order > 0 && f.comparison == ">=" || order < 0 && f.comparison == "<="
}

// mentions looks in a site's name, its type and its features. A flag that is false does not count.
func mentions(site *trip.Site, text string) bool {
	phrases := []string{strings.ToLower(site.Name), site.Type.String()}
	for k := range trip.Features {
		if value, ok := site.Traits.Value(k); ok && !k.IsFlag() {
			phrases = append(phrases, k.Name()+" "+k.Values()[value], k.Values()[value]+" "+k.Name())
		} else if ok && value == 1 {
			phrases = append(phrases, k.Name())
		}
	}
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(phrase, text) })
}

func (q Query) row(site, origin *trip.Site) (row Row) {
	for _, field := range q.fields {
		switch field {
		case name:
			row.Name = site.Name
		case category:
			row.Type = site.Type
		case price:
			row.Price = site.Price
		case info:
			row.Traits = site.Traits
		case loc:
			row.Longitude, row.Latitude = site.Longitude, site.Latitude
		case distance:
			row.Tenths = trip.Leg(site, origin)
		default:
			k, _ := trip.FeatureNamed(field)
			row.Traits[k] = site.Traits[k]
		}
	}
	return row
}

func compare(a, b *Row, field string) int {
	switch k, isFeature := trip.FeatureNamed(field); {
	case field == price:
		return cmp.Compare(a.Price, b.Price)
	case field == distance:
		return cmp.Compare(a.Tenths, b.Tenths)
	case isFeature:
		return cmp.Compare(a.Traits[k]-1, b.Traits[k]-1) // a site that lacks it wraps round to the end
	}
	return cmp.Compare(a.cell(field), b.cell(field))
}

func (r *Row) cell(field string) string {
	switch field {
	case name:
		return r.Name
	case category:
		return r.Type.String()
	case price:
		return strconv.Itoa(r.Price)
	case info:
		return r.Traits.Describe()
	case loc:
		return fmt.Sprint(r.Longitude, " ", r.Latitude)
	case distance:
		return fmt.Sprintf("%d.%d", r.Tenths/10, r.Tenths%10)
	}
	k, _ := trip.FeatureNamed(field)
	if value, ok := r.Traits.Value(k); ok {
		return k.Values()[value]
	}
	return "-"
}

// String returns the table as the assistant reads it.
func (r Result) String() string {
	if len(r.Rows) == 0 {
		return "Search Results: No results"
	}
	lines := []string{fmt.Sprintf("Search Results (%d):", len(r.Rows)), strings.Join(r.Fields, "|")}
	for i := range r.Rows {
		cells := make([]string, len(r.Fields))
		for j, field := range r.Fields {
			cells[j] = r.Rows[i].cell(field)
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, "\n")
}
