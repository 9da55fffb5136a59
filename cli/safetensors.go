package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/internal/store"
)

func newSafetensorsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "safetensors MEMBER",
		Short: "Export a member's weights for other tools",
		Long: `Export a member's weights for other tools.

Every tensor is a matrix of 32-bit floats, with a row for each output. The ternary ones
hold the three levels that play uses, unless --precise asks for what training left.
The metadata has the member's identity, shape and card. Any command takes the file
back as a member, also with other weights, so long as it keeps that metadata.`,
		Example: `  frugal safetensors builtin:frozen --out frozen.safetensors
  frugal safetensors runs/team/frozen.member --precise --out team.safetensors`,
		Args: arguments("a member's file or name"),
	}
	out := addOutFlag(cmd, "the `file` to write, which must end in .safetensors")
	precise := cmd.Flags().Bool("precise", false, "leave the ternary tensors unrounded")
	addGameFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		// No slip can then put an export in the place of a member.
		if filepath.Ext(*out) != core.SafetensorsSuffix {
			return usageError(cmd, errors.New("give --out a file that ends in .safetensors"))
		}
		m, err := chosenMember(cmd, args[0])
		switch {
		case err != nil:
			return err
		case !*precise:
			m = m.Pack()
		case m.Packed():
			return fmt.Errorf("%s is packed for play, and has no precise weights: leave out --precise", args[0])
		}
		if err := store.Publish("safetensors file", store.Output{Path: *out, Sources: filesAmong(args...), Write: m.WriteSafetensors}); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Wrote %d weights to %s\n", len(m.Weights().Values), *out)
		return err
	}
	return cmd
}
