package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/experiment"
)

func newRegisterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "register SEAL...",
		Short: "Fix the members, rules, sets, claims and decision rule of an experiment",
		Long: `Fix the members, rules, sets, claims and decision rule of an experiment.

The registration is a short text file: commit it with its seals, and then give it to
'frugal e1'. It is refused if a member has not passed its gates or has met a sealed
board, or if the rules break the bandwidth rule. No set is opened. The game is that
of the seals.

A chat: or exec: player is registered by its model or command, with its settings, and
is not called. Name it to 'frugal e1' again, which runs nothing that only a file names.

With --team, claims are between teams, and name an arm as TEAM/ARM. The default claims
are that the first team does better than each other one.`,
		Example: `  frugal register e1/main.toml e1/hard.toml --players builtin:frozen,runs/b/frozen.member --out e1/registration.toml
  frugal register e1/main.toml --team new=runs/a/frozen.member --team old=builtin:frozen --out e1/teams.toml
  frugal register size runs/pilot --effect 0.01`,
		Args: cobra.ArbitraryArgs,
	}
	cmd.AddCommand(newSizeCommand())
	addGameFlag(cmd)
	readPlan, workers, asJSON := addPlanFlags(cmd), addWorkersFlag(cmd), addJSONFlag(cmd)
	out := addOutFlag(cmd, "the `file` for the registration")
	sources := cmd.Flags().StringArray("players", nil, "the `players`, one for each training seed, with commas between (default the game's own, as for 'frugal eval')")
	teams := cmd.Flags().StringArray("team", nil, "in place of --players, a team's `name=players`; give two or more, with as many players each")
	cmd.MarkFlagsMutuallyExclusive("players", "team")
	addRosterFlags(cmd)
	playSeed := addSeedFlag(cmd, "play-seed", "the `number` that fixes the members' draws")

	cmd.RunE = func(cmd *cobra.Command, seals []string) error {
		if *out == "" || len(seals) == 0 {
			return usageError(cmd, errors.New("a registration needs --out, and at least one file made by 'frugal seal'"))
		}
		g, err := experiment.GameOf(seals)
		if err != nil {
			return err
		}
		if err := checkGameFlag(cmd, g.StoredName(), seals[0]); err != nil {
			return err
		}
		names, members, err := splitTeams(*teams)
		if err != nil {
			return usageError(cmd, err)
		}
		if *sources = append(*sources, members...); len(*sources) == 0 {
			*sources = []string{players.Default(g)}
		}
		roster, err := enter(cmd, g, splitPlayers(*sources))
		if err != nil {
			return err
		}
		plan, err := readPlan(g, names, roster.Players()...)
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("play-seed") {
			plan.PlaySeed = *playSeed
		}
		options, closeProgress := evaluationOptions(cmd, *workers)
		r, err := experiment.Register(cmd.Context(), *out, plan, roster, seals, options)
		closeProgress()
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, r)
		}
		again := ""
		if slices.ContainsFunc(splitPlayers(*sources), transport.Opens) {
			again = ", with the same --players and their settings"
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Registered in %s, fingerprint %s\nCommit it with its seals, and then run: %s e1 %[1]s%[4]s\n", *out, r.Fingerprint, cmd.Root().Name(), again)
		return err
	}
	return cmd
}

// splitTeams reads the values of --team. The players are as --players takes them.
func splitTeams(values []string) (names, sources []string, err error) {
	for _, value := range values {
		name, members, named := strings.Cut(value, "=")
		if !named || members == "" {
			return nil, nil, fmt.Errorf("--team takes a name and its players, as in new=a.member,b.member, and not %q", value)
		}
		names, sources = append(names, name), append(sources, members)
		if first, this := len(splitPlayers(sources[:1])), len(splitPlayers([]string{members})); this != first {
			return nil, nil, fmt.Errorf("teams are compared player by player, and %s has %d where %s has %d", name, this, names[0], first)
		}
	}
	return names, sources, nil
}

// addPlanFlags adds the flags that change E1's plan. Call readPlan once they are parsed.
func addPlanFlags(cmd *cobra.Command) (readPlan func(g *game.Any, teams []string, members ...game.Player) (experiment.Plan, error)) {
	flags := cmd.Flags()
	addRulesFlag(cmd)
	planFile := flags.String("plan", "", "a `file` that replaces parts of the plan, such as its claims or arms")
	margin := flags.Float64("margin", evaluation.LeastMargin, "the least `difference` in score that counts")
	return func(g *game.Any, teams []string, members ...game.Player) (plan experiment.Plan, err error) {
		rules, err := treatmentRules(cmd, g, members...)
		if err != nil {
			return plan, err
		}
		plan, err = experiment.ReadPlan(*planFile, g, rules, teams...)
		if flags.Changed("margin") {
			plan.Decision.Margin = *margin
		}
		return plan, err
	}
}

func newSizeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "size DIR",
		Short: "Say how many boards each claim needs, from the variance of a pilot",
		Example: `  frugal eval --count 300 --out runs/pilot
  frugal register size runs/pilot --effect 0.01`,
		Args: arguments("the folder of an unsealed evaluation"),
	}
	readPlan, asJSON := addPlanFlags(cmd), addJSONFlag(cmd)
	effect := cmd.Flags().Float64("effect", 0.01, "the true `lead` that should not be missed")
	power := cmd.Flags().Float64("power", 0.8, "the `chance` of finding it")
	members := 1
	cmd.Flags().Var(positive{&members, 1000}, "members", "how many members will be registered")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		pilot, err := evaluation.Open(args[0])
		if err != nil {
			return err
		}
		plan, err := readPlan(pilot.Recipe.Game, nil)
		if err != nil {
			return err
		}
		needs, err := plan.Needs(pilot, *effect, *power, members)
		if err != nil {
			return err
		}
		if *asJSON {
			return printJSON(cmd, map[string]any{"effect": *effect, "power": *power, "needs": needs})
		}
		var rows [][]string
		most := 0
		for _, need := range needs {
			most = max(most, need.ForClaim)
			rows = append(rows, []string{need.Claim, need.String(), need.Pilot.String(), formatScore(need.Pilot.Deviation()), strconv.Itoa(need.Boards)})
		}
		fmt.Fprintf(cmd.OutOrStdout(), "Boards for a %s chance that one member clears a margin of %g, if the true lead is %g\n",
			formatShare(*power), plan.Decision.Margin, *effect)
		err = printTable(cmd, []string{"claim", "comparison", "in the pilot", "deviation", "boards"}, rows)
		fmt.Fprintf(cmd.OutOrStdout(), "Seal %d boards for that chance of each whole claim, with --members %d\n", most, members)
		return err
	}
	return cmd
}
