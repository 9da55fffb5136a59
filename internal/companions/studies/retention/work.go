package retention

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/frugal/frugal/actors"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/companions/studies"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/selfplay"
)

var recordFormat = store.Format{Name: "retention record", Version: 1}

// An arm is what a way of working may do.
type arm struct {
	name                       string
	adapts, validates, looksUp bool
}

var arms = []arm{{"retained", true, true, true}, {"ablation", true, true, false}, {"fresh", true, false, false}, {"fixed", false, false, false}}

// What came of a look in the catalogue.
const (
	hit     = "hit"
	missed  = "missed"
	refused = "refused" // an entry was near, and did no better than the starting member
)

// A Record is what one arm did on one task, before the test boards.
type Record struct {
	LookUp string `json:"look_up,omitempty"`
	// Entry is the task whose member the catalogue gave.
	Entry       string `json:"entry,omitempty"`
	Generations int    `json:"generations"`
	// Member is the identity of the one that plays, and Validation its score if it was measured.
	Member     string    `json:"member"`
	Validation float64   `json:"validation,omitempty"`
	Promoted   bool      `json:"promoted"`
	Receipts   []Receipt `json:"receipts"`
}

// member loads the member that the record names.
func (r Record) member(path string) (*member.Member, error) {
	m, err := member.Load(path)
	if err == nil && m.Identity() != r.Member {
		err = fmt.Errorf("%s: is member %.12s, and its record names %.12s", path, m.Identity(), r.Member)
	}
	return m, err
}

func recordPath(dir string, a arm, t task) string { return filepath.Join(dir, a.name, t.Name+".zst") }
func memberPath(dir string, a arm, t task) string {
	return filepath.Join(dir, a.name, t.Name+".member")
}

// A worker takes one arm through the tasks.
type worker struct {
	Settings
	arm
	lab   studies.Lab
	start *member.Member

	account   account
	catalogue []task
}

// mostPlay bounds the cost of some conversations.
func (w *worker) mostPlay(conversations int) int64 {
	return int64(conversations*conductor.DefaultRules().Turns) * w.start.MostMultiplyAdds()
}

// usable is the ceiling less the most that the test boards can cost.
func (w *worker) usable() int64 { return w.ceiling() - w.mostPlay(w.Boards*len(w.tasks())) }

// work does each task, or finds it done, and returns the member for each. What is
// usable is released task by task, and what one leaves the next may use.
func (w *worker) work(ctx context.Context, advance func(int)) (members []*member.Member, err error) {
	tasks := w.tasks()
	for _, t := range tasks {
		balance, scratch := w.account.balance+w.usable()/int64(len(tasks)), w.lab.Path(w.name, t.Name)
		record, err := store.Once(recordPath(w.lab.Dir, w.arm, t), recordFormat, func() (Record, error) {
			w.account = account{balance: balance}
			return w.adapt(ctx, t, scratch)
		})
		if err != nil {
			return nil, err
		}
		m := w.start
		if record.Member != m.Identity() {
			m, err = record.member(memberPath(w.lab.Dir, w.arm, t))
		}
		if err := errors.Join(err, os.RemoveAll(scratch)); err != nil {
			return nil, err
		}
		if members, w.account.balance = append(members, m), balance-total(record.Receipts, ""); record.Promoted {
			w.catalogue = append(w.catalogue, t)
		}
		advance(1)
	}
	return members, nil
}

// A contender is a member with its score on a task's validation boards.
type contender struct {
	*member.Member
	score float64
}

// adapt works on a task until the account or the generations run out, and stores the member that is to play it.
func (w *worker) adapt(ctx context.Context, t task, scratch string) (r Record, err error) {
	best := contender{Member: w.start}
	if err = w.improve(ctx, t, scratch, &best, &r); err != nil && !errors.Is(err, errUnaffordable) {
		return r, err
	}
	r.Member, r.Validation, r.Receipts = best.Identity(), best.score, append([]Receipt{}, w.account.receipts...)
	switch {
	case best.Member == w.start:
		return r, nil
	case !r.Promoted || !w.looksUp:
		best.Member = best.Pack() // it will only play
	}
	return r, best.Save(memberPath(w.lab.Dir, w.arm, t))
}

func (w *worker) improve(ctx context.Context, t task, scratch string, best *contender, r *Record) (err error) {
	if !w.adapts {
		return nil
	}
	if w.validates {
		if best.score, err = w.validate(ctx, t, w.start, forEvaluation); err != nil {
			return err
		}
	}
	if w.looksUp {
		if err := w.lookUp(ctx, t, best, r); err != nil {
			return err
		}
	}
	// Every arm drills on the same boards with the same seeds.
	lab := selfplay.Experiment{Dir: scratch, Boards: t.Distribution, Rules: t.rules(), Seed: random.Key(w.Seed, t.Name), Workers: w.lab.Workers, Log: io.Discard}
	for latest := *best; r.Generations < w.Generations; {
		if latest.Member, err = w.drill(ctx, lab, latest.Member, r.Generations+1); err != nil {
			return err
		}
		if r.Generations++; !w.validates {
			*best = latest
			continue
		}
		if latest.score, err = w.validate(ctx, t, latest.Member, forPromotion); err != nil {
			return err
		}
		if latest.score > best.score {
			*best, r.Promoted = latest, true
		}
	}
	return nil
}

// lookUp takes the catalogue's nearest entry, the latest among equals, if it is near enough and beats the starting member.
func (w *worker) lookUp(ctx context.Context, t task, best *contender, r *Record) (err error) {
	nearest, found := w.Radius, task{}
	for _, entry := range w.catalogue {
		if distance := t.distance(entry); distance <= nearest {
			nearest, found = distance, entry
		}
	}
	if r.LookUp, r.Entry = missed, found.Name; r.Entry == "" {
		return nil
	}
	r.LookUp = refused
	var kept contender
	if kept.Member, err = member.Load(memberPath(w.lab.Dir, w.arm, found)); err != nil {
		return err
	}
	if kept.score, err = w.validate(ctx, t, kept.Member, forEvaluation); err == nil && kept.score > best.score {
		*best, r.LookUp = kept, hit
	}
	return err
}

// passes is how many times a call's multiply-adds it takes to learn from it: one forward, and two backward.
const passes = 3

func (w *worker) drill(ctx context.Context, lab selfplay.Experiment, parent *member.Member, generation int) (child *member.Member, err error) {
	plan := selfplay.Plan{
		Generations: w.Generations, Boards: w.PracticeBoards, Conversations: 4, Keep: selfplay.KeepBetter,
		Exploration: w.Exploration, Rate: w.Rate, EmbeddingRateMultiplier: 60, Batch: 32, Shards: 2,
	}
	var drill *selfplay.Iteration
	err = w.account.buy(forTraining, w.mostPlay(plan.Boards*plan.Conversations), func() (_ int64, err error) {
		if drill, err = lab.StartIteration(ctx, parent, plan, generation); err != nil {
			return 0, err
		}
		return drill.Cost().MultiplyAdds, nil
	})
	if err != nil {
		return nil, err
	}
	cost := passes * drill.Cost().MultiplyAdds
	err = w.account.buy(forTraining, cost, func() (_ int64, err error) {
		child, err = drill.Learn(ctx)
		return cost, err
	})
	return child, err
}

func (w *worker) validate(ctx context.Context, t task, m *member.Member, purpose string) (score float64, err error) {
	set := w.Draw(t.Distribution, "retention", boards.Validation, w.ValidationBoards)
	err = w.account.buy(purpose, w.mostPlay(set.Len()), func() (cost int64, err error) {
		job := actors.Job{Count: set.Len(), Workers: w.lab.Workers}
		err = evaluation.Play(ctx, job, evaluation.Team{m, m}, evaluation.Matches(set, t.rules(), w.Seed), func(_ int, e conductor.Episode, failure error) error {
			score, cost = score+e.Score, cost+e.Cost().MultiplyAdds
			return failure
		})
		return cost, err
	})
	return score / float64(set.Len()), err
}
