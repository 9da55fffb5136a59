package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/companions/task"
	"github.com/frugal/frugal/internal/text/terminal"
)

func newTaskCommand() *cobra.Command {
	return newGroup("task", "Train a model for one job on your own documents",
		newPrepareCommand(), newTrainCommand(), newTestCommand(), newPredictCommand())
}

func newPrepareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prepare TASK.toml EXAMPLES",
		Short: "Split and seal the examples, and say what training should reach",
		Long: `Split and seal the examples, and say what training should reach.

EXAMPLES is CSV or JSON Lines, with a column for the text and one for each field.
Texts that differ only in spacing or case count once, or not at all if their labels
conflict. Rows of totals are left out. The figures are measured on the
validation split, and nothing is trained but the tokenizer.`,
		Example: `  frugal task prepare examples/deliveries.toml examples/deliveries.csv --out runs/deliveries`,
		Args:    arguments("a task file", "a file of examples"),
	}
	out, asJSON := addOutFlag(cmd, "the `folder` for the task (default under runs/, named for the task file)"), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		t, err := task.Read(args[0])
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(filepath.Base(args[0]), ".")
		folder, err := task.Prepare(cmp.Or(*out, filepath.Join("runs", "task-"+name)), t, args[1])
		if err != nil {
			return err
		}
		for _, warning := range folder.Warnings {
			printNotice(cmd, fmt.Sprint("warning: ", warning))
		}
		if *asJSON {
			return printJSON(cmd, struct {
				Folder string `json:"folder"`
				task.Preparation
			}{folder.Dir, folder.Preparation})
		}
		return printPreparation(cmd, folder)
	}
	return cmd
}

func newTrainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "train DIR",
		Short: "Train a prepared task's model",
		Long: `Train a prepared task's model.

The weights that are most accurate on the validation split are kept. The same command
again resumes.`,
		Example: `  frugal task train runs/deliveries
  frugal task train runs/deliveries --control`,
		Args: arguments("a task's folder"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	tensorBoard := addTensorBoardFlag(cmd)
	control := cmd.Flags().Bool("control", false, "train a second model without copy supervision, for 'task test' to compare")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := task.Open(args[0])
		if err != nil {
			return err
		}
		variant := task.Supervised
		if *control {
			variant = task.Control
		}
		options, closeProgress := evaluationOptions(cmd, *workers)
		history, err := folder.Train(cmd.Context(), variant, task.Options{Workers: *workers, Progress: options.Progress, TensorBoard: *tensorBoard})
		closeProgress()
		switch {
		case err != nil:
			return inFolderError{err, folder.Dir}
		case *asJSON:
			return printJSON(cmd, history)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Kept round %d of %d: validation accuracy %.3f, against a target of %.3f\n",
			history.Chosen+1, len(history.Rounds), history.Rounds[history.Chosen].Score, folder.Preparation.Target)
		return err
	}
	return cmd
}

func newTestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test DIR",
		Short: "Grade the trained model on the sealed test split",
		Long: `Grade the trained model on the sealed test split.

Values are compared by type. The opening is logged, and a later test on any of the same
documents is marked as a repeat, from whichever folder. Choose settings by the validation
accuracy that 'task train' prints.`,
		Example: `  frugal task test runs/deliveries`,
		Args:    arguments("a task's folder"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := task.Open(args[0])
		if err != nil {
			return err
		}
		report, err := folder.Test(cmd.Context(), task.Options{Workers: *workers})
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, report)
		}
		return printTaskReport(cmd, folder.Task(), report)
	}
	return cmd
}

func newPredictCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "predict DIR FILE",
		Short: "Give each field's value for new documents",
		Long: `Give each field's value for new documents.

FILE is CSV or JSON Lines with the task's column of text. Each value comes with its line,
the model's confidence, and a flag if a person should look. An extracted value that no
line of the document holds is withheld.`,
		Example: `  frugal task predict runs/deliveries new.csv --csv > answers.csv
  frugal task predict runs/deliveries note.txt --plain --json`,
		Args: arguments("a task's folder", "a file of documents"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	asCSV := cmd.Flags().Bool("csv", false, "print CSV instead of a table")
	plain := cmd.Flags().Bool("plain", false, "read all of FILE as one document")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *asJSON && *asCSV {
			return usageError(cmd, errors.New("give --json or --csv, not both"))
		}
		folder, err := task.Open(args[0])
		if err != nil {
			return err
		}
		predictor, err := folder.Predictor(task.Supervised)
		if err != nil {
			return err
		}
		predictions, err := predictor.PredictFile(cmd.Context(), args[1], *plain, *workers)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, predictions)
		case *asCSV:
			return folder.Task().WriteCSV(terminal.Raw(cmd.OutOrStdout()), predictions)
		}
		return printPredictions(cmd, folder.Task(), predictions)
	}
	return cmd
}
