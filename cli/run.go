package cli

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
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
carries it further. So does one with more generations or, after a failed gate, with
other gates or teaching.`

func newRunCommand() *cobra.Command {
	return newStepCommand(run.Evaluate, &cobra.Command{
		Use:   "run [STUDY.toml]",
		Short: "Train a team by self-play, test it against its controls, and write a report",
		Long: `Train a team by self-play, test it against its controls, and write a report.

With no file this is the quick recipe, which takes a few minutes. The built-in taught
member plays generations of conversations and learns from the better replies. It is
then frozen, and plays every arm on sealed boards, for E1's verdicts and a report.`,
		Example: `  frugal run
  frugal run examples/study.toml --out runs/mine --json`,
	})
}

func newPilotCommand() *cobra.Command {
	return newStepCommand(run.Pilot, &cobra.Command{
		Use:     "pilot [STUDY.toml]",
		Short:   "Sweep turns and question allowance with scripted players",
		Example: `  frugal pilot`,
	})
}

func newTeachCommand() *cobra.Command {
	return newStepCommand(run.Teach, &cobra.Command{
		Use:   "teach [STUDY.toml]",
		Short: "Teach a member form and comprehension, from random weights",
		Long: `Teach a member form and comprehension, from random weights.

Stage 0 covers legal records and the best decision for the seat's own view. Stage 1 adds
what a partner has stated. Neither covers what to say or when to agree. Each ends at a
gate, and the member that passes both is left in taught.member.`,
		Example: `  frugal teach --out runs/taught
  frugal eval --player runs/taught/taught.member`,
	})
}

func newSelfPlayCommand() *cobra.Command {
	return newStepCommand(run.SelfPlay, &cobra.Command{
		Use:   "selfplay [STUDY.toml]",
		Short: "Let a taught member learn a policy by playing itself, and freeze it",
		Long: `Let a taught member learn a policy by playing itself, and freeze it.

Each generation tries several replies at one turn of each fresh board, and the next learns
from those that ended better. The best on held-out boards is left in frozen.member.`,
		Example: `  frugal selfplay --player runs/taught/taught.member --out runs/team
  frugal eval --player runs/team/frozen.member`,
	})
}

// newStepCommand completes a command that takes a run as far as one step.
func newStepCommand(until run.Step, cmd *cobra.Command) *cobra.Command {
	cmd.Long = cmp.Or(cmd.Long, cmd.Short+".") + studyHelp
	cmd.Args = optionalArgument("a study file")
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `folder` for all that the run makes (default under runs/, named for its settings)")
	flags, label := cmd.Flags(), addLabelFlag(cmd)
	seed := addSeedFlag(cmd, "seed", "the `number` that fixes every random draw (default the study file's)")
	addGameFlag(cmd)
	var player string
	tensorBoard := new(bool)
	if until >= run.Teach {
		tensorBoard = addTensorBoardFlag(cmd)
		addRemoteFlags(cmd)
	}
	if until >= run.SelfPlay {
		flags.StringVar(&player, "player", "", "the `member` that self-play starts from (default the study file's, or the game's built-in taught one)")
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		g, err := studiedGame(cmd, args)
		if err != nil {
			return err
		}
		var files []settings.File
		for _, path := range args {
			file, err := settings.Load(path)
			if err != nil {
				return err
			}
			if files = append(files, file); file.Has("sweep") {
				return file.Placed(settings.Invalid("sweep", hint(cmd, "a file with this table is for 'frugal sweep'")))
			}
		}
		s, err := readConfig(g, until, player, *out, files...)
		if err != nil {
			return err
		}
		if flags.Changed("seed") {
			s.Seed = *seed
		}
		recipe, unspelt := s.Stored()
		id, err := store.ShortHash(recipe)
		if err := cmp.Or(unspelt, err); err != nil {
			return err
		}
		dir := cmp.Or(*out, filepath.Join("runs", "run-"+id))
		if err := keepPrivate(cmd, dir, filesAmong(append(args, s.Sources()...)...)...); err != nil {
			return err
		}

		outcome, err := withOptions(cmd, *workers, func(options evaluation.Options) (run.Outcome, error) {
			return run.Run(cmd.Context(), dir, s, until, run.Options{Log: cmd.ErrOrStderr(), Evaluation: options, Label: *label, TensorBoard: *tensorBoard})
		})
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
		if err := printOutcome(cmd, g, dir, outcome); err != nil || page.Page == "" {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "The report is %s\n", page.Page)
		return err
	}
	return cmd
}

// studiedGame returns the game that --game names, or else the one that a study file does.
func studiedGame(cmd *cobra.Command, files []string) (*game.Any, error) {
	if flag := cmd.Flag("game"); !flag.Changed && len(files) > 0 {
		name, err := config.GameOf(files[0])
		if err != nil {
			return nil, err
		}
		_ = flag.Value.Set(name) // a name that is no game's is reported with its line, when the file is read
	}
	return chosenGame(cmd)
}

// readConfig lays any study files over a step's defaults. The rules that they leave out are those
// that the starting member trained under.
func readConfig(g *game.Any, until run.Step, player, out string, files ...settings.File) (s config.Config, err error) {
	if s, early := run.Early(out); early {
		type unchecked config.Config // the folder refuses any change
		for _, file := range files {
			err = cmp.Or(err, file.Decode((*unchecked)(&s)))
		}
		s.Start = cmp.Or(player, s.Start)
		return s, err
	}
	read := func(rules any) (config.Config, error) {
		s, err := config.Default(g)
		switch s.Rules = rules; {
		case err != nil:
			return s, err
		case until == run.Pilot && g.Name != game.First:
			return s, fmt.Errorf("%s has no pilot", g.Name)
		case until == run.Pilot:
			s.Pilot.Boards = 2000
		case until == run.Teach:
			s.Start = config.RandomWeights
		}
		if stored, err := run.Config(out); out != "" && err == nil && players.IsBuiltin(stored.Start) && s.Start != config.RandomWeights {
			s.Start = stored.Start
		}
		for _, file := range files {
			err = cmp.Or(err, file.Decode(&s))
		}
		s.Start = cmp.Or(player, s.Start)
		return s, err
	}
	s, err = read(g.Rules)
	if err != nil || s.Start == config.RandomWeights {
		return s, err
	}
	start, err := players.OpenMember(g, s.Start)
	if err != nil {
		return s, err
	}
	rules, err := players.Rules(g, start.Player())
	if err != nil {
		return s, err
	}
	return read(rules)
}
