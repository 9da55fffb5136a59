package family

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/frugal/frugal/internal/companions/studies/cumulative"
	"github.com/frugal/frugal/internal/random"
)

const (
	categories     = 4  // in a taxonomy, before any shift
	leastFields    = 12 // in a schema
	clausesInARule = 2
	stockClauses   = 4 // for each decision
	gainedFields   = 2 // in a shift
)

// A Family is a seeded list of tasks. It has a stock of clauses for each decision, which is all
// that its acquisition and unseen tasks have in common beyond chance.
type Family struct {
	Seed uint64
	// Shared is the chance that a clause comes from the stock, and is not made up for its task.
	Shared float64
}

// A Task is a spec, from which records can be drawn.
type Task struct {
	Name, Phase string
	Spec        Spec
	// Revises names the task whose environment has moved, in a shifted one.
	Revises string

	topics []topic // by category
	seed   uint64
}

// Tasks returns so many tasks of each phase, in order. The shifted ones revise the acquisition tasks in turn.
func (f Family) Tasks(acquisition, unseen, shifted int) (tasks []Task) {
	for i := range acquisition {
		tasks = append(tasks, f.draw(cumulative.Acquisition, i))
	}
	for i := range unseen {
		tasks = append(tasks, f.draw(cumulative.Unseen, i))
	}
	for i := range shifted {
		tasks = append(tasks, f.shift(tasks[i%acquisition], i))
	}
	return tasks
}

func (f Family) begin(phase string, index int) (Task, *rand.Rand) {
	t := Task{Name: fmt.Sprint(phase, "-", index+1), Phase: phase, seed: random.Key(f.Seed, phase, uint64(index))}
	t.Spec = Spec{Limits: map[string]int{}, Options: map[string][]string{}, Rules: map[string][]Clause{}}
	return t, random.Stream(t.seed, "spec")
}

func (f Family) draw(phase string, index int) Task {
	t, stream := f.begin(phase, index)
	for _, topic := range shuffled(topics, stream)[:categories] {
		t.addTopic(topic)
	}
	for _, decision := range Decisions {
		stock := slices.DeleteFunc(shuffled(f.stock(decision), stream), func(c Clause) bool { return !t.hasLabelsOf(c) })
		for _, clause := range stock[:min(clausesInARule, len(stock))] {
			if stream.Float64() < f.Shared {
				t.Spec.Rules[decision] = append(t.Spec.Rules[decision], clause)
				t.addFieldsOf(clause, stream)
			}
		}
	}
	t.addFields(leastFields-len(t.fields()), stream)
	for _, decision := range Decisions {
		for len(t.Spec.Rules[decision]) < clausesInARule {
			t.Spec.Rules[decision] = append(t.Spec.Rules[decision], drawClause(t.fields(), t.topics, stream))
		}
	}
	shown := append(slices.Sorted(maps.Keys(t.Spec.Options)), "id")
	t.Spec.Summary = Format{pick(shown, stream), pick([]string{": ", "/", " - "}, stream), stream.IntN(2) == 0}
	return t
}

func (f Family) stock(decision string) (stock []Clause) {
	stream := random.Stream(f.Seed, "stock of "+decision)
	for range stockClauses {
		stock = append(stock, drawClause(fields, topics, stream))
	}
	return stock
}

// drawClause has two or three tests, each on another field. One clause in three tests the label.
func drawClause(on []field, about []topic, stream *rand.Rand) (c Clause) {
	for _, f := range shuffled(on, stream)[:2+stream.IntN(2)] {
		c = append(c, f.test(stream))
	}
	if stream.IntN(3) == 0 {
		c[0] = Test{Label, pick(about, stream).label}
	}
	return c
}

func (f field) test(stream *rand.Rand) Test {
	if f.options == nil {
		return Test{f.name, pick([]string{Above, Within}, stream)}
	}
	return Test{f.name, pick(f.options, stream)}
}

// shift moves a task's environment. One category gets another label, and half the time there
// is a new one. Every limit is drawn again. The schema gains fields, and one clause a test on one of them.
func (f Family) shift(old Task, index int) Task {
	t, stream := f.begin(cumulative.Shifted, index)
	t.Revises, t.Spec.Summary = old.Name, old.Spec.Summary
	renamed := pick(old.topics, stream)
	for _, topic := range old.topics {
		if topic.label == renamed.label {
			topic.label = topic.relabelled
		}
		t.addTopic(topic)
	}
	if others := slices.DeleteFunc(slices.Clone(topics), old.hasTopic); stream.IntN(2) == 0 {
		t.addTopic(pick(others, stream))
	}
	for _, field := range old.fields() {
		t.addField(field, stream)
	}
	for _, decision := range Decisions {
		for _, clause := range old.Spec.Rules[decision] {
			clause = slices.Clone(clause)
			if at := slices.Index(clause, Test{Label, renamed.label}); at >= 0 {
				clause[at].Is = renamed.relabelled
			}
			t.Spec.Rules[decision] = append(t.Spec.Rules[decision], clause)
		}
	}
	if gained := t.addFields(gainedFields, stream); gained != nil {
		rule := t.Spec.Rules[pick(Decisions, stream)]
		rule[0] = append(rule[0], gained[0].test(stream))
	}
	return t
}

func (t *Task) addTopic(added topic) {
	t.topics, t.Spec.Taxonomy = append(t.topics, added), append(t.Spec.Taxonomy, added.category())
}

func (t Task) hasTopic(wanted topic) bool { return slices.Contains(t.Spec.Taxonomy, wanted.category()) }

func (t Task) hasLabelsOf(c Clause) bool {
	return c[0].Field != Label || slices.ContainsFunc(t.topics, func(own topic) bool { return own.label == c[0].Is })
}

func (t Task) has(f field) bool {
	_, isNumber := t.Spec.Limits[f.name]
	return isNumber || t.Spec.Options[f.name] != nil
}

func (t Task) fields() []field {
	return slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return !t.has(f) })
}

// addField puts a number's limit from 30% to 70% of the way through its range.
func (t *Task) addField(f field, stream *rand.Rand) {
	if f.options == nil {
		t.Spec.Limits[f.name] = f.below * (30 + stream.IntN(41)) / 100
	} else {
		t.Spec.Options[f.name] = f.options
	}
}

func (t *Task) addFieldsOf(c Clause, stream *rand.Rand) {
	for _, f := range fields {
		if slices.ContainsFunc(c, func(test Test) bool { return test.Field == f.name }) {
			t.addField(f, stream)
		}
	}
}

// addFields adds up to count that the task lacks.
func (t *Task) addFields(count int, stream *rand.Rand) (added []field) {
	for _, f := range shuffled(fields, stream) {
		if len(added) < count && !t.has(f) {
			t.addField(f, stream)
			added = append(added, f)
		}
	}
	return added
}

// Cases draws a batch. Batches for different purposes are independent.
func (t Task) Cases(purpose string, count int) []Case {
	texts, values, schema := random.Stream(t.seed, purpose+" texts"), random.Stream(t.seed, purpose+" values"), t.fields()
	cases := make([]Case, count)
	for i := range cases {
		about := shuffled(t.topics, texts)
		r := Record{"id": int64(i + 1), "text": ticket(about[0], about[1], texts)}
		for _, f := range schema {
			if drawn := values.IntN(cmp.Or(f.below, len(f.options))); f.options == nil {
				r[f.name] = int64(drawn)
			} else {
				r[f.name] = f.options[drawn]
			}
		}
		cases[i] = Case{r, t.Spec.Answer(r, about[0].label)}
	}
	return cases
}
