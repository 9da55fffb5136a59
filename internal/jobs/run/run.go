package run

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/games/assignment/pilot"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/store/metrics"
	"github.com/frugal/frugal/selfplay"
)

// Step is how far to take a run.
type Step int

// The steps, in order.
const (
	Pilot Step = iota
	Teach
	SelfPlay
	Evaluate
)

// The members that a run leaves at the top of its folder.
const (
	TaughtFile = "taught.member"
	FrozenFile = "frozen.member"
)

var (
	folderFormat  = store.Format{Name: "run", Version: 1}
	outcomeFormat = store.Format{Name: "run outcome", Version: 1}
)

const outcomeFile = "outcome.zst"

// Options change how a run is carried out, and never its result.
type Options struct {
	// Log receives the progress of training, and Evaluation.Progress that of the last step.
	Log        io.Writer
	Evaluation evaluation.Options
	// Label, unless it is empty, is given to the folder.
	Label string
	// TensorBoard also writes the metrics in that program's format.
	TensorBoard bool
	// Shelf may have steps that need not be done again.
	Shelf Shelf
}

// A History is what the steps before the evaluation gave.
type History struct {
	Pilot *pilot.Result `json:"pilot,omitempty"`
	selfplay.History
}

// An Outcome is what the steps that were taken gave.
type Outcome struct {
	History History `json:"history"`
	// Lineage names the one whose member is in [FrozenFile].
	Lineage string             `json:"lineage,omitempty"`
	Result  *evaluation.Result `json:"result,omitempty"`
	// Lead is the frozen member's score in the full dialogue less that of the
	// member that self-play began from, paired by test board.
	Lead *evaluation.Estimate `json:"lead,omitempty"`
	// Sealed holds the verdicts on Result. If there are none, NoVerdicts says why.
	Sealed     *experiment.Result `json:"sealed,omitempty"`
	NoVerdicts string             `json:"no_verdicts,omitempty"`
}

// programme is a run under way.
type programme struct {
	Outcome
	config   config.Config
	options  Options
	training selfplay.Setup
	// start is the member that self-play begins from, and frozen the one that it ends with.
	start, frozen *core.Member
	testBoards    game.Boards
}

// Run takes a run up to and including a step. With an error it also returns
// what the steps before gave.
func Run(ctx context.Context, dir string, s config.Config, until Step, options Options) (_ Outcome, err error) {
	p := &programme{config: s, options: options}
	if _, early := Early(dir); !early {
		if err := s.Validate(); err != nil {
			return Outcome{}, err
		}
	}
	if err := hasStep(s, until); err != nil {
		return Outcome{}, err
	}
	if p.training, err = s.Setup(dir); err != nil {
		return Outcome{}, err
	}
	p.training.Workers, p.training.Machines, p.training.Log = options.Evaluation.Workers, options.Evaluation.Machines, options.Log
	if p.training.Donor, err = s.Donor(); err != nil {
		return Outcome{}, err
	}
	if s.Start != config.RandomWeights {
		if p.start, err = players.OpenMember(p.training.Game, s.Start); err != nil {
			return Outcome{}, err
		}
	}
	recipe, err := s.Stored()
	if err != nil {
		return Outcome{}, err
	}
	folder, err := store.AmendFolder(dir, folderFormat, recipe, func(folder *store.Folder, stored config.Config) (_ config.Config, err error) {
		recipe, err = p.amend(folder, stored, recipe)
		return recipe, err
	})
	if err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, folder.Close()) }()
	if err := store.SetLabel(dir, options.Label); err != nil {
		return Outcome{}, err
	}
	curves, err := metrics.Open(dir, options.TensorBoard)
	if err != nil {
		return Outcome{}, err
	}
	defer func() { err = errors.Join(err, curves.Close()) }()
	p.training.Record, p.training.Name = curves.Add, Name(dir, s)

	for step, take := range []func(context.Context) error{p.pilot, p.teach, p.selfPlay, p.evaluate}[:until+1] {
		if err := p.borrow(recipe, Step(step)); err != nil {
			return p.Outcome, err
		}
		if err := take(ctx); err != nil {
			return p.Outcome, err
		}
	}
	if until < Evaluate && finished(dir) {
		return p.Outcome, nil // the stored outcome says more
	}
	return p.Outcome, store.WriteFile(folder.Path(outcomeFile), outcomeFormat, p.Outcome)
}

// plainLabel is short and simple enough to be part of a name. A sweep's list of settings is not.
var plainLabel = regexp.MustCompile(`^[\pL\pN _.-]{1,40}$`)

// Name is that of a run's lineages: its seed, after any plain label.
func Name(dir string, s config.Config) string {
	name := fmt.Sprint("seed-", s.Seed)
	switch label := store.Label(dir); {
	case isEarly(s): // an early run's members have their names already
		return ""
	case plainLabel.MatchString(label):
		return strings.ReplaceAll(label, " ", "-") + "-" + name
	}
	return name
}

// Config returns the settings of a run, finished or not.
func Config(dir string) (s config.Config, err error) {
	err = store.ReadRecipe(dir, folderFormat, &s)
	return s, err
}

// Early returns the settings of a run that release 0.1 began. They are held
// to no later defaults or limits, so that its command still finds its results.
func Early(dir string) (s config.Config, ok bool) {
	s, err := Config(dir)
	return s, err == nil && isEarly(s)
}

// isEarly goes by the prompt's layout, which every later run of the first game states.
func isEarly(s config.Config) bool { return s.Game == "" && s.Model.Layout == nil }

// hasStep refuses to be asked for a step that the config leaves out.
func hasStep(s config.Config, step Step) error {
	switch {
	case step == Pilot && s.Pilot.Boards == 0:
		return errors.New("the study file has no pilot: set boards under [pilot]")
	case step == Teach && s.Start != config.RandomWeights:
		return fmt.Errorf("the run starts from %s, which is already taught: set start = %q", s.Start, config.RandomWeights)
	}
	return nil
}

func finished(dir string) bool {
	_, outcome, err := Open(dir)
	return err == nil && outcome.Result != nil
}

func (p *programme) pilot(ctx context.Context) error {
	if p.config.Pilot.Boards == 0 {
		return nil
	}
	result, err := pilot.Run(ctx, p.training, p.config.Pilot)
	if err == nil {
		p.History.Pilot, p.training.Rules = &result, result.Chosen
	}
	return err
}

func (p *programme) teach(ctx context.Context) error {
	if p.start != nil {
		return nil
	}
	shape, err := p.config.Shape()
	if err != nil {
		return err
	}
	if p.start, p.History.Teaching, err = p.training.Teach(ctx, shape, p.config.Teaching, p.config.Gates); err != nil {
		return err
	}
	return p.start.Save(filepath.Join(p.training.Dir, TaughtFile))
}

func (p *programme) selfPlay(ctx context.Context) (err error) {
	if p.History.Lineages, err = p.training.SelfPlay(ctx, p.start, p.config.SelfPlay, p.config.Gates); err != nil {
		return err
	}
	best := selfplay.Best(p.History.Lineages)
	if p.frozen, err = load(p.training, best.Frozen.Member); err != nil {
		return err
	}
	p.Lineage = best.Name
	return p.frozen.Save(filepath.Join(p.training.Dir, FrozenFile))
}

// load reads a member from a file within a run's folder.
func load(training selfplay.Setup, file string) (*core.Member, error) {
	player, err := training.Game.Members.Load(filepath.Join(training.Dir, file))
	return core.Of(player), err
}
