package evaluation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/internal/store"
)

// A Recipe is all that decides an evaluation's result.
type Recipe struct {
	Boards boards.Set `json:"boards"`
	Arms   []Arm      `json:"arms"`
	// Seed fixes every random draw of play.
	Seed    uint64    `json:"play_seed"`
	Players [2]Player `json:"players"`
}

// A Player says who sat in a seat. [Run] takes Name and Identity from the agent.
type Player struct {
	Name string `json:"name"`
	// Identity is empty unless the agent is [Identified].
	Identity string `json:"identity,omitempty"`
	// Source is how to seat the player again, such as "scripted:exact".
	Source string `json:"source,omitempty"`
}

// String returns the name, and the start of any identity.
func (p Player) String() string {
	if p.Identity == "" || strings.HasPrefix(p.Identity, p.Name) {
		return p.Name
	}
	return fmt.Sprintf("%s (%.12s)", p.Name, p.Identity)
}

// key is equal for players that play alike.
func (p Player) key() string { return cmp.Or(p.Identity, p.Name) }

// Identified is an agent whose name alone does not fix how it plays. A folder is
// never resumed by an agent of another identity.
type Identified interface {
	// Identity changes whenever the agent's play might: a hash of its weights, say.
	Identity() string
}

// Qualified is an agent that knows when its results should be read with care.
type Qualified interface {
	// Caveat returns a note for results under these rules, such as that the agent
	// was not trained for them, or else "".
	Caveat(rules conductor.Rules) string
}

// Episodes returns how many episodes the recipe asks for.
func (r Recipe) Episodes() int { return r.Boards.Len() * len(r.Arms) }

// place returns the board and the arm of the episode with the given index.
func (r Recipe) place(index int) (board int, arm Arm) {
	return index / len(r.Arms), r.Arms[index%len(r.Arms)]
}

func (r Recipe) match(index int) (Match, error) {
	board, arm := r.place(index)
	return Matches(r.Boards, arm.Rules, r.Seed)(board)
}

// armIndex returns the position of the named arm, or -1.
func (r Recipe) armIndex(name string) int {
	return slices.IndexFunc(r.Arms, func(arm Arm) bool { return arm.Name == name })
}

func (r Recipe) validate() error {
	if r.Boards.Len() < 1 || len(r.Arms) < 1 {
		return errors.New("an evaluation needs at least one board and one arm")
	}
	for i, arm := range r.Arms {
		if arm.Name == "" {
			return fmt.Errorf("arm %d has no name", i)
		}
		if r.armIndex(arm.Name) != i {
			return fmt.Errorf("arm %q is listed twice", arm.Name)
		}
		if err := arm.Rules.Validate(); err != nil {
			return fmt.Errorf("arm %q: %w", arm.Name, err)
		}
	}
	return nil
}

// describe returns players with the team's names and identities.
func (t Team) describe(players [2]Player) [2]Player {
	for seat, agent := range t {
		players[seat].Name, players[seat].Identity = agent.Name(), ""
		if identified, ok := agent.(Identified); ok {
			players[seat].Identity = identified.Identity()
		}
	}
	return players
}

// caveats returns each of the team's caveats once, with the arms that it is about.
func (t Team) caveats(arms []Arm) []Note {
	var notes []Note
	for _, arm := range arms {
		for _, agent := range t {
			qualified, ok := agent.(Qualified)
			if !ok {
				continue
			}
			text := qualified.Caveat(arm.Rules)
			switch at := slices.IndexFunc(notes, func(note Note) bool { return note.Text == text }); {
			case text == "":
			case at < 0:
				notes = append(notes, Note{[]string{arm.Name}, text})
			case !slices.Contains(notes[at].Arms, arm.Name):
				notes[at].Arms = append(notes[at].Arms, arm.Name)
			}
		}
	}
	return notes
}

// ID returns twelve hexadecimal digits that tell this recipe, played by this
// team, from any other.
func (r Recipe) ID(team Team) (string, error) {
	r.Players = team.describe(r.Players)
	return store.ShortHash(r)
}

// TeamName names the players, or one that holds both seats.
func TeamName(players [2]Player) string {
	team := players[0].String()
	if partner := players[1].String(); partner != team {
		team += " with " + partner
	}
	return team
}
