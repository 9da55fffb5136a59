package trip

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// maxPrice keeps sums of prices far from overflow.
const maxPrice = 1_000_000

// A Board is one instance, with both seats' secrets. Boards share memory, so nobody changes one.
type Board struct {
	Sites []Site `json:"sites"`
	// Preferences have a kind each of their own.
	Preferences []Weighted `json:"preferences"`
	// Sentences word the preferences, for free text.
	Sentences []string `json:"sentences"`
}

// Shown returns the preferences as the user sees them, without weights.
func (b Board) Shown() []Preference {
	shown := make([]Preference, len(b.Preferences))
	for i, p := range b.Preferences {
		shown[i] = p.Preference
	}
	return shown
}

// Validate names the first thing that no game can be played with.
func (b Board) Validate() error {
	switch {
	case len(b.Sites) < Stops || len(b.Sites) > MaxSites:
		return fmt.Errorf("events has %d sites: use %d to %d", len(b.Sites), Stops, MaxSites)
	case len(b.Preferences) == 0 || len(b.Sentences) != len(b.Preferences):
		return errors.New("there must be preferences, each with its sentence")
	}
	names := make(map[string]bool, len(b.Sites))
	for i, site := range b.Sites {
		name := strings.ToLower(site.Name)
		if names[name] {
			return fmt.Errorf("events[%d]: another site is named %q too", i, site.Name)
		}
		if err := site.validate(); err != nil {
			return fmt.Errorf("events[%d]: %w", i, err)
		}
		names[name] = true
	}
	var held Set
	for i, p := range b.Preferences {
		if err := p.validate(len(b.Sites)); err != nil {
			return fmt.Errorf("preferences[%d]: %w", i, err)
		}
		if held.Has(int(p.Kind)) {
			return fmt.Errorf("preferences[%d]: an earlier one is about %v too", i, p.Kind)
		}
		held |= SetOf(int(p.Kind))
	}
	return nil
}

func (s *Site) validate() error {
	switch {
	case s.Name == "" || s.Name != strings.Join(strings.Fields(s.Name), " "):
		return fmt.Errorf("the name is %q: use words with single spaces between them", s.Name)
	case s.Type >= Types:
		return errors.New("there is no such type")
	case !(math.Abs(s.Longitude) <= 180 && math.Abs(s.Latitude) <= 90):
		return fmt.Errorf("loc is [%v, %v]: use a longitude and a latitude, in degrees", s.Longitude, s.Latitude)
	case s.Price < 0 || s.Price > maxPrice:
		return fmt.Errorf("est_price is %d: use 0 to %d", s.Price, maxPrice)
	}
	for k := range Features {
		if int(s.Traits[k]) > len(k.Values()) {
			return fmt.Errorf("%s has no such value", k.Name())
		}
	}
	return nil
}

func (w Weighted) validate(sites int) error {
	switch {
	case w.Kind >= Kinds || w.Type >= Types || (w.Good|w.Bad)>>len(w.Kind.Values()) != 0 || w.Sites>>sites != 0:
		return errors.New("it names a kind, a type, a value or a site that there is not")
	case w.Weight < 1 || w.Weight > MaxWeight:
		return fmt.Errorf("the weight is %d: use 1 to %d, negated for a budget or the distance", w.Weight, MaxWeight)
	case w.Kind.OfSites() && (w.Good|w.Bad == 0 || w.Good&w.Bad != 0):
		return errors.New("value_sets must name a value, and none as both bad and good")
	case w.Kind == Wish && w.Sites == 0:
		return errors.New("event_set names no site")
	case w.Limit < 0 || w.Limit > maxPrice:
		return fmt.Errorf("budget is %d: use 0 to %d", w.Limit, maxPrice)
	}
	return nil
}
