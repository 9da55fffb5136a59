package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/experiment"
	"github.com/frugal/frugal/internal/text/terminal"
)

func newE1Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "e1 REGISTRATION",
		Short: "Open the sealed sets of a registration, play them, and judge its claims",
		Long: `Open the sealed sets of a registration, play them, and judge its claims.

Nothing is opened if a canary with a known result is off, if anything registered has
changed, if a member has not passed its gates or has met a sealed board, or if the
bandwidth rule fails. Each opening is logged beside its seal, and a repeat shows on
the result. The same command again resumes the folder, and is no repeat.

The exit status does not depend on the verdicts.`,
		Example: `  frugal e1 e1/registration.toml --out runs/e1`,
		Args:    arguments("a file made by 'frugal register'"),
	}
	workers, asJSON := addWorkersFlag(cmd), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `folder` for the episodes and the verdicts (default under runs/, named for the registration)")
	addRemoteFlags(cmd)
	addGameFlag(cmd)
	sources := cmd.Flags().StringArray("players", nil, "the chat: and exec: `players` that are registered, with commas between")
	addRosterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		registration, err := experiment.ReadRegistration(args[0])
		if err != nil {
			return err
		}
		g, err := game.Named(registration.Game)
		if err := cmp.Or(err, checkGameFlag(cmd, registration.Game, args[0])); err != nil {
			return err
		}
		named := splitPlayers(*sources)
		roster, err := enter(cmd, g, named)
		if err != nil {
			return err
		}
		dir := cmp.Or(*out, filepath.Join("runs", "e1-"+registration.Fingerprint[:12]))
		if err := keepPrivate(cmd, dir); err != nil {
			return err
		}
		result, err := withOptions(cmd, workersFor(cmd, *workers, slices.ContainsFunc(named, transport.Opens)), func(options evaluation.Options) (experiment.Result, error) {
			return experiment.Run(cmd.Context(), dir, args[0], experiment.Options{Evaluation: options, Named: roster})
		})
		if printSpent(cmd.ErrOrStderr(), err, roster.Journals()...); err != nil {
			return inFolderError{err, dir}
		}
		if *asJSON {
			return printJSON(cmd, struct {
				Folder string `json:"folder"`
				experiment.Result
			}{dir, result})
		}
		w := cmd.OutOrStdout()
		for _, set := range result.Sets {
			err = cmp.Or(err, printVerdicts(w, result.Registration, set), printMembers(w, g, result.Registration, set))
		}
		fmt.Fprintf(w, "Digest %s\nStored in %s\n", result.Digest, dir)
		return err
	}
	return cmd
}

// printVerdicts shows one set's claims, and the comparisons beside them.
func printVerdicts(w io.Writer, r experiment.Registration, set experiment.SetResult) error {
	fmt.Fprintf(w, "Verdicts on %s: %d sealed boards, registration %.12s, %v\n", set.Name, set.Boards, r.Fingerprint, set.Opening)
	rows := printClaims(w, set.Verdicts, r.Decision.Margin)
	for _, finding := range set.Beside {
		rows = append(rows, findingRow(noFigure, finding, noFigure))
	}
	header := append([]string{"claim", "arm", "difference", "to beat"}, r.Judged()...)
	fmt.Fprintln(w, "\nPaired by board. A claim's intervals are widened by Holm's method; the others are 95%.")
	err := terminal.Table(w, header, rows)
	if b := set.Bounds; b != nil {
		fmt.Fprintf(w, "A random %s scores %s. An exact solver scores %s on the opener's view, and %s on all views, as in the pooled arms.\n",
			experiment.Decision(r.Game), formatScore(b.Floor), formatScore(b.ExactAlone), formatScore(b.ExactPooled))
	}
	fmt.Fprintln(w)
	return err
}

// printClaims gives each claim a line, and returns the rows of their findings.
func printClaims(w io.Writer, verdicts []evaluation.Judgement, margin float64) (rows [][]string) {
	for _, j := range verdicts {
		primary := ""
		if j.Primary {
			primary = " (primary)"
		}
		fmt.Fprintf(w, "  Claim %s%s is %s: %s\n", j.Name, primary, strings.ToUpper(string(j.Verdict)), j.Says)
		for _, flag := range j.Flags {
			fmt.Fprintf(w, "    Flag: %s\n", flag)
		}
		for _, finding := range j.Findings {
			rows = append(rows, findingRow(j.Name, finding, fmt.Sprintf("%+g", finding.Threshold(margin))))
		}
	}
	return rows
}

func findingRow(claim string, finding evaluation.Finding, threshold string) []string {
	row := []string{claim, finding.Arm, finding.String(), threshold}
	for _, e := range finding.Estimates {
		if e.Boards == 0 {
			row = append(row, "no board has both")
			continue
		}
		// Three places could not show on which side of a margin of 0.005 an end lies.
		row = append(row, fmt.Sprintf("%+.4f (%+.4f to %+.4f)", e.Mean, e.Low, e.High))
	}
	return row
}

// printMembers shows each member's arms on one set, with its raw candidates by round.
func printMembers(w io.Writer, g *game.Any, r experiment.Registration, set experiment.SetResult) error {
	columns := outcomeColumns(g, set.Members[0].Result)
	if g.Solver != nil {
		columns = append(columns, efficiencyColumn)
	}
	for i, m := range set.Members {
		header, rows := summaryTable("arm", m.Result, columns)
		if len(m.Rounds) > 0 {
			header = append(header, "candidates by round")
			for row, arm := range m.Result.Order {
				var rounds []string
				for _, score := range m.Rounds[arm] {
					rounds = append(rounds, formatScore(score))
				}
				rows[row] = append(rows[row], strings.Join(rounds, " "))
			}
		}
		fmt.Fprintf(w, "%s on %s, in %s\n", strings.TrimPrefix(r.TeamOf(i)+": "+r.Members[i].Label(), ": "), set.Name, m.Folder)
		if err := terminal.Table(w, header, rows); err != nil {
			return err
		}
		printNotes(w, m.Result)
		fmt.Fprintln(w)
	}
	return nil
}
