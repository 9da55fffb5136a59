package trip

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A filed board is one object of DialOp's itinerary.jsonl. A pointer is nil where a file leaves its field out.
type filed struct {
	Events      []event             `json:"events"`
	Features    json.RawMessage     `json:"features"`
	Preferences [][]json.RawMessage `json:"preferences"` // each a sentence, a weight, a class and its arguments
}

type event struct {
	ID       any            `json:"id_"`
	Name     string         `json:"name"`
	Type     string         `json:"etype"`
	Place    []*float64     `json:"loc"`
	Price    *whole         `json:"est_price"`
	Features map[string]any `json:"features"`
	Tag      string         `json:"type"`
}

type arguments struct {
	Name      string   `json:"name,omitempty"`
	ValueSets [][]any  `json:"value_sets,omitempty"` // bad, then good
	Budget    *whole   `json:"budget,omitempty"`
	Events    []string `json:"event_set,omitempty"`
	Type      string   `json:"etype,omitempty"`
	Strict    *bool    `json:"penalize,omitempty"`
	Weight    *whole   `json:"weight"`
	Readable  string   `json:"readable"`
}

// A whole number may be spelt 30.0, as data frames write it.
type whole int

func (w *whole) UnmarshalJSON(text []byte) error {
	number, err := strconv.ParseFloat(string(text), 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.20s where a whole number belongs", text), Type: reflect.TypeFor[int]()}
	}
	*w = whole(number)
	return nil
}

// DialOp's classes of preference.
const (
	featureClass  = "FeaturePreference"
	budgetClass   = "PriceBudgetPreference"
	wishClass     = "WantToGo"
	typeClass     = "AtLeastOneEventType"
	distanceClass = "DistancePreference"
)

// filedSign is the sign that a kind's weights have in a file.
func filedSign(k Kind) int {
	if k == Budget || k == Distance {
		return -1
	}
	return 1
}

// filedValue returns a feature's value as JSON has it: a flag, a number or a word.
func filedValue(k Kind, index int) any {
	if k.IsFlag() {
		return index == 1
	}
	if number, err := strconv.ParseFloat(k.Values()[index], 64); err == nil {
		return number
	}
	return k.Values()[index]
}

func readValue(k Kind, value any) (int, error) {
	var known []string
	for index := range k.Values() {
		if filedValue(k, index) == value {
			return index, nil
		}
		known = append(known, fmt.Sprint(filedValue(k, index)))
	}
	return 0, fmt.Errorf("%s is %s: use one of %s", k.Name(), marshal(value), strings.Join(known, ", "))
}

// marshal is for values that JSON can hold.
func marshal(value any) json.RawMessage {
	text, _ := json.Marshal(value)
	return text
}

// definitions is the same in every line. Reading ignores it.
var definitions = func() json.RawMessage {
	all := map[string]map[string]any{}
	for k := range Features {
		entry := map[string]any{"type": "bool"}
		if !k.IsFlag() {
			entry["type"], entry["values"] = "categorical", filedValues(k, 1<<len(k.Values())-1)
		}
		var types []string
		for _, t := range kinds[k].types {
			types = append(types, t.String())
		}
		if all[k.Name()] = entry; types != nil {
			entry["event_types"] = types
		}
	}
	return marshal(all)
}()

func filedValues(k Kind, values Set) []any {
	list := []any{}
	for index := range values.All() {
		list = append(list, filedValue(k, index))
	}
	return list
}

// AppendLine appends the board as a line of DialOp's format, with no game.
func (b Board) AppendLine(line []byte) []byte {
	f := filed{Features: definitions}
	for i, site := range b.Sites {
		e := event{i, site.Name, site.Type.String(), []*float64{&site.Longitude, &site.Latitude}, new(whole(site.Price)), map[string]any{}, "event"}
		for k := range Features {
			if index, ok := site.Traits.Value(k); ok {
				e.Features[k.Name()] = filedValue(k, index)
			}
		}
		f.Events = append(f.Events, e)
	}
	for i, p := range b.Preferences {
		class, args := featureClass, arguments{Weight: new(whole(filedSign(p.Kind) * p.Weight)), Readable: b.Sentences[i]}
		switch p.Kind {
		case Distance:
			class = distanceClass
		case Budget:
			class, args.Budget = budgetClass, new(whole(p.Limit))
		case WantedType:
			class, args.Type, args.Strict = typeClass, p.Type.String(), &p.Strict
		case Wish:
			class, args.Strict = wishClass, &p.Strict
			for site := range p.Sites.All() {
				args.Events = append(args.Events, b.Sites[site].Name)
			}
		default:
			args.Name, args.ValueSets = p.Kind.Name(), [][]any{filedValues(p.Kind, p.Bad), filedValues(p.Kind, p.Good)}
		}
		f.Preferences = append(f.Preferences, []json.RawMessage{marshal(args.Readable), marshal(args.Weight), marshal(class), marshal(args)})
	}
	return append(append(line, marshal(f)...), '\n')
}

// Parse reads the board in one object of DialOp's format, and validates it.
func Parse(object []byte) (b Board, err error) {
	var f filed
	if err := Decode(object, &f); err != nil {
		return b, err
	}
	if f.Events == nil || f.Preferences == nil {
		return b, errors.New("this is no board of Planning: it needs events and preferences")
	}
	if len(f.Events) > MaxSites {
		return b, Board{Sites: make([]Site, len(f.Events))}.Validate()
	}
	for i, e := range f.Events {
		site, err := e.site()
		if err != nil {
			return b, fmt.Errorf("events[%d]: %w", i, err)
		}
		b.Sites = append(b.Sites, site)
	}
	for i, parts := range f.Preferences {
		if err := b.addPreference(parts); err != nil {
			return b, fmt.Errorf("preferences[%d]: %w", i, err)
		}
	}
	return b, b.Validate()
}

// Decode is json.Unmarshal, with errors that name a file's fields and not the program's types.
func Decode(text []byte, into any) error {
	err := json.Unmarshal(text, into)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s has an unexpected %s", cmp.Or(mistyped.Field, "it"), mistyped.Value)
	}
	return err
}

func (e event) site() (Site, error) {
	t, err := readType(e.Type)
	switch {
	case err != nil:
		return Site{}, err
	case len(e.Place) != 2 || slices.Contains(e.Place, nil):
		return Site{}, errors.New("loc must hold a longitude and a latitude")
	case e.Price == nil || e.Features == nil:
		return Site{}, errors.New("it needs est_price and features")
	}
	site := Site{Name: e.Name, Type: t, Longitude: *e.Place[0], Latitude: *e.Place[1], Price: int(*e.Price)}
	for _, name := range slices.Sorted(maps.Keys(e.Features)) {
		k, ok := FeatureNamed(name)
		if !ok || k >= Features {
			return site, fmt.Errorf("no feature of a site is named %q", name)
		}
		index, err := readValue(k, e.Features[name])
		if err != nil {
			return site, err
		}
		site.Traits[k] = uint8(1 + index)
	}
	return site, nil
}

func readType(name string) (Type, error) {
	t, ok := TypeNamed(name)
	if !ok {
		return 0, fmt.Errorf("etype is %q: use one of %s", name, strings.Join(typeNames[:], ", "))
	}
	return t, nil
}

// Position returns the index of the site with a name, or an error.
func (b Board) Position(name string) (int, error) {
	at := slices.IndexFunc(b.Sites, func(site Site) bool { return site.Name == name })
	if at < 0 {
		return 0, fmt.Errorf("no site is named %q", name)
	}
	return at, nil
}

func (b *Board) addPreference(parts []json.RawMessage) error {
	var (
		sentence, class string
		weight          whole
		args            arguments
	)
	if len(parts) != 4 || cmp.Or(Decode(parts[0], &sentence), Decode(parts[1], &weight), Decode(parts[2], &class)) != nil {
		return errors.New("it must hold a sentence, a whole weight, a kind and its arguments")
	}
	if err := Decode(parts[3], &args); err != nil {
		return err
	}
	if args.Weight != nil && *args.Weight != weight {
		return fmt.Errorf("the weight is %d, and %d in the arguments", weight, *args.Weight)
	}
	p, err := args.preference(class, b)
	b.Preferences, b.Sentences = append(b.Preferences, Weighted{p, filedSign(p.Kind) * int(weight)}), append(b.Sentences, sentence)
	return err
}

func (a arguments) preference(class string, b *Board) (p Preference, err error) {
	if class == wishClass || class == typeClass {
		if a.Strict == nil {
			return p, errors.New("penalize is missing")
		}
		p.Strict = *a.Strict
	}
	switch class {
	case distanceClass:
		p.Kind = Distance
	case budgetClass:
		if a.Budget == nil {
			return p, errors.New("budget is missing")
		}
		p.Kind, p.Limit = Budget, int(*a.Budget)
	case typeClass:
		p.Kind = WantedType
		p.Type, err = readType(a.Type)
	case wishClass:
		p.Kind = Wish
		for _, name := range a.Events {
			at, err := b.Position(name)
			if err != nil {
				return p, err
			}
			p.Sites |= SetOf(at)
		}
	case featureClass:
		return a.feature()
	default:
		err = fmt.Errorf("the kind is %q: use %s, %s, %s, %s or %s", class, featureClass, budgetClass, wishClass, typeClass, distanceClass)
	}
	return p, err
}

func (a arguments) feature() (Preference, error) {
	k, ok := FeatureNamed(a.Name)
	switch {
	case !ok:
		return Preference{}, fmt.Errorf("no feature is named %q", a.Name)
	case len(a.ValueSets) != 2:
		return Preference{}, errors.New("value_sets must hold the bad values and the good ones")
	}
	var sets [2]Set
	for i, values := range a.ValueSets {
		for _, value := range values {
			index, err := readValue(k, value)
			if err != nil {
				return Preference{}, err
			}
			sets[i] |= SetOf(index)
		}
	}
	return Preference{Kind: k, Bad: sets[0], Good: sets[1]}, nil
}
