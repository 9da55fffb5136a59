package env

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/frugal/frugal/agents/guest"
	"github.com/frugal/frugal/agents/transport"
	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

// Settings say what a batch plays.
type Settings struct {
	Game  *game.Any
	Rules any
	// Boards returns the set for a seed. It is played round and round.
	Boards func(seed uint64) (game.Boards, error)
	// Count is the number of environments.
	Count int
	// Partner, unless it is nil, plays every seat but Seat. Otherwise the learner plays them all.
	Partner game.Player
	Seat    int
	// TextOnly leaves the arrays out, which saves their time and takes boards that do not fit them.
	TextOnly bool
	// Prompt is a template's file, or empty for the game's own.
	Prompt string
	// Workers is 0 for one a core. No result depends on it.
	Workers int
}

// A Batch holds a row of each array for each environment. Every step overwrites them.
type Batch struct {
	// Arrays is empty where there is only text.
	Arrays game.Arrays
	// Rewards holds [game.Outcome.Reward] where the step ended an episode, and 0 elsewhere. Legal is
	// false where the step lost a turn.
	Rewards      []float64
	Ended, Legal []bool
	// These are about the step to come, which is the next episode's first where one has ended.
	Boards       []int64
	Seats        []int32
	Observations []int16
	Masks        []bool

	settings     Settings
	prompt       *guest.Prompt
	set          game.Boards // nil until a reset has succeeded
	seed         uint64
	environments []environment
}

// New returns a batch that is ready for [Batch.Reset].
func New(s Settings) (*Batch, error) {
	if s.Count < 1 {
		return nil, fmt.Errorf("a batch needs at least 1 environment, not %d", s.Count)
	}
	if s.Seat < 0 || s.Seat >= s.Game.Seats {
		return nil, fmt.Errorf("%s has no seat %d: its seats are 0 to %d", s.Game.Name, s.Seat, s.Game.Seats-1)
	}
	prompt, err := guest.ReadPrompt(s.Game, s.Prompt)
	if err != nil {
		return nil, err
	}
	b := &Batch{
		Rewards: make([]float64, s.Count), Ended: make([]bool, s.Count), Legal: make([]bool, s.Count),
		Boards: make([]int64, s.Count), Seats: make([]int32, s.Count),
		settings: s, prompt: prompt, environments: make([]environment, s.Count),
	}
	if s.Game.Arrayed != nil && !s.TextOnly {
		b.Arrays = s.Game.Arrayed.Arrays()
	}
	size, actions := game.Size(b.Arrays.Observation...), game.Size(b.Arrays.Actions...)
	b.Observations, b.Masks = make([]int16, s.Count*size), make([]bool, s.Count*actions)
	for i := range b.environments {
		e := &b.environments[i]
		*e = environment{batch: b, index: i, observation: b.Observations[i*size:][:size:size], mask: b.Masks[i*actions:][:actions:actions]}
		if actions > 0 {
			e.composer = s.Game.Arrayed.Composer(e.observation, e.mask)
		}
	}
	return b, nil
}

// Reset starts environment i on the board first+i of a seed's set. From there it takes every Count-th.
func (b *Batch) Reset(ctx context.Context, seed uint64, first int) error {
	if first < 0 {
		return fmt.Errorf("there is no board %d: boards count from 0", first)
	}
	set, err := b.settings.Boards(seed)
	if err != nil {
		return err
	}
	b.set, b.seed = set, seed
	return b.each(func(e *environment) error {
		b.Rewards[e.index], b.Ended[e.index], b.Legal[e.index] = 0, false, true
		e.random, e.last = random.Stream(seed, "sample", uint64(first%set.Len()+e.index)), Last{}
		return e.start(ctx, first%set.Len()+e.index)
	})
}

// Step takes one action in each environment. One that its mask forbids loses the turn, as an illegal reply does.
func (b *Batch) Step(ctx context.Context, actions []int32) error {
	if err := cmp.Or(b.needArrays(), b.takes(len(actions))); err != nil {
		return err
	}
	count := len(b.Masks) / len(actions)
	if at := slices.IndexFunc(actions, func(action int32) bool { return action < 0 || int(action) >= count }); at >= 0 {
		return fmt.Errorf("environment %d has no action %d: the actions are 0 to %d", at, actions[at], count-1)
	}
	return b.each(func(e *environment) error { return e.choose(ctx, int(actions[e.index])) })
}

// Reply plays a whole reply in each environment, which is read as an outside player's is.
// It takes the place of any record that actions have begun.
func (b *Batch) Reply(ctx context.Context, texts []string) error {
	if err := b.takes(len(texts)); err != nil {
		return err
	}
	return b.each(func(e *environment) error { return e.reply(ctx, texts[e.index]) })
}

// SampleActions draws evenly from each mask.
func (b *Batch) SampleActions() ([]int32, error) {
	if err := cmp.Or(b.needArrays(), b.takes(len(b.environments))); err != nil {
		return nil, err
	}
	actions := make([]int32, len(b.environments))
	for i := range b.environments {
		actions[i] = int32(b.environments[i].sample())
	}
	return actions, nil
}

// SampleReplies draws a legal reply for each environment, as scripted:random does.
func (b *Batch) SampleReplies() ([]string, error) {
	g := b.settings.Game
	if g.Random == nil {
		return nil, fmt.Errorf("%s cannot draw a legal reply: give it the method Random of game.Randomised", g.Name)
	}
	texts := make([]string, len(b.environments))
	return texts, b.each(func(e *environment) error {
		texts[e.index] = g.Random(e.seen, e.random)
		return nil
	})
}

// A Description is one environment in words: what an outside player would be sent, and how the last reply went.
type Description struct {
	Messages    []transport.Message `json:"messages"`
	Observation any                 `json:"observation"`
	Last
}

// Last is about the latest record that the learner finished, in this episode or the one before.
type Last struct {
	Record string `json:"record"`
	// Reason says why it was illegal, or is empty.
	Reason string `json:"reason"`
}

// Describe returns each environment's description.
func (b *Batch) Describe() ([]Description, error) {
	described := make([]Description, len(b.environments))
	return described, b.each(func(e *environment) error {
		request, err := b.prompt.Request(e.seen)
		described[e.index] = Description{request.Messages, request.Observation, e.last}
		return err
	})
}

var errNotReset = errors.New("no episode is under way: reset first")

func (b *Batch) takes(count int) error {
	if b.set == nil {
		return errNotReset
	}
	if count != len(b.environments) {
		return fmt.Errorf("there are %d actions for %d environments", count, len(b.environments))
	}
	return nil
}

func (b *Batch) needArrays() error {
	if len(b.Masks) == 0 {
		return fmt.Errorf("this batch of %s has no arrays, so it takes only text", b.settings.Game.Name)
	}
	return nil
}

// each shares the environments among the workers. A failure leaves the batch half stepped, so it then needs a reset.
func (b *Batch) each(do func(*environment) error) error {
	if b.set == nil {
		return errNotReset
	}
	count := len(b.environments)
	failures := make([]error, min(cmp.Or(b.settings.Workers, runtime.GOMAXPROCS(0)), count))
	work := func(worker int) {
		for i := worker * count / len(failures); i < (worker+1)*count/len(failures) && failures[worker] == nil; i++ {
			failures[worker] = do(&b.environments[i])
		}
	}
	var working sync.WaitGroup
	for worker := 1; worker < len(failures); worker++ {
		working.Go(func() { work(worker) })
	}
	work(0)
	working.Wait()
	err := cmp.Or(failures...)
	if err != nil {
		b.set = nil
	}
	return err
}
