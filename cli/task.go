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
		newPrepareCommand(), newTrainCommand(), newImproveCommand(), newTestCommand(), newPredictCommand())
}

// oneThenSeveral requires an argument, and then at least one of another kind.
func oneThenSeveral(one, several string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		return arguments(one, several)(cmd, args[:min(len(args), 2)])
	}
}

func addRootFlag(cmd *cobra.Command, root *string) {
	cmd.Flags().StringVar(root, "root", "", "the `folder` at which a column's relative paths of images start (default that of the column's file)")
}

// addReviewFlags adds --review-share and --review-precision. Both stay 0 unless given.
func addReviewFlags(cmd *cobra.Command) *task.Review {
	review := new(task.Review)
	cmd.Flags().Float64Var(&review.ReviewShare, "review-share", 0, "flag this `share` of answers, as measured on the validation split (default the task's)")
	cmd.Flags().Float64Var(&review.ReviewPrecision, "review-precision", 0, "flag answers until the rest have this `accuracy` on the validation split (default the task's)")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		given := cmd.Flags().Changed("review-share") || cmd.Flags().Changed("review-precision")
		if given && (review.Validate() != nil || *review == task.Review{}) {
			return usageError(cmd, errors.New("give either --review-share or --review-precision, above 0 and at most 1"))
		}
		return nil
	}
	return review
}

func printWarnings(cmd *cobra.Command, warnings []string) {
	for _, warning := range warnings {
		printNotice(cmd, fmt.Sprint("warning: ", warning))
	}
}

func newPrepareCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prepare TASK.toml EXAMPLES...",
		Short: "Split and seal the examples, and say what training should reach",
		Long: `Split and seal the examples, and say what training should reach.

EXAMPLES is CSV or JSON Lines, with a column for the text and one for each field.
For images it may also be a folder, with a subfolder for each class.
Texts that differ only in spacing or case count once, or not at all if their labels
conflict. Rows of totals are left out. The figures are measured on the
validation split, and nothing is trained but the tokenizer.`,
		Example: `  frugal task prepare examples/deliveries.toml examples/deliveries.csv --out runs/deliveries`,
		Args:    oneThenSeveral("a task file", "a file of examples"),
	}
	out, asJSON := addOutFlag(cmd, "the `folder` for the task (default under runs/, named for the task file)"), addJSONFlag(cmd)
	var from task.Sources
	cmd.Flags().StringArrayVar(&from.Test, "test", nil, "a `file` or folder that is the test split, in place of a share of EXAMPLES; may be given again")
	addRootFlag(cmd, &from.Root)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		from.Examples = args[1:]
		t, err := task.Read(args[0])
		if err != nil {
			return err
		}
		name, _, _ := strings.Cut(filepath.Base(args[0]), ".")
		folder, err := task.PrepareFrom(cmp.Or(*out, filepath.Join("runs", "task-"+name)), t, from)
		if err != nil {
			return err
		}
		printWarnings(cmd, folder.Warnings)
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
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Kept round %d of %d: validation accuracy %.3f, against %s\n",
			history.Chosen+1, len(history.Rounds), history.Rounds[history.Chosen].Score, formatTarget(folder.Preparation.Forecast))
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
	workers, asJSON, review := addWorkersFlag(cmd), addJSONFlag(cmd), addReviewFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, err := task.Open(args[0])
		if err != nil {
			return err
		}
		report, err := folder.Test(cmd.Context(), task.Options{Workers: *workers, Review: *review})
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
		Use:   "predict DIR FILE...",
		Short: "Give each field's value for new documents",
		Long: `Give each field's value for new documents.

FILE is CSV or JSON Lines with the task's column of text. For images it may also be a
folder, or one image. Each value comes with its line, the model's confidence, and a flag
if a person should look. An extracted value that no line of the document holds is
withheld.`,
		Example: `  frugal task predict runs/deliveries new.csv --csv > answers.csv
  frugal task predict runs/deliveries note.txt --plain --json`,
		Args: oneThenSeveral("a task's folder", "a file of documents"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	asCSV := cmd.Flags().Bool("csv", false, "print CSV instead of a table")
	review := addReviewFlags(cmd)
	var in task.Inputs
	cmd.Flags().BoolVar(&in.Plain, "plain", false, "read all of each FILE as one document")
	id := cmd.Flags().String("id", "", "a table's `column` to carry through to the answers (default the task's id)")
	addRootFlag(cmd, &in.Root)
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
		if predictor, err = predictor.Reviewing(*review); err != nil {
			return err
		}
		t := folder.Task()
		if cmd.Flags().Changed("id") {
			t.ID, in.ID = *id, id
		}
		in.Paths = args[1:]
		predictions, warnings, err := predictor.PredictFrom(cmd.Context(), in, *workers)
		printWarnings(cmd, warnings)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, predictions)
		case *asCSV:
			return t.WriteCSV(terminal.Raw(cmd.OutOrStdout()), predictions)
		}
		return printPredictions(cmd, t, predictions)
	}
	return cmd
}
