package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/selfplay"
)

func newSkillsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skills",
		Short: "Measure what a player can do apart from its policy",
		Long: `Measure what a player can do apart from its policy, on test boards.

  legal           the share of legal records in the full dialogue
  own view        its candidate, against the best for what it sees
  told the top 4  its candidate's score after the partner states the four things that weigh most with it
  follows         how often it follows one changed statement among four in an opening message
  in dialogue     the same on the fourth turn

It also shows how the player speaks and moves in the full dialogue. A chat: or exec:
player gets up to 25 calls a board, and its replies are not stored.`,
		Example: `  frugal skills --player builtin:taught --count 2000`,
		Args:    arguments(),
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 500), addWorkersFlag(cmd), addJSONFlag(cmd)
	source := cmd.Flags().String("player", "", "the `player` to examine: builtin:NAME, scripted:NAME, chat:BASE_URL, exec:COMMAND or a member's file (default the game's newest member)")
	addGuestFlags(cmd)
	addRulesFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		g, set, err := choice.Test()
		if err != nil {
			return err
		}
		teacher, err := selfplay.TeacherOf(g)
		if err != nil {
			return err
		}
		roster, err := enter(cmd, g, []string{cmp.Or(*source, players.Default(g))})
		if err != nil {
			return err
		}
		seated := roster.Seat(0)
		player := seated.Team[0]
		rules, err := treatmentRules(cmd, g, player)
		if err != nil {
			return err
		}
		progress := startProgress(cmd, "examining", set.Len())
		examiner := selfplay.Examiner{Game: g, Rules: rules, Workers: workersFor(cmd, *workers, seated.HasGuests()), Progress: progress.Add}
		var skills selfplay.Skills
		err = seated.Play(cmd.Context(), func() (err error) {
			skills, err = examiner.Measure(cmd.Context(), player, set)
			return err
		})
		progress.Close()
		if printSpent(cmd.ErrOrStderr(), err, roster.Journals()...); err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, skills)
		}
		profile, err := teacher.Profile(skills.Behaviour)
		if err != nil {
			return err
		}
		w := cmd.OutOrStdout()
		fmt.Fprintf(w, "%s on %d boards of %s\n", game.Seat{Name: player.Name(), Source: roster.Entrants[0].Source}.Called(), set.Len(), set.Origin().Name)
		if err := printTable(cmd, skillHeaders, [][]string{skillCells(skills)}); err != nil {
			return err
		}
		fmt.Fprintf(w, "\nHow it plays %s\n", game.Treatment)
		err = printTable(cmd, profileHeaders(profile), [][]string{profileCells(profile)})
		for _, h := range profile.Histograms {
			fmt.Fprintf(w, "%s, by %s from %s to %s: %.3f\n", h.Caption, h.X, h.Bins[0], h.Bins[len(h.Bins)-1], h.Shares)
		}
		return err
	}
	return cmd
}
