package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/jobs/experiment"
)

func newSealCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "seal",
		Short: "Fix a set of test boards by its fingerprint, purpose and origin",
		Long: `Fix a set of test boards by its fingerprint, purpose and origin.

A seal is a few lines of text, and holds no boards. The set takes its name from the
seal's file. Without --seed a fresh one is drawn, so that the boards are not those of
any 'frugal eval'. A seal is never overwritten.`,
		Example: `  frugal seal --boards main --purpose "E1" --out e1/main.toml
  frugal seal --boards optimization.jsonl --purpose "the humans' boards" --out e1/humans.toml`,
		Args: arguments(),
	}
	choice, asJSON := addBoardsFlags(cmd, 2000), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `file` for the seal")
	purpose := cmd.Flags().String("purpose", "", "`text` that says what the boards are kept for")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *out == "" || *purpose == "" {
			return usageError(cmd, errors.New("a seal needs --out and --purpose"))
		}
		if !cmd.Flags().Changed("seed") {
			choice.Seed = freshSeed()
		}
		g, set, err := choice.Test()
		if err != nil {
			return err
		}
		seal, err := experiment.WriteSeal(*out, g, set, *purpose)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, seal)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Sealed %d boards of %s in %s, fingerprint %s\n", seal.Boards, set.Origin().Name, *out, seal.Fingerprint)
		return err
	}
	return cmd
}
