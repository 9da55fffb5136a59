package studies

import (
	"fmt"
	"maps"
	"math"
	"strconv"
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/logbook"
	"github.com/frugal/frugal/internal/store/seal"
)

// A Result is what a study found.
type Result struct {
	About
	// Digest is a SHA-256 over the episodes, by board and then by arm.
	Digest       string `json:"digest"`
	Registration string `json:"registration"`
	// FromFile is set if the registration was a file, beside which the opening is logged. Otherwise the log is in the folder.
	FromFile bool         `json:"registered_in_a_file"`
	Opening  seal.Opening `json:"opening"`
	Boards   int          `json:"boards"`

	Check    Check                  `json:"check"`
	Decision evaluation.Decision    `json:"decision"`
	Verdicts []evaluation.Judgement `json:"verdicts"`

	// Order lists the keys of Arms, and Columns those of each arm's figures.
	Order   []string           `json:"arm_order"`
	Columns []string           `json:"figure_order"`
	Arms    map[string]Figures `json:"arms"`
	Tables  []Table            `json:"tables"`

	Scoring evaluation.Scoring `json:"scoring,omitempty"`
}

// Statistics returns the methods by which the result is scored. A study's boards are drawn, and do not repeat.
func (r Result) Statistics() evaluation.Statistics { return r.Scoring.On(boards.Set{}) }

// Episodes counts the episodes of every arm and seed.
func (r Result) Episodes() (count int) {
	for _, figures := range r.Arms {
		count += int(figures["episodes"])
	}
	return count
}

// Figures are an arm's, by name. One that does not apply is left out.
type Figures map[string]float64

// A Check shows that a study could have come out either way. Unless it is passed, every verdict is inconclusive.
type Check struct {
	Says   string `json:"says"`
	Found  string `json:"found"`
	Passed bool   `json:"passed"`
}

// String gives the check and its outcome in a line.
func (c Check) String() string {
	outcome := "FAILED"
	if c.Passed {
		outcome = "passed"
	}
	return "The check " + outcome + ": " + c.Says + ". Found: " + c.Found + "."
}

// figuresOf returns the parts of the result that are worked out, as far as a stored one
// has them. A later Frugal may word a result differently, and add figures to it.
func (r Result) figuresOf(stored Result) Result {
	kept := Result{
		Digest: r.Digest, Registration: r.Registration, Opening: r.Opening, Boards: r.Boards,
		Check: Check{Passed: r.Check.Passed}, Decision: r.Decision, Order: r.Order, Arms: map[string]Figures{},
	}
	for _, verdict := range r.Verdicts {
		verdict.Flags = nil
		kept.Verdicts = append(kept.Verdicts, verdict)
	}
	for arm, figures := range r.Arms {
		kept.Arms[arm] = maps.Clone(figures)
		maps.DeleteFunc(kept.Arms[arm], func(name string, _ float64) bool {
			_, has := stored.Arms[arm][name]
			return !has
		})
	}
	for _, table := range r.Tables[:min(len(r.Tables), len(stored.Tables))] {
		kept.Tables = append(kept.Tables, Table{Rows: table.Rows})
	}
	return kept
}

// Standing says in a phrase how far the boards were sealed.
func (r Result) Standing() string {
	if r.FromFile {
		return fmt.Sprintf("%d sealed boards, registration %.12s", r.Boards, r.Registration)
	}
	return fmt.Sprintf("%d test boards, not registered beforehand", r.Boards)
}

// AddFigure gives each arm one more figure.
func (r *Result) AddFigure(name string, of func(arm string) float64) {
	r.Columns = append(r.Columns, name)
	for _, arm := range r.Order {
		if value := of(arm); finite(value) {
			r.Arms[arm][name] = value
		}
	}
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// A Table is more that a study has to show.
type Table struct {
	Name    string   `json:"name"`
	Caption string   `json:"caption"`
	Header  []string `json:"header"`
	Rows    []Row    `json:"rows"`
}

// A Row has its words first, and then its figures. One that does not apply is nil.
type Row struct {
	Words   []string   `json:"words"`
	Figures []*float64 `json:"figures"`
}

// Add appends a row. NaN stands for a figure that does not apply.
func (t *Table) Add(words []string, figures ...float64) {
	row := Row{Words: words, Figures: make([]*float64, len(figures))}
	for i, value := range figures {
		if finite(value) {
			row.Figures[i] = &value
		}
	}
	t.Rows = append(t.Rows, row)
}

// Spell returns a figure with as many places as its column needs.
func (t Table) Spell(row, figure int) string {
	places := 0
	for _, r := range t.Rows {
		switch value := r.Figures[figure]; {
		case value == nil || *value == math.Round(*value):
		case math.Abs(*value) < 10:
			places = 3
		default:
			places = max(places, 1)
		}
	}
	return strconv.FormatFloat(*t.Rows[row].Figures[figure], 'f', places, 64)
}

// AllTables returns the arms' figures as a table, and then the others.
func (r Result) AllTables() []Table {
	arms := Table{Name: "arms", Caption: "Each arm's figures. Shares and costs are means over the episodes to which they apply.", Header: []string{"arm"}}
	for _, column := range r.Columns {
		arms.Header = append(arms.Header, strings.ReplaceAll(column, "_", " "))
	}
	for _, arm := range r.Order {
		figures := make([]float64, len(r.Columns))
		for i, column := range r.Columns {
			var applies bool
			if figures[i], applies = r.Arms[arm][column]; !applies {
				figures[i] = math.NaN()
			}
		}
		arms.Add([]string{arm}, figures...)
	}
	return append([]Table{arms}, r.Tables...)
}

// A Header is what any study's folder says of itself.
type Header struct {
	Study    string         `json:"study"`
	Episodes int            `json:"episodes"`
	Seal     string         `json:"seal"`
	Players  []string       `json:"players"`
	Settings map[string]any `json:"settings"`
}

// Is reports whether dir is a study's folder.
func Is(dir string) bool { return store.IsFolderOf(dir, recipeFormat) }

// ReadHeader reads the header of the study in dir, finished or not.
func ReadHeader(dir string) (h Header, err error) {
	err = store.ReadRecipe(dir, recipeFormat, &h)
	return h, err
}

// ReadResult returns the result in dir as it was stored.
func ReadResult(dir string) (r Result, err error) {
	err = logbook.ReadResult(dir, resultFormat, &r)
	return r, err
}
