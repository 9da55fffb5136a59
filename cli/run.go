package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/internal/jobs/folders"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/report"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/internal/text/settings"
)

const studyHelp = `

A study file changes any setting; examples/study.toml explains them all. The same
command again resumes the folder. With the same study file, a later step's command
carries it further.`

func newRunCommand() *cobra.Command {
	return newStepCommand(run.Evaluate, config.Default(), &cobra.Command{
		Use:   "run [STUDY.toml]",
		Short: "Run the whole programme: self-play, then the arms beside the rungs",
		Long: `Run the whole programme: self-play, then the arms beside the rungs.

With no file this is the quick recipe, which takes a few minutes. The built-in taught
member plays three generations of conversations and learns from the better ones. It is
then frozen, and plays every arm on sealed boards, for E1's verdicts and a report.`,
		Example: `  frugal run
  frugal run examples/study.toml --out runs/mine --json`,
	})
}

func newPilotCommand() *cobra.Command {
	defaults := config.Default()
	defaults.Pilot.Boards = 2000
	return newStepCommand(run.Pilot, defaults, &cobra.Command{
		Use:     "pilot [STUDY.toml]",
		Short:   "Sweep turns and question allowance with scripted players",
		Example: `  frugal pilot`,
	})
}

func newTeachCommand() *cobra.Command {
	defaults := config.Default()
	defaults.Start = config.RandomWeights
	return newStepCommand(run.Teach, defaults, &cobra.Command{
		Use:   "teach [STUDY.toml]",
		Short: "Teach a member form and comprehension, from random weights",
		Long: `Teach a member form and comprehension, from random weights.

Stage 0 covers legal records and the best matching for the seat's own view. Stage 1 adds
what a partner has stated. Neither covers what to say or when to agree. Each ends at a
gate, and the member that passes both is left in taught.member.`,
		Example: `  frugal teach --out runs/taught
  frugal eval --player runs/taught/taught.member`,
	})
}

func newSelfPlayCommand() *cobra.Command {
	return newStepCommand(run.SelfPlay, config.Default(), &cobra.Command{
		Use:   "selfplay [STUDY.toml]",
		Short: "Let a taught member learn a policy by playing itself, and freeze it",
		Long: `Let a taught member learn a policy by playing itself, and freeze it.

Each generation plays fresh boards several times over, and the next learns from the
conversations that went better. The best on held-out boards is left in frozen.member.`,
		Example: `  frugal selfplay --player runs/taught/taught.member --out runs/team
  frugal eval --player runs/team/frozen.member`,
	})
}

// newStepCommand completes a command that takes a run as far as one step.
func newStepCommand(until run.Step, s config.Config, cmd *cobra.Command) *cobra.Command {
	cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + studyHelp
	cmd.Args = optionalArgument("a study file")
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `folder` for all that the run makes (default under runs/, named for its settings)")
	flags, dial := cmd.Flags(), func() (evaluation.Machines, func(), error) { return nil, func() {}, nil }
	seed := addSeedFlag(cmd, "seed", "the `number` that fixes every random draw (default the study file's)")
	var player string
	if until >= run.Teach {
		dial = addRemoteFlags(cmd)
	}
	if until >= run.SelfPlay {
		flags.StringVar(&player, "player", "", "the `member` that self-play starts from (default the study file's, or "+s.Start+")")
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := readConfig(s, args, player)
		if err != nil {
			return err
		}
		if flags.Changed("seed") {
			s.Seed = *seed
		}
		id, err := store.ShortHash(s)
		if err != nil {
			return err
		}
		dir := cmp.Or(*out, filepath.Join("runs", "run-"+id))
		if err := keepPrivate(cmd, dir, filesAmong(append(args, s.Start)...)...); err != nil {
			return err
		}

		machines, hangUp, err := dial()
		if err != nil {
			return err
		}
		defer hangUp()
		options, closeProgress := evaluationOptions(cmd, *workers)
		options.Machines = machines
		outcome, err := run.Run(cmd.Context(), dir, s, until, run.Options{Log: cmd.ErrOrStderr(), Evaluation: options})
		closeProgress()
		var page report.Files
		if err == nil && until == run.Evaluate {
			page, err = folders.Report(cmd.Context(), dir, "")
		}
		switch {
		case err != nil:
			// What a stage measured explains why its gate stopped the run.
			return cmp.Or(printTeaching(cmd.ErrOrStderr(), outcome.History.Teaching), error(inFolderError{err, dir}))
		case *asJSON:
			return printJSON(cmd, outcomeJSON(dir, outcome))
		}
		if err := printOutcome(cmd, dir, outcome); err != nil || page.Page == "" {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "The report is %s\n", page.Page)
		return err
	}
	return cmd
}

// readConfig lays any study files over the defaults. The rules that they leave out are those
// that the starting member trained under.
func readConfig(defaults config.Config, files []string, player string) (config.Config, error) {
	read := func() (s config.Config, err error) {
		s = defaults
		for _, file := range files {
			err = cmp.Or(err, settings.Read(file, &s))
		}
		s.Start = cmp.Or(player, s.Start)
		return s, err
	}
	s, err := read()
	if err != nil || s.Start == config.RandomWeights {
		return s, err
	}
	start, err := assignment.Member(s.Start)
	if err != nil {
		return s, err
	}
	if rules, trained := start.TrainedUnder().(conductor.Rules); trained {
		defaults.Rules = rules
	}
	return read()
}
