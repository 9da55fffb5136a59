package assignment

import (
	_ "embed" // for the prompt
	"fmt"

	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/conductor"
	"github.com/frugal/frugal/game"
)

// Game is Assignment as the engine plays it.
var Game = game.New(Rulebook{})

func init() { game.Register(Game) }

// Rulebook is the typed game behind [Game]. A variant of Assignment can embed it.
type Rulebook struct {
	conductor.Assignment
	boards.Decisions
}

//go:embed prompt.tmpl
var prompt string

// Prompt returns the default template for outside players.
func (Rulebook) Prompt() string { return prompt }

// Scripts returns the baselines of package scripted.
func (Rulebook) Scripts() map[string]game.Player {
	scripts := map[string]game.Player{}
	for _, name := range scripted.Names() {
		scripts[name], _ = scripted.Named(name) // it is one of the names
	}
	return scripts
}

// Builtins lists the built-in members, the default first.
func (Rulebook) Builtins() []string { return member.Kind.Builtins() }

// Builtin is [member.Builtin].
func (Rulebook) Builtin(name string) (game.Player, error) { return member.Kind.Builtin(name) }

// Load is [member.Load].
func (Rulebook) Load(path string) (game.Player, error) { return member.Kind.Load(path) }

// Decode reads the bytes of a member's file.
func (Rulebook) Decode(file []byte) (game.Player, error) { return member.Kind.Decode(file) }

// Admit applies the bandwidth rule: the most that a conversation can carry must be less than stating both views.
func (Rulebook) Admit(r conductor.Rules, all []boards.Board) error {
	seen := 0
	for _, board := range all {
		seen += board.Seen[0].Len() + board.Seen[1].Len()
	}
	carried := 2*(r.Budget+r.QuestionAllowance) + r.Prices.Proposal
	bothViews := float64(seen) / float64(len(all)) * float64(r.Prices.Statement)
	if r.Budget == conductor.Unlimited || float64(carried) >= bothViews {
		return fmt.Errorf("it breaks the bandwidth rule: a conversation can carry %d bytes, and stating both views takes %.0f: lower the budget",
			carried, bothViews)
	}
	return nil
}
