package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/jobs/folders"
)

func newStatusCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status DIR",
		Short: "Show how far the work in a folder has come",
		Long: `Show how far the work in a folder has come, with the curves of any training.

It takes no lock, so it is safe beside a running command. It fails if a finished step
has lost any of its episodes.`,
		Example: `  frugal status runs/mine`,
		Args:    arguments("a folder that Frugal made"),
	}
	asJSON := addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := folders.StatusOf(args[0])
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, s)
		}
		rows := make([][]string, len(s.Steps))
		for i, step := range s.Steps {
			rows[i] = []string{step.Name, strconv.Itoa(step.Done), strconv.Itoa(step.Total), step.Unit, stepState(step)}
		}
		if err := printTable(cmd, []string{"step", "done", "of", "unit", "state"}, rows); err != nil {
			return err
		}
		if err := printCurves(cmd, s.Curves); err != nil {
			return err
		}
		verdict := "Finished."
		switch {
		case s.Paused != "" && s.Finished:
			verdict += " " + hint(cmd, s.Paused)
		case s.Paused != "":
			verdict = hint(cmd, s.Paused)
		case !s.Finished:
			verdict = fmt.Sprintf("Last written %v ago. If its command has stopped, give it again to go on.", time.Since(s.Written).Round(time.Second))
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), verdict)
		return err
	}
	return cmd
}

func stepState(step folders.Step) string {
	switch {
	case step.Failed > 0:
		return fmt.Sprintf("%d failed", step.Failed)
	case step.NotAskedFor:
		return "not asked for"
	case step.Finished:
		return "finished"
	}
	return "unfinished"
}
