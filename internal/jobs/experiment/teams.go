package experiment

import (
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/text/settings"
)

// teamClaims are the default ones between teams: that the first does better than each other.
func teamClaims(teams []string, arm string) (claims []evaluation.Claim) {
	for i, other := range teams[1:] {
		claims = append(claims, evaluation.Claim{
			Name: fmt.Sprint(i + 1), Says: fmt.Sprintf("The team %s does better than %s", teams[0], other),
			Comparisons: []evaluation.Comparison{{Measure: game.Score, Arm: teams[0] + "/" + arm, Control: other + "/" + arm}},
		})
	}
	return claims
}

func checkTeams(teams []string) error {
	for i, name := range teams {
		if name == "" || strings.Contains(name, "/") || slices.Index(teams, name) != i {
			return settings.Invalid("teams", fmt.Sprintf("%q cannot name one: each needs a name of its own, with no slash", name))
		}
	}
	return settings.Require(len(teams) != 1, "teams", "a claim between teams needs two or more")
}

// checkSides reports a claim that forgets to name its teams.
func (p Plan) checkSides() error {
	for _, c := range p.Comparisons() {
		for _, name := range []string{c.Arm, c.Control} {
			if team, _ := p.side(name); team < 0 {
				return settings.Invalid("claims", fmt.Sprintf("%q names no team: write TEAM/ARM, where the teams are %s", name, strings.Join(p.Teams, ", ")))
			}
		}
	}
	return nil
}

// sides lists what a claim may compare: the arms or, with teams, each team in each arm.
func (p Plan) sides() (names []string) {
	if len(p.Teams) == 0 {
		return evaluation.ArmNames(p.Arms)
	}
	for _, team := range p.Teams {
		for _, arm := range p.Arms {
			names = append(names, team+"/"+arm.Name)
		}
	}
	return names
}

// side returns the index of the team, and the arm, that one of [Plan.sides] names.
func (p Plan) side(name string) (team int, arm string) {
	if len(p.Teams) == 0 {
		return 0, name
	}
	teamName, arm, _ := strings.Cut(name, "/")
	return slices.Index(p.Teams, teamName), arm
}

// seeds is how many members each team has.
func (r Registration) seeds() int { return len(r.Members) / max(len(r.Teams), 1) }

// TeamOf returns the team of the member with an index, or "".
func (r Registration) TeamOf(member int) string {
	if len(r.Teams) == 0 {
		return ""
	}
	return r.Teams[member/r.seeds()]
}

// Judged names what each of a finding's estimates is of: a member, or one member of each team.
func (r Registration) Judged() (names []string) {
	for seed, m := range r.Members[:r.seeds()] {
		if names = append(names, m.Label()); len(r.Teams) > 0 {
			names[seed] = fmt.Sprintf("each team's member %d", seed+1)
		}
	}
	return names
}

// bySeed joins the measurements of the members that stand at one place in their teams, under the names of [Plan.sides].
func (r Registration) bySeed(members []evaluation.Measurements) []evaluation.Measurements {
	if len(r.Teams) == 0 {
		return members
	}
	joined := make([]evaluation.Measurements, r.seeds())
	for seed := range joined {
		joined[seed] = evaluation.Measurements{}
		for _, name := range r.sides() {
			team, arm := r.side(name)
			joined[seed][name] = members[team*r.seeds()+seed][arm]
		}
	}
	return joined
}
