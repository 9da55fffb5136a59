package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/env"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/survey"
)

// maxEnvironments keeps a batch within one message, and catches a slip of the keys.
const maxEnvironments = 1 << 18

func newEnvCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "env",
		Short: "Serve a batch of environments to a learner, on standard input and output",
		Long: `Serve a batch of environments to a learner, on standard input and output.

The Python package starts this command, and a program in any language can.
The manual's page on Python has the protocol. It ends when its input does.`,
		Example: `  frugal env --protocol 1 --count 1024
  frugal env --protocol 1 --count 64 --partner scripted:exact --seat 1`,
		Args: arguments(),
	}
	s, flags := env.Settings{Count: 1}, cmd.Flags()
	addGameFlag(cmd)
	addRulesFlag(cmd)
	workers := addWorkersFlag(cmd)
	protocol := flags.Int("protocol", env.Protocol, "the `version` that the client speaks")
	flags.Var(positive{&s.Count, maxEnvironments}, "count", "how many environments")
	boards := flags.String("boards", "", boardsUsage)
	purpose := flags.String("purpose", "training", "which `boards` of a set to draw: training, validation or test")
	arm := flags.String("arm", "", "the `arm` to play (default the treatment)")
	partner := flags.String("partner", "", "the built-in or scripted `player`, or member's file, in every seat but --seat (default the learner)")
	flags.IntVar(&s.Seat, "seat", 0, "the learner's `seat` beside a partner")
	flags.BoolVar(&s.TextOnly, "text", false, "leave the arrays out, and take only text")
	flags.StringVar(&s.Prompt, "prompt", "", "a template's `file`, in place of the default prompt")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if *protocol != env.Protocol {
			return fmt.Errorf("this program speaks protocol %d, and the client %d: use a client and a program of the same release", env.Protocol, *protocol)
		}
		if s.Game, err = chosenGame(cmd); err != nil {
			return err
		}
		if *partner == "" {
			err = refuseFlags(cmd, "needs a partner: without one the learner has every seat", "seat")
		} else {
			s.Partner, err = players.Open(s.Game, *partner)
		}
		if err != nil {
			return err
		}
		arms, err := armsFor(cmd, s.Game, []game.Player{s.Partner}, cmp.Or(*arm, s.Game.TreatmentName()))
		if err != nil {
			return err
		}
		set, err := survey.Choice{Name: *boards, DefaultCount: math.MaxInt32}.Set(s.Game.Boards, *purpose)
		if err != nil {
			return err
		}
		s.Rules, s.Workers, s.Boards = arms[0].Rules, *workers, func(seed uint64) (game.Boards, error) {
			if origin := set.Origin(); !origin.Listed() {
				return s.Game.Boards.Draw(origin.Distribution, origin.Purpose, seed, set.Len())
			}
			return set, nil
		}
		batch, err := env.New(s)
		if err != nil {
			return err
		}
		debug.SetGCPercent(400) // the heap is small, and would be collected every few steps
		// No signal ends a read, and the command's own output is for text.
		served := make(chan error, 1)
		go func() { served <- env.Serve(cmd.Context(), batch, os.Stdin, os.Stdout) }()
		select {
		case err := <-served:
			return err
		case <-cmd.Context().Done():
			return context.Cause(cmd.Context())
		}
	}
	return cmd
}
