package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/internal/store"
)

func newPackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pack MEMBER",
		Short: "Write a smaller copy of a member, for play only",
		Long: `Write a smaller copy of a member, for play only.

The copy keeps the rounded weights and drops the precise ones. It has the same
identity and plays the same, and cannot be trained further.`,
		Example: `  frugal pack runs/team/frozen.member --out team.member`,
		Args:    arguments("a member's file or name"),
	}
	out := addOutFlag(cmd, "the `file` for the copy, which must not exist")
	addGameFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *out == "" {
			return usageError(cmd, errors.New("give the copy a file with --out"))
		}
		m, err := chosenMember(cmd, args[0])
		if err != nil {
			return err
		}
		if _, err := os.Lstat(*out); err == nil {
			return fmt.Errorf("%s exists, and may hold precise weights: delete it, or choose another --out", *out)
		}
		write := func(w io.Writer) error {
			packed, err := m.MarshalBinary()
			if err == nil {
				_, err = w.Write(packed)
			}
			return err
		}
		if err := store.Replace(*out, write, filesAmong(args...)...); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Packed %s in %s\n", m.Name(), *out)
		return err
	}
	return cmd
}

// chosenMember returns the member of the chosen game that a source names.
func chosenMember(cmd *cobra.Command, source string) (*core.Member, error) {
	g, err := chosenGame(cmd)
	if err != nil {
		return nil, err
	}
	return players.OpenMember(g, source)
}
