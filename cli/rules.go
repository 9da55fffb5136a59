package cli

import (
	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/text/settings"
)

// addRulesFlag adds --study-file, which [treatmentRules] reads.
func addRulesFlag(cmd *cobra.Command) {
	cmd.Flags().String("study-file", "", "a study `file` whose [rules] the arms follow (default those that the members trained under)")
}

// treatmentRules returns the rules from which the arms of some players are derived.
func treatmentRules(cmd *cobra.Command, g *game.Any, team ...game.Player) (any, error) {
	path := cmd.Flag("study-file").Value.String()
	if path == "" {
		return players.Rules(g, team...)
	}
	if c, untaught := config.Default(g); untaught == nil {
		err := settings.Read(path, &c)
		return c.Rules, err
	}
	file := rulesFile{game: g}
	err := settings.Read(path, &file)
	return file.rules, err
}

// A rulesFile is the study file of a game that 'frugal run' does not train on.
type rulesFile struct {
	Table map[string]any `toml:"rules"`
	game  *game.Any
	rules any
}

func (f *rulesFile) Validate() (err error) {
	f.rules, err = evaluation.ChangeRules(f.game, f.game.Rules, f.Table, "rules")
	return err
}

// armsFor returns the named arms, or the usual ones, under a team's [treatmentRules].
func armsFor(cmd *cobra.Command, g *game.Any, team []game.Player, names ...string) ([]evaluation.Arm, error) {
	rules, err := treatmentRules(cmd, g, team...)
	if err != nil {
		return nil, err
	}
	return evaluation.ArmsOf(g, rules, names...)
}
