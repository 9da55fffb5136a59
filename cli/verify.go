package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/companions/task"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/jobs/run"
	"github.com/frugal/frugal/internal/jobs/verify"
)

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify DIR",
		Short: "Work a stored result out again from its transcripts",
		Long: `Work a stored result out again from its transcripts.

DIR is a folder made by 'frugal eval', 'run', 'crossplay', 'e1', 'study' or 'task'. The exit status
is 0 only if every checksum holds, each episode is there once and on the board that the recipe
gives, every transcript replays through the Conductor as it was logged, and the digest,
every figure and every verdict come out as reported. Finished ladders are checked too,
as are the stored replies of chat: and exec: players, and a run's seal, registration and log
of openings. In a task's folder it checks the splits and models, which is no opening.
Training keeps no transcripts, so its figures and receipts are only compared with their
stored copies.

No player is called, so this cannot show who wrote the transcripts. With --play the
members play everything again, and must give the same digests.`,
		Example: `  frugal verify runs/exact
  frugal verify runs/e1 --play`,
		Args: arguments("the folder of an evaluation, a run, an experiment, a study or a task"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	play := cmd.Flags().Bool("play", false, "also play the members again, and compare digests")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, closeProgress := evaluationOptions(cmd, *workers)
		verified, err := verify.Folder(cmd.Context(), args[0], *play, options)
		closeProgress()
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
		if task.Is(args[0]) {
			fmt.Fprintf(cmd.OutOrStdout(), "%s holds: its splits have their fingerprints, and its models and log open\n", args[0])
		}
		if stored, err := experiment.Open(args[0]); err == nil {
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
