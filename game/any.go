package game

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"

	"github.com/frugal/frugal/internal/store"
)

// Any is a game with its types erased, as the engine plays it. Make one with [New].
// A field is nil where the game lacks the part of that name.
type Any struct {
	Name   string
	Seats  int
	Boards Source
	// Rules are the default rules, which the [Treatment] plays.
	Rules any
	// Of and Variant are the names of the game and of the rules that this one is a [Variant] of, or are empty.
	Of, Variant string
	// Typed is the game as it was given.
	Typed any

	Start   func(match Match[any, any]) (State[any, any], error)
	Cast    func(match Match[any, any], team []Player) ([]Actor[any], error)
	Outcome func(episode any) Outcome
	// Sit is [Sit] for this game's observations.
	Sit func(player Player, stream *rand.Rand) (Actor[any], error)

	// DecodeMatch and DecodeEpisode read MessagePack.
	DecodeMatch   func(stored []byte) (Match[any, any], error)
	DecodeEpisode func(stored []byte) (any, error)
	// Change returns rules with some settings replaced, and validates them. changes is a
	// value of the rules, or a table of settings as TOML or MessagePack decodes one.
	Change func(rules, changes any) (any, error)

	AllArms func(base any) (usual, further []Arm[any])
	At      func(rules any, step Step) any
	Random  func(seen any, random *rand.Rand) string
	Scripts map[string]Player
	Members Learned
	Recite  func(path string, count int) (rules any, reader Player, err error)
	Endings []string
	Admit   func(rules any, boards []any) error
	Solver  Solver[any, any]
	Arrayed Arrayed[any]
	Decided Decided[any]

	Prompt     string
	Situation  func(seen any) any
	CleanUp    func(text string) string
	IsThought  func(text string) bool
	Check      func(seen any, text string) error
	Reveal     func(board, episode any) string
	Line       func(match Match[any, any], entry Entry[any]) any
	Transcript func(episode any) Transcript

	Diagnosed Diagnosed[any, any, any, any]
	// Mute is never nil.
	Mute func(seat int, text string) (muted string, spoke bool)

	Drawn    Drawn[any, any, any]
	Captions Captions
	Observer func() Observer[any, any]
}

// Uncover returns lines of text that show the whole board once an episode is over: the game's own, or else the board as JSON.
func (a *Any) Uncover(board, episode any) (string, error) {
	if a.Reveal != nil {
		return a.Reveal(board, episode), nil
	}
	line, err := AppendLine([]byte("The board was "), board)
	return string(line), err
}

// New erases a game's types.
func New[B, R, O, E any](g Game[B, R, O, E]) *Any {
	a := &Any{
		Name: g.Name(), Seats: g.Seats(), Boards: g.Boards(), Rules: g.Rules(), Typed: g,
		Outcome: func(episode any) Outcome { return g.Outcome(episode.(E)) },
		Change:  change[R],
		Start: func(match Match[any, any]) (State[any, any], error) {
			m, err := typed[B, R](match)
			if err != nil {
				return nil, err
			}
			state, err := g.Start(m)
			return erasedState[O, E]{state}, err
		},
		DecodeMatch: func(stored []byte) (Match[any, any], error) {
			var m Match[B, R]
			err := store.Unmarshal(stored, &m)
			return Match[any, any]{m.Board, m.Index, m.Rules, m.Opener, m.Seed, m.Learning, m.Given}, err
		},
		DecodeEpisode: func(stored []byte) (any, error) {
			var episode E
			err := store.Unmarshal(stored, &episode)
			return episode, err
		},
	}
	addRules(a, g)
	addPlayers(a, g)
	addText(a, g)
	addDiagnosis(a, g)
	addDrawing(a, g)
	addArrays(a, g)
	return a
}

func addRules[B, R, O, E any](a *Any, g Game[B, R, O, E]) {
	a.AllArms = func(base any) (_, _ []Arm[any]) { return []Arm[any]{{Treatment, base}}, nil }
	if armed, ok := g.(Armed[R]); ok {
		erase := func(arms []Arm[R]) (erased []Arm[any]) {
			for _, arm := range arms {
				erased = append(erased, Arm[any]{arm.Name, arm.Rules})
			}
			return erased
		}
		a.AllArms = func(base any) (_, _ []Arm[any]) {
			usual, further := armed.Arms(base.(R))
			return erase(usual), erase(further)
		}
	}
	if budgeted, ok := g.(Budgeted[R]); ok {
		a.At = func(rules any, step Step) any { return budgeted.At(rules.(R), step) }
	}
	if variant, ok := g.(Variant); ok {
		a.Of, a.Variant = variant.Varies()
	}
	if closed, ok := g.(Closed); ok {
		a.Endings = closed.Endings()
	}
	if guarded, ok := g.(Guarded[B, R]); ok {
		a.Admit = func(rules any, boards []any) error {
			all := make([]B, len(boards))
			for i, board := range boards {
				all[i] = board.(B)
			}
			return guarded.Admit(rules.(R), all)
		}
	}
	if solver, ok := g.(Solver[B, R]); ok {
		a.Solver = erasedSolver[B, R]{solver}
	}
}

func addPlayers[B, R, O, E any](a *Any, g Game[B, R, O, E]) {
	cast := func(match Match[B, R], team []Player) ([]Actor[O], error) {
		if len(team) != a.Seats {
			return nil, fmt.Errorf("%s has %d seats, and the team has %d players", a.Name, a.Seats, len(team))
		}
		return SitAll[O](match.Seed, team...)
	}
	if caster, ok := g.(Caster[B, R, O]); ok {
		cast = caster.Cast
	}
	a.Cast = func(match Match[any, any], team []Player) ([]Actor[any], error) {
		m, err := typed[B, R](match)
		if err != nil {
			return nil, err
		}
		actors, err := cast(m, team)
		erased := make([]Actor[any], len(actors))
		for seat, actor := range actors {
			erased[seat] = actor.erased()
		}
		return erased, err
	}
	a.Sit = func(player Player, stream *rand.Rand) (Actor[any], error) {
		actor, err := Sit[O](player, stream)
		return actor.erased(), err
	}
	a.Scripts = map[string]Player{}
	if randomised, ok := g.(Randomised[O]); ok {
		a.Random = func(seen any, random *rand.Rand) string { return randomised.Random(seen.(O), random) }
		a.Scripts["random"] = Script("random", randomised.Random)
	}
	if scripted, ok := g.(Scripted); ok {
		maps.Copy(a.Scripts, scripted.Scripts())
	}
	if recited, ok := g.(Recited[R]); ok {
		a.Recite = func(path string, count int) (any, Player, error) { return recited.Recite(path, count) }
	}
	a.Members, _ = g.(Learned)
}

func addText[B, R, O, E any](a *Any, g Game[B, R, O, E]) {
	if prompted, ok := g.(Prompted); ok {
		a.Prompt = prompted.Prompt()
	}
	if situated, ok := g.(Situated[O]); ok {
		a.Situation = func(seen any) any { return situated.Situation(seen.(O)) }
	}
	if lenient, ok := g.(Lenient); ok {
		a.CleanUp = lenient.CleanUp
	}
	if thinking, ok := g.(Thinking); ok {
		a.IsThought = thinking.IsThought
	}
	if checked, ok := g.(Checked[O]); ok {
		a.Check = func(seen any, text string) error { return checked.Check(seen.(O), text) }
	}
	if revealed, ok := g.(Revealed[B, E]); ok {
		a.Reveal = func(board, episode any) string { return revealed.Reveal(board.(B), episode.(E)) }
	}
	if exported, ok := g.(Exported[B, R, E]); ok {
		a.Line = func(match Match[any, any], entry Entry[any]) any {
			m, _ := typed[B, R](match) // the entry was played from it
			return exported.Line(m, With(entry, entry.Episode.(E)))
		}
	}
	if transcribed, ok := g.(Transcribed[E]); ok {
		a.Transcript = func(episode any) Transcript { return transcribed.Transcript(episode.(E)) }
	}
}

func typed[B, R any](m Match[any, any]) (Match[B, R], error) {
	board, isBoard := m.Board.(B)
	rules, isRules := m.Rules.(R)
	if !isBoard || !isRules {
		return Match[B, R]{}, fmt.Errorf("the game takes a %v under %v, and was given a %T under %T", reflect.TypeFor[B](), reflect.TypeFor[R](), m.Board, m.Rules)
	}
	return Match[B, R]{board, m.Index, rules, m.Opener, m.Seed, m.Learning, m.Given}, nil
}

func (a Actor[O]) erased() Actor[any] {
	return func(ctx context.Context, seen any) (Reply, error) { return a(ctx, seen.(O)) }
}

type erasedState[O, E any] struct{ State[O, E] }

func (s erasedState[O, E]) Observe() any { return s.State.Observe() }
func (s erasedState[O, E]) Episode() any { return s.State.Episode() }
