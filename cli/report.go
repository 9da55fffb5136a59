package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/internal/jobs/folders"
	"github.com/frugal/frugal/internal/report"
)

func newReportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Write a folder's results as one HTML page that works offline",
		Long: `Write a folder's results as one HTML page that works offline.

DIR is any finished folder that Frugal made, of any game. The page has the verdicts,
the pairs of cross-play, arms against rungs, the budget ladder, candidates by round, behaviour,
a viewer for conversations, cost and the recipe, less any that the folder has no data for.
A folder beside it gets each figure as SVG and PDF, each table as CSV, Markdown and LaTeX,
and report.tex, a document of them all.

Several runs or evaluations give one page that sets them side by side, as 'frugal compare' does.`,
		Example: `  frugal report runs/exact
  frugal report runs/e1 --out paper/e1.html
  frugal report runs/a runs/b runs/c --out paper/all.html`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return usageError(cmd, errors.New("report takes a folder that Frugal made, or several"))
			}
			return nil
		},
	}
	out, asJSON := addOutFlag(cmd, "the page's `path`: a file that ends in .html, or a folder for report.html (default DIR)"), addJSONFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		var files report.Files
		switch {
		case len(args) == 1:
			files, err = folders.Report(cmd.Context(), args[0], *out)
		case *out == "":
			err = usageError(cmd, errors.New("a report of several folders needs --out"))
		default:
			files, err = folders.ReportTogether(args, *out)
		}
		switch {
		case err != nil:
			return err
		case *asJSON:
			return printJSON(cmd, files)
		}
		if files.Earlier != "" {
			fmt.Fprintf(cmd.OutOrStdout(), "The report that was there may have been edited, and is kept in %s\n", files.Earlier)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "The report is %s\nIts figures and tables are in %s\n", files.Page, files.Folder)
		return err
	}
	return cmd
}
