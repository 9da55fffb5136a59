package selfplay

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/member"
	"github.com/frugal/frugal/internal/model"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/trainer"
)

// Teaching is the plan for stages 0 and 1.
type Teaching struct {
	// Form is stage 0: a legal record, and the best matching for the seat's own view.
	Form trainer.Schedule `json:"form"`
	// Comprehension is stage 1: the same, with what the partner has stated.
	Comprehension trainer.Schedule `json:"comprehension"`
	// Control also trains stage 1 with empty transcripts, to show what more training alone gives.
	Control bool `json:"control"`
	// ValidationBoards is how many held-out boards choose a checkpoint, and how many others face the gates.
	ValidationBoards int `json:"validation_boards"`
}

// A Stage is the outcome of one stage of teaching.
type Stage struct {
	Name string `json:"name"`
	// Member is the file of the stage's member, within the lab's folder.
	Member   string          `json:"member"`
	Identity string          `json:"identity"`
	Rounds   []trainer.Round `json:"rounds"`
	Chosen   int             `json:"chosen_round"`
	Skills   Skills          `json:"skills"`
	Gates    []member.Gate   `json:"gates"`
}

var stageFormat = store.Format{Name: "teaching stage", Version: 1}

// The stages' names.
const (
	formStage    = "form"
	taughtStage  = "taught"
	controlStage = "taught-control"
)

// tokensPerCall is about what a prompt and its record hold.
const tokensPerCall = 80

// course is one stage, ready to run.
type course struct {
	name string
	// boards names the boards, which stage 1 shares with its control.
	boards   string
	schedule trainer.Schedule
	silent   bool
	gates    func(Skills) []member.Gate
}

// courses returns stage 0, stage 1, and its control.
func (t Teaching) courses(gates Gates) [3]course {
	return [3]course{
		{formStage, formStage, t.Form, true, gates.ofForm},
		{taughtStage, taughtStage, t.Comprehension, false, gates.ofComprehension},
		{controlStage, taughtStage, t.Comprehension, true, func(Skills) []member.Gate { return nil }},
	}
}

// Teach takes random weights through stages 0 and 1, and returns the taught
// member. If a gate is not passed it returns the stages so far, and an error.
func (l Lab) Teach(ctx context.Context, shape model.Shape, plan Teaching, gates Gates) (*member.Member, []Stage, error) {
	weights, err := model.NewWeights(member.Shape(shape), l.Seed)
	if err != nil {
		return nil, nil, err
	}
	untaught, err := member.New(weights, member.Card{Temperature: 1})
	if err != nil {
		return nil, nil, err
	}
	var stages []Stage
	take := func(pupil *member.Member, c course) (*member.Member, error) {
		path := l.path("teaching", c.name+".zst")
		stage, err := store.Once(path, stageFormat, func() (Stage, error) { return l.teach(ctx, pupil, c, plan.ValidationBoards) })
		if err != nil {
			return nil, err
		}
		stages = append(stages, stage)
		if err := passed(stage.Gates); err != nil {
			return nil, fmt.Errorf("stage %q: %w", c.name, err)
		}
		return member.Load(l.path(stage.Member))
	}

	courses := plan.courses(gates)
	formed, err := take(untaught, courses[0])
	if err != nil {
		return nil, stages, err
	}
	taught, err := take(formed, courses[1])
	if err == nil && plan.Control {
		_, err = take(formed, courses[2])
	}
	return taught, stages, err
}

// prepare returns a course's training, its lessons, and the held-out ones that choose its checkpoint.
func (l Lab) prepare(start model.Weights, c course, validationBoards int) (job trainer.Job, lessons, heldOut syllabus, err error) {
	rules, err := atEveryBudget(l.Rules, allArms, 4)
	lessons = syllabus{l.draw(boards.Training, c.boards, c.schedule.Steps*c.schedule.Batch), rules, c.silent}
	heldOut = syllabus{l.draw(boards.Validation, "checkpoints", validationBoards), rules, c.silent}
	return trainer.Job{
		Start: start, Schedule: c.schedule, Seed: lessons.boards.Seed, Checkpoint: l.path("teaching", c.name+".checkpoint"),
		Tokens: lessons.boards.Len() * tokensPerCall,
		Example: func(index int, into *model.Example) error {
			call, err := lessons.call(index)
			if call.even = 1; err == nil {
				call.fill(into)
			}
			return err
		},
		Score: func(ctx context.Context, w model.Weights) (float64, error) { return l.grade(ctx, w, heldOut) },
	}, lessons, heldOut, err
}

func (l Lab) teach(ctx context.Context, pupil *member.Member, c course, validationBoards int) (Stage, error) {
	job, lessons, heldOut, err := l.prepare(pupil.Weights(), c, validationBoards)
	if err != nil {
		return Stage{}, err
	}
	result, err := l.train(ctx, "teaching "+c.name, job)
	if err != nil {
		return Stage{}, err
	}

	exams := l.draw(boards.Validation, "gates", validationBoards)
	card := descend(pupil, c.name, lessons.rules, lessons.boards, heldOut.boards, exams)
	graduate, err := member.New(result.Weights, card)
	if err != nil {
		return Stage{}, err
	}
	stage := Stage{Name: c.name, Member: memberFile(c.name), Identity: graduate.Identity(), Rounds: result.Rounds, Chosen: result.Chosen}
	var examined agents.Agent = graduate
	if c.name == formStage {
		examined = deaf{graduate}
	}
	if stage.Skills, err = l.examiner().Measure(ctx, examined, exams); err != nil {
		return Stage{}, err
	}
	if stage.Gates = c.gates(stage.Skills); passed(stage.Gates) == nil {
		card.Gates = append(card.Gates, stage.Gates...)
	}
	_, err = l.keep(result.Weights, card, job.Checkpoint)
	return stage, err
}

// grade is the mean quality of the candidates, on what the seat holds, in held-out taught calls.
func (l Lab) grade(ctx context.Context, weights model.Weights, heldOut syllabus) (float64, error) {
	pupil, err := member.New(weights, member.Card{Temperature: 1})
	if err != nil {
		return 0, err
	}
	return l.average(ctx, heldOut.boards.Len(), func(ctx context.Context, index int) (mean, error) {
		call, err := heldOut.call(index)
		x := exam{ctx: ctx, player: pupil, random: random.Stream(l.Seed, "grade", uint64(index)), err: err}
		quality := x.quality(call.seen, call.table)
		return quality, x.err
	})
}

// deaf examines a member as stage 0 taught it, with an empty transcript.
type deaf struct{ agents.Agent }

func (d deaf) Act(ctx context.Context, seen conductor.Observation, r *rand.Rand) (conductor.Reply, error) {
	seen.Transcript = nil
	return d.Agent.Act(ctx, seen, r)
}
