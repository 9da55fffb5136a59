package players

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/evaluation"
)

// Default is the player when none is named.
const Default = "builtin:frozen"

// A kind is the players whose source is prefix followed by a name.
type kind struct {
	prefix string
	names  []string
	open   func(name string) (agents.Agent, error)
}

// kinds is tried in order.
var kinds = []kind{
	{"builtin:", member.Builtins(), asAgent(member.Builtin)},
	{"scripted:", scripted.Names(), scripted.Named},
}

// Stored starts the source of a member whose file is named from an evaluation's
// folder, so that the two can be moved together.
const Stored = "stored:"

func asAgent(open func(string) (*member.Member, error)) func(string) (agents.Agent, error) {
	return func(name string) (agents.Agent, error) { return open(name) }
}

// Member returns the member that a source names. Self-play can start from no other kind of player.
func Member(source string) (*member.Member, error) {
	agent, err := Open(source)
	if err != nil {
		return nil, err
	}
	if m, ok := agent.(*member.Member); ok {
		return m, nil
	}
	return nil, fmt.Errorf("%s has no weights to learn with: use a built-in member or a member's file", source)
}

// Usage lists the forms that a source can take.
func Usage() string {
	forms := make([]string, len(kinds))
	for i, k := range kinds {
		forms[i] = k.prefix + strings.Join(k.names, "|")
	}
	return strings.Join(forms, ", ") + ", chat:BASE_URL, exec:COMMAND, or a member's file"
}

// Open returns the agent that a source such as "scripted:exact" names. The source
// may come from a stored folder, so Open runs no command and calls no address:
// only [Seat] does.
func Open(source string) (agents.Agent, error) {
	if transport.Opens(source) {
		return nil, fmt.Errorf("%q would run a command or call an address, which happens only where --player or --partner names it", transport.Public(source))
	}
	for _, k := range kinds {
		if name, ok := strings.CutPrefix(source, k.prefix); ok {
			return k.open(name)
		}
	}
	inside, _ := fs.Glob(os.DirFS(source), "*.member") // the pattern is sound
	switch info, err := os.Stat(source); {
	case errors.Is(err, fs.ErrNotExist) && filepath.Ext(source) == ".member":
		return nil, fmt.Errorf("%s: no such file", source)
	case err == nil && len(inside) > 0:
		return nil, fmt.Errorf("%s: is a folder; name a member's file, such as %s", source, filepath.Join(source, inside[0]))
	case errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir():
		return nil, fmt.Errorf("there is no player %q: use %s", transport.Public(source), Usage())
	}
	m, err := member.Load(source)
	if err != nil && filepath.Ext(source) != ".member" {
		return nil, fmt.Errorf("%w; to seat a program, give exec:COMMAND", err)
	}
	return m, err
}

// Team opens the source of each seat as [Open] does, for the evaluation in dir.
func Team(seats [2]evaluation.Player, dir string) (evaluation.Team, error) {
	seated, err := Seat(seats, dir, [2]*Settings{})
	if err != nil {
		return evaluation.Team{}, err
	}
	return Again(seated.Team, seats), nil
}

// Both puts one source in both seats.
func Both(source string) [2]evaluation.Player {
	return [2]evaluation.Player{{Source: source}, {Source: source}}
}

// Identity returns a member's own, or the name of a player that has none.
func Identity(agent agents.Agent) string {
	if identified, ok := agent.(evaluation.Identified); ok {
		return cmp.Or(identified.Identity(), agent.Name())
	}
	return agent.Name()
}

// As returns the agent that a stored [Identity] means. Release 0.1's scripted
// players broke ties in another order, and had only their names.
func As(agent agents.Agent, identity string) agents.Agent {
	if namesake, ok := agent.(interface{ Unidentified() agents.Agent }); ok && identity == agent.Name() {
		return namesake.Unidentified()
	}
	return agent
}

// Again returns the team as it sat in a stored evaluation's seats.
func Again(team evaluation.Team, seats [2]evaluation.Player) evaluation.Team {
	for seat, stored := range seats {
		team[seat] = As(team[seat], cmp.Or(stored.Identity, stored.Name))
	}
	return team
}

// Names lists the players that need no file.
func Names() (sources []string) {
	for _, k := range kinds {
		for _, name := range k.names {
			sources = append(sources, k.prefix+name)
		}
	}
	return sources
}
