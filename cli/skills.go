package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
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

It also shows how the player speaks and moves in the full dialogue. A chat: or exec:
player gets up to 25 calls a board, and its replies are not stored.`,
		Example: `  frugal skills --player builtin:taught --count 2000`,
		Args:    arguments(),
	}
	choice, workers, asJSON := addBoardsFlags(cmd, 500), addWorkersFlag(cmd), addJSONFlag(cmd)
	source := cmd.Flags().String("player", players.Default(assignment.Game), "the `player` to examine: builtin:NAME, scripted:NAME, chat:BASE_URL, exec:COMMAND or a member's file")
	addGuestFlags(cmd)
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
		roster, err := enter(cmd, g, []string{*source})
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
		examiner := selfplay.Examiner{Rules: rules.(conductor.Rules), Workers: workersFor(cmd, *workers, seated.HasGuests()), Progress: progress.Add}
		var skills selfplay.Skills
		err = seated.Play(cmd.Context(), func() (err error) {
			skills, err = examiner.Measure(cmd.Context(), conductorAgent{player}, set)
			return err
		})
		progress.Close()
		if printSpent(cmd.ErrOrStderr(), err, roster.Journals()...); err != nil {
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

// conductorAgent is any player as an exam takes it. Its own fault is an illegal record.
type conductorAgent struct{ game.Player }

func (a conductorAgent) Act(ctx context.Context, seen conductor.Observation, random *rand.Rand) (game.Reply, error) {
	act, err := game.Sit[conductor.Observation](a.Player, random)
	if err != nil {
		return game.Reply{}, err
	}
	reply, err := act(ctx, seen)
	if errors.Is(err, game.ErrFault) {
		return game.Reply{}, nil
	}
	return reply, err
}
