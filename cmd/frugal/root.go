package main

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/kernels"
)

func newRoot() *cobra.Command {
	root := newGroup("frugal", "Study how two small models solve a problem by talking within a budget",
		newRunCommand(),
		newPilotCommand(),
		newTeachCommand(),
		newSelfPlayCommand(),
		newBoardsCommand(),
		newCeilingsCommand(),
		newEvalCommand(),
		newCrossPlayCommand(),
		newPlayCommand(),
		newSkillsCommand(),
		newPackCommand(),
		newSafetensorsCommand(),
		newReplayCommand(),
		newExportCommand(),
		newVerifyCommand(),
		newCompareCommand(),
		newReportCommand(),
		newSealCommand(),
		newRegisterCommand(),
		newE1Command(),
		newStudyCommand(),
		newTaskCommand(),
		newStatusCommand(),
		newWorkerCommand(),
		newBenchCommand(),
	)
	root.Version = version()
	root.SilenceErrors, root.SilenceUsage = true, true
	root.PersistentPreRunE = func(*cobra.Command, []string) error { return kernels.CheckEnvironment() }
	root.SetFlagErrorFunc(usageError)
	return root
}

// newGroup returns a command that only holds others. Cobra's own groups answer
// a misspelt command with their help and a status of zero.
func newGroup(name, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{
		Use:                        name,
		Short:                      short,
		Args:                       cobra.ArbitraryArgs,
		SuggestionsMinimumDistance: 2,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return cmd.Help()
			}
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				return fmt.Errorf("unknown command %q: did you mean %q?", args[0], near[0])
			}
			return usageError(cmd, fmt.Errorf("unknown command %q", args[0]))
		},
	}
	group.AddCommand(commands...)
	return group
}

// usageError points from a mistake on the command line to the command's help.
func usageError(cmd *cobra.Command, err error) error {
	return fmt.Errorf("%w (see '%s --help')", err, cmd.CommandPath())
}

func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		release = info.Main.Version
	}
	return fmt.Sprintf("%s, %s %s/%s, %s kernels", release, runtime.Version(), runtime.GOOS, runtime.GOARCH, kernels.Path())
}
