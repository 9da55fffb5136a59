package member

import (
	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/internal/member"
)

// Builtins lists the names that [Builtin] accepts.
func Builtins() []string { return member.Builtins() }

// Builtin returns one of the [Builtins]. "frozen" is the member that self-play
// ended with, and "taught" the one that it began from.
func Builtin(name string) (agents.Agent, error) { return asAgent(member.Builtin(name)) }

// Load reads a member's file, such as the frozen.member of a run.
func Load(path string) (agents.Agent, error) { return asAgent(member.Load(path)) }

func asAgent(m *member.Member, err error) (agents.Agent, error) {
	if err != nil {
		return nil, err
	}
	return m, nil
}
