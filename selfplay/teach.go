package selfplay

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
	"github.com/frugal/frugal/trainer"
)

// Teaching is the plan for stages 0 and 1.
type Teaching struct {
	// Form is stage 0: a legal record, and the best decision for the seat's own view.
	Form trainer.Schedule `json:"form"`
	// Comprehension is stage 1: the same, with what the partner has stated.
	Comprehension trainer.Schedule `json:"comprehension"`
	// Control also trains stage 1 with empty transcripts, to show what more training alone gives.
	Control bool `json:"control"`
	// ValidationBoards is how many held-out boards choose a checkpoint, and how many others face the gates.
	ValidationBoards int `json:"validation_boards"`
}

// DefaultTeaching returns schedules of AdamW, which a game's [Defaults] may change.
func DefaultTeaching() Teaching {
	schedule := func(steps, rounds int) trainer.Schedule {
		return trainer.Schedule{Steps: steps, Batch: 32, Shards: 2, Rate: 5e-3, Warmup: 0.05, WeightDecay: 0.05, Rounds: rounds}
	}
	return Teaching{Form: schedule(1200, 3), Comprehension: schedule(12000, 8), ValidationBoards: 2000}
}

// A Stage is the outcome of one stage of teaching.
type Stage struct {
	Name string `json:"name"`
	// Member is the file of the stage's member, within the setup's folder.
	Member   string          `json:"member"`
	Identity string          `json:"identity"`
	Rounds   []trainer.Round `json:"rounds"`
	Chosen   int             `json:"chosen_round"`
	Skills   Skills          `json:"skills"`
	Gates    []core.Gate     `json:"gates"`
}

var stageFormat = store.Format{Name: "teaching stage", Version: 1}

// The stages' names.
const (
	formStage    = "form"
	taughtStage  = "taught"
	controlStage = "taught-control"
)

// stagePlan is one stage, ready to run.
type stagePlan struct {
	name string
	// boards names the boards, which stage 1 shares with its control.
	boards   string
	schedule trainer.Schedule
	silent   bool
	gates    func(Skills) []core.Gate
}

// stagePlans returns stage 0, stage 1, and its control.
func (t Teaching) stagePlans(gates Gates) [3]stagePlan {
	return [3]stagePlan{
		{formStage, formStage, t.Form, true, gates.ofForm},
		{taughtStage, taughtStage, t.Comprehension, false, gates.ofComprehension},
		{controlStage, taughtStage, t.Comprehension, true, func(Skills) []core.Gate { return nil }},
	}
}

// Teach takes random weights through stages 0 and 1, and returns the taught
// member. If a gate is not passed it returns the stages so far, and an error.
// The prompt layout is the one that completed the shape, or else the game's first.
func (e Setup) Teach(ctx context.Context, shape model.Shape, plan Teaching, gates Gates) (*core.Member, []Stage, error) {
	if err := cmp.Or(e.Validate(), plan.Validate(), gates.Validate()); err != nil {
		return nil, nil, err
	}
	untaught, err := e.untaught(shape)
	if err != nil {
		return nil, nil, err
	}
	var stages []Stage
	take := func(student *core.Member, c stagePlan) (*core.Member, error) {
		path := e.path("teaching", c.name+".zst")
		stage, err := store.Once(path, stageFormat, func() (Stage, error) { return e.teach(ctx, student, c, plan.ValidationBoards) })
		if err != nil {
			return nil, err
		}
		if gates := c.gates(stage.Skills); !slices.Equal(gates, stage.Gates) {
			stage.Gates = gates
			err = store.WriteFile(path, stageFormat, stage)
		}
		stages = append(stages, stage)
		if err := cmp.Or(err, passed(stage.Gates, "teach for longer")); err != nil {
			return nil, fmt.Errorf("stage %q: %w", c.name, err)
		}
		return e.certify(stage, student)
	}

	stagePlans := plan.stagePlans(gates)
	formed, err := take(untaught, stagePlans[0])
	if err != nil {
		return nil, stages, err
	}
	taught, err := take(formed, stagePlans[1])
	if err == nil && plan.Control {
		_, err = take(formed, stagePlans[2])
	}
	return taught, stages, err
}

// FailedGate reports whether teaching in the setup's folder has stopped at one.
func (e Setup) FailedGate() bool {
	return slices.ContainsFunc([]string{formStage, taughtStage}, func(name string) bool {
		var stage Stage
		return store.ReadFile(e.path("teaching", name+".zst"), stageFormat, &stage) == nil && missed(stage.Gates) != nil
	})
}

// certify returns the member of a stage that has passed. Its card is brought up to date if the gates have changed since it was taught.
func (e Setup) certify(stage Stage, student *core.Member) (*core.Member, error) {
	m, err := e.load(stage.Member)
	if err != nil {
		return nil, err
	}
	card, gates := m.Card(), append(student.Card().Gates, stage.Gates...)
	if slices.Equal(card.Gates, gates) {
		return m, nil
	}
	card.Gates = gates
	if m, err = m.Kind().New(m.Weights(), card); err != nil {
		return nil, err
	}
	return m, m.Save(e.path(stage.Member))
}

// untaught returns a member of random weights, but for any donor's.
func (e Setup) untaught(shape model.Shape) (*core.Member, error) {
	kind := e.teacher().Kind()
	shape, _ = kind.Shape(kind.LayoutOf(shape), shape) // the layout is one of the kind's
	weights, err := model.NewWeights(shape, e.Seed)
	card := core.Card{Temperature: 1}
	if err == nil && e.Donor != nil {
		card.Ancestors, err = []string{e.Donor.Identity()}, borrow(weights, e.Donor)
		if e.Donor.Kind() == kind {
			card.Boards = e.Donor.Met() // a sealed board may be among them
		}
	}
	if err != nil {
		return nil, err
	}
	return kind.New(weights, card)
}

// prepare returns a stage's training, its samples, and the held-out ones that choose its checkpoint.
func (e Setup) prepare(student *core.Member, c stagePlan, validationBoards int) (job trainer.Job, samples, heldOut dataset, err error) {
	teacher, layout := e.teacher(), student.Layout()
	curriculum := teacher.Curriculum(layout)
	rules, err := e.atEveryBudget(curriculum.Taught)
	samples = dataset{teacher, layout, e.Draw(training, c.boards, c.schedule.Steps*c.schedule.Batch), rules, c.silent}
	heldOut = dataset{teacher, layout, e.Draw(validation, "checkpoints", validationBoards), rules, c.silent}
	return trainer.Job{
		Start: student.Weights(), Schedule: c.schedule, Seed: samples.boards.Origin().Seed, Checkpoint: e.path("teaching", c.name+".checkpoint"),
		Tokens:  samples.boards.Len() * curriculum.CallTokens,
		Example: func(index int, into *model.Example) error { return samples.fill(index, into, Policy{uniformWeight: 1}) },
		Score:   func(ctx context.Context, w model.Weights) (float64, error) { return e.heldOutScore(ctx, w, heldOut) },
	}, samples, heldOut, err
}

func (e Setup) teach(ctx context.Context, student *core.Member, c stagePlan, validationBoards int) (Stage, error) {
	job, samples, heldOut, err := e.prepare(student, c, validationBoards)
	if err != nil {
		return Stage{}, err
	}
	job.Record = e.recorder("teaching-" + c.name)
	result, err := e.train(ctx, "teaching "+c.name, job)
	if err != nil {
		return Stage{}, err
	}

	exams := e.Draw(validation, "gates", validationBoards)
	card := childCard(student, c.name, samples.rules, samples.boards, heldOut.boards, exams)
	trained, err := student.Kind().New(result.Weights, card)
	if err != nil {
		return Stage{}, err
	}
	stage := Stage{Name: c.name, Member: memberFile(c.name), Identity: trained.Identity(), Rounds: result.Rounds, Chosen: result.Chosen}
	// A card need not name the dialogue's rules if the game can tell them from its list.
	if !reflect.DeepEqual(trained.Player().(game.Trained).TrainedUnder(), e.Rules) {
		card.Treatment = e.Rules
	}
	examiner := e.examiner()
	examiner.deaf = c.name == formStage
	if stage.Skills, err = examiner.Measure(ctx, trained.Player(), exams); err != nil {
		return Stage{}, err
	}
	if stage.Gates = c.gates(stage.Skills); missed(stage.Gates) == nil {
		card.Gates = append(card.Gates, stage.Gates...)
	}
	_, err = e.saveMember(result.Weights, card, stage.Member, job.Checkpoint)
	return stage, err
}

// heldOutScore is the mean quality of the candidates, on what the seat holds, in held-out taught calls.
func (e Setup) heldOutScore(ctx context.Context, weights model.Weights, heldOut dataset) (float64, error) {
	student, err := e.teacher().Kind().New(weights, core.Card{Temperature: 1})
	if err != nil {
		return 0, err
	}
	return e.average(ctx, heldOut.boards.Len(), func(ctx context.Context, index int) (float64, error) {
		call, err := heldOut.call(index)
		if err != nil {
			return 0, err
		}
		x := newExam(ctx, e.Game, student.Player(), random.Stream(e.Seed, "grade", uint64(index)))
		quality := call.Grade(x)
		return quality, x.err
	})
}
