package cli

import (
	"github.com/spf13/cobra"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/players"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/jobs/run/config"
	"github.com/frugal/frugal/internal/text/settings"
)

// addRulesFlag adds --study-file, which [dialogueRules] reads.
func addRulesFlag(cmd *cobra.Command) {
	cmd.Flags().String("study-file", "", "a study `file` whose [rules] the arms follow (default those that the members trained under)")
}

// dialogueRules returns the rules from which the arms of some players are derived.
func dialogueRules(cmd *cobra.Command, team ...agents.Agent) (conductor.Rules, error) {
	file := cmd.Flag("study-file").Value.String()
	if file == "" {
		return players.Rules(team...)
	}
	s := config.Default()
	err := settings.Read(file, &s)
	return s.Rules, err
}

// armsFor returns the named arms, or the default ones, under a team's [dialogueRules].
func armsFor(cmd *cobra.Command, team []agents.Agent, names ...string) ([]evaluation.Arm, error) {
	rules, err := dialogueRules(cmd, team...)
	if err != nil {
		return nil, err
	}
	return evaluation.Arms(rules, names...)
}
