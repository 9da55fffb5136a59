package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/jobs/folders"
)

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify DIR",
		Short: "Work a stored result out again from its transcripts",
		Long: `Work a stored result out again from its transcripts.

DIR is any folder that Frugal made, of any game. The exit status is 0 only if
every checksum holds, each episode is there once and on the board that the recipe
gives, every transcript replays through its game as it was logged, and the digest,
every figure and every verdict come out as reported. Finished ladders are checked too,
as are the stored replies of chat: and exec: players, and a run's seal, registration and log
of openings. In a task's folder it checks the splits and models, which is no opening.
Training keeps no transcripts, so its figures and receipts are only compared with their
stored copies.

No player is called, so this cannot show who wrote the transcripts. With --play the
members play everything again, and must give the same digests.`,
		Example: `  frugal verify runs/exact
  frugal verify runs/e1 --play`,
		Args: arguments("a folder that Frugal made"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	play := cmd.Flags().Bool("play", false, "also play the members again, and compare digests")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, closeProgress := evaluationOptions(cmd, *workers)
		found, err := folders.Verify(cmd.Context(), args[0], *play, options)
		closeProgress()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, found)
		}
		lines := found.Findings
		for _, v := range found.Verified {
			lines = append(lines, fmt.Sprintf("%s holds: %d episodes replayed, %d failed, digest %s", v.Folder, v.Episodes, v.Failed, v.Digest))
		}
		if found.PlayedAgain {
			lines = append(lines, "Playing again gave the same digests")
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(lines, "\n"))
		return err
	}
	return cmd
}
