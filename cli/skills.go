package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/games/assignment"
	"github.com/frugal/frugal/selfplay"
)

func newSkillsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "skills",
		Short: "Measure what a player can do apart from its policy",
		Long: `Measure what a player can do apart from its policy, on test boards.

  legal           the share of legal records in the full dialogue
  own view        its candidate, against the best for what it sees
  told the top 4  its candidate's score after the partner states its four highest cells
  follows         how often it follows one changed number among four in an opening message
  in dialogue     the same on the fourth turn

It also shows how the player speaks and moves in the full dialogue.`,
		Example: `  frugal skills --player builtin:taught --count 2000`,
		Args:    arguments(),
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 500), addWorkersFlag(cmd), addJSONFlag(cmd)
	source := cmd.Flags().String("player", players.Default(assignment.Game), "the `player` to examine: a built-in or scripted one, or a member's file")
	addRulesFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		g, chosen, err := choice.Test()
		if err != nil {
			return err
		}
		if g.Name != assignment.Game.Name {
			return fmt.Errorf("skills are measured in %s, and %s has none", assignment.Game.Name, g.Name)
		}
		set := chosen.(boards.Set)
		player, err := players.Open(g, *source)
		if err != nil {
			return err
		}
		rules, err := treatmentRules(cmd, g, player)
		if err != nil {
			return err
		}
		progress := startProgress(cmd, "examining", set.Len())
		skills, err := selfplay.Examiner{Rules: rules.(conductor.Rules), Workers: *workers, Progress: progress.Add}.Measure(cmd.Context(), player.(agents.Agent), set)
		progress.Close()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, skills)
		}
		b := skills.Behaviour
		fmt.Fprintf(cmd.OutOrStdout(), "%s on %d boards of %s\n", player.Name(), set.Len(), set.Name)
		if err := printTable(cmd, skillHeaders, [][]string{skillCells(skills)}); err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "An episode has %.1f statements, %.1f questions and %.1f proposals.\n"+
			"Stated numbers have mean rank %.3f; by fifths, lowest first, %.3f.\n", b.Statements, b.Questions, b.Proposals, b.Rank, b.RankFifths)
		return err
	}
	return cmd
}
