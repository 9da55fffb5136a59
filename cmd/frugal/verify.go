package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/crossplay"
	"github.com/frugal/frugal/internal/dialop"
	"github.com/frugal/frugal/internal/e1"
	"github.com/frugal/frugal/internal/evaluation"
	"github.com/frugal/frugal/internal/players"
	"github.com/frugal/frugal/internal/run"
	"github.com/frugal/frugal/internal/studies"
	"github.com/frugal/frugal/internal/task"
)

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify DIR",
		Short: "Work a stored result out again from its transcripts",
		Long: `Work a stored result out again from its transcripts.

DIR is a folder made by 'frugal eval', 'run', 'crossplay', 'e1' or 'study'. The exit status
is 0 only if every checksum holds, each episode is there once and on the board that the recipe
gives, every transcript replays through the Conductor as it was logged, and the digest,
every figure and every verdict come out as reported. Finished ladders are checked too.
Training keeps no transcripts, so its figures and receipts are only compared with their
stored copies.

No player is called, so this cannot show who wrote the transcripts. With --play the
members play everything again, and must give the same digests.`,
		Example: `  frugal verify runs/exact
  frugal verify runs/e1 --play`,
		Args: arguments("the folder of an evaluation, a run, an experiment or a study"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	play := cmd.Flags().Bool("play", false, "also play the members again, and compare digests")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		verified, err := verifyFolder(cmd, args[0], *workers, *play)
		if err != nil {
			return err
		}
		playedAgain := *play && len(verified) > 0
		if *asJSON {
			return printJSON(cmd, map[string]any{"verified": verified, "played_again": playedAgain})
		}
		if run.Is(args[0]) {
			fmt.Fprintf(cmd.OutOrStdout(), "%s holds: its steps, members and practice conversations are as reported\n", args[0])
		}
		if stored, err := e1.Open(args[0]); err == nil {
			fmt.Fprintf(cmd.OutOrStdout(), "%s holds: its verdicts follow from registration %s\n", stored.Dir, stored.Result.Registration.Fingerprint)
			for _, set := range stored.Result.Sets {
				fmt.Fprintf(cmd.OutOrStdout(), "  %s: %v\n", set.Name, set.Opening)
			}
		}
		for _, v := range verified {
			fmt.Fprintf(cmd.OutOrStdout(), "%s holds: %d episodes replayed, %d failed, digest %s\n", v.Folder, v.Episodes, v.Failed, v.Digest)
		}
		if playedAgain {
			fmt.Fprintln(cmd.OutOrStdout(), "Playing again gave the same digests")
		}
		return nil
	}
	return cmd
}

// A verifiedFolder is an evaluation that passed every check.
type verifiedFolder struct {
	Folder   string `json:"folder"`
	Digest   string `json:"digest"`
	Episodes int    `json:"episodes"`
	Failed   int    `json:"failed"`
}

// verifyFolder checks an evaluation, or a run or an experiment and each of its evaluations.
func verifyFolder(cmd *cobra.Command, dir string, workers int, play bool) (verified []verifiedFolder, err error) {
	evaluations := []string{dir}
	switch {
	case run.Is(dir):
		evaluations, err = run.Verify(cmd.Context(), dir)
	case dialop.Is(dir):
		return verifyDialOp(cmd, dir)
	case studies.Is(dir):
		return verifyStudy(cmd, dir)
	case task.Is(dir):
		return nil, fmt.Errorf("%s: is a task, and stores no result: 'frugal task test' checks its seal and works every figure out afresh", dir)
	case crossplay.Is(dir):
		evaluations, err = crossplay.Verify(dir)
	case e1.Is(dir):
		var stored *e1.Stored
		if stored, err = e1.Open(dir); err == nil {
			evaluations, err = stored.Verify()
		}
	}
	for i := 0; err == nil && i < len(evaluations); i++ {
		var more []verifiedFolder
		more, err = verifyEvaluation(cmd, evaluations[i], workers, play)
		verified = append(verified, more...)
	}
	return verified, err
}

// verifyEvaluation checks the evaluation in dir, and then its finished ladders.
func verifyEvaluation(cmd *cobra.Command, dir string, workers int, play bool) ([]verifiedFolder, error) {
	stored, err := evaluation.Open(dir)
	if err != nil {
		return nil, err
	}
	ladders, err := stored.Ladders()
	if err != nil {
		return nil, err
	}
	var team evaluation.Team
	if play {
		if guest, found := players.Guest(stored.Recipe.Players); found {
			return nil, fmt.Errorf("%s: --play would call %q, which need not repeat itself: verify without it", stored.Dir, guest.Source)
		}
		if team, err = players.Team(stored.Recipe.Players, stored.Dir); err != nil {
			return nil, err
		}
	}
	options, closeProgress := evaluationOptions(cmd, workers)
	defer closeProgress()
	var verified []verifiedFolder
	for _, each := range append([]*evaluation.Stored{stored}, ladders...) {
		result, err := each.Verify(cmd.Context(), options)
		if err == nil && play {
			err = each.PlayAgain(cmd.Context(), team, options)
		}
		if err != nil {
			return nil, err
		}
		verified = append(verified, verifiedFolder{each.Dir, result.Digest, each.Recipe.Episodes() - result.Failed(), result.Failed()})
	}
	return verified, nil
}
