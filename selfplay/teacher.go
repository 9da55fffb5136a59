package selfplay

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/frugal/frugal/agents/member/core"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/model"
)

// Taught is a game that has members to teach.
type Taught interface {
	Teacher() Teacher
}

// TeacherOf returns a game's teacher.
func TeacherOf(g *game.Any) (Teacher, error) {
	if taught, ok := g.Typed.(Taught); ok {
		return taught.Teacher(), nil
	}
	return nil, fmt.Errorf("%s has no teacher, and so no members to teach, train or examine", g.Name)
}

// A Teacher is all that teaching and self-play need to know of a game. Boards, rules, observations
// and episodes are of the game's own types, and a layout is the number of one of its members' prompt layouts.
type Teacher interface {
	Kind() *core.Kind
	Defaults() Defaults
	Curriculum(layout int) Curriculum
	// CheckDialogue refuses rules from which the arms should not be derived.
	CheckDialogue(rules any) error

	// Lesson plays a board with random speech and moves, under one of some rules, and picks
	// one call of it. If silent, that call has heard nothing.
	Lesson(layout int, board any, rules []any, silent bool, random *rand.Rand) (Sample, error)
	// Played returns the sample of a call in self-play, which saw seen and wrote text.
	Played(layout int, board, seen any, text string) Sample

	// Deafen returns an observation with nothing heard, as in a silent lesson.
	Deafen(seen any) any
	// Examine asks one board's questions.
	Examine(x *Exam) Answers

	// Watcher returns one that has seen nothing. Profile shows its behaviour, perhaps as it was decoded from a file.
	Watcher() Watcher
	Profile(behaviour any) (game.Profile, error)
	// Influence is the share of a listener's candidate that changes when a message of the episode does, if one can.
	Influence(ctx context.Context, listener game.Player, match game.Match[any, any], episode any) (share float64, ok bool, err error)
}

// Defaults are the settings that a study file changes: the game's quick recipe.
type Defaults struct {
	// Start is the source of the built-in taught member.
	Start    string
	Teaching Teaching
	Gates    Gates
	Plan     Plan
}

// A Curriculum says what a member of one layout practises.
type Curriculum struct {
	// Taught names the arms of teaching, Played those of self-play, and Rehearsed those whose
	// taught calls are mixed into it. A name that is repeated is met more often.
	Taught, Played, Rehearsed []string
	// CallTokens is about what a prompt and its record hold.
	CallTokens int
	// FirstWord is the first of the tokens, such as "say", whose embeddings self-play hastens.
	FirstWord int
	// Cues counts those of them, from the first, that are followed by a copied token.
	Cues int
}

// A Sample is one call, with what is to be learned from it.
type Sample interface {
	// Fill writes the call as an example, with the losses of its form and its candidate.
	// It leaves each choice of speech or move to the policy.
	Fill(e *model.Example, policy Policy)
	// Grade has a player make the call, and returns its candidate's quality, from 0 to 1, or NaN if it has none to give.
	Grade(x *Exam) float64
	// Place returns the call's turn and tokens, and a comparable value that is equal
	// for calls whose prompts begin alike. Such calls are learned from together.
	Place() (turn int, tokens []int32, prefix any)
}

// A Watcher describes a policy from its finished episodes.
type Watcher interface {
	Add(episode, board any)
	// Behaviour returns a value to store.
	Behaviour() any
}
