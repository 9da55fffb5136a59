package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/random"
)

// Options say how a game with boards B is tested.
type Options[B any] struct {
	// Redraw returns a board that looks the same to a seat, with all that the seat cannot see
	// drawn afresh. It must leave its argument as it is, and is required unless every arm is Pooled.
	Redraw func(board B, seat int, random *rand.Rand) B
	// Pooled names the arms whose rules show a seat the others' views.
	Pooled []string
	// Seed fixes the boards and the play.
	Seed uint64
	// Boards is how many are played under each of the rules; 0 means 12.
	Boards int
}

// Check returns the first law that a game breaks, with the seed, arm and board that show it.
// The game must be [game.Randomised].
func Check[B any](g *game.Any, options Options[B]) (err error) {
	where := fmt.Sprintf("%s, seed %d", g.Name, options.Seed)
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the game panicked: %v\n%s", cause, debug.Stack())
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", where, err)
		}
	}()
	if g.Random == nil {
		return errors.New("the game cannot be played at random: give it the method Random of game.Randomised")
	}
	if _, err := g.Arms(g.Rules, options.Pooled...); err != nil {
		return err
	}
	set, err := storedBoards(g, options.Seed, cmp.Or(options.Boards, 12))
	if err != nil {
		return err
	}

	c, whole := &checker{game: g, random: random.Stream(options.Seed, "gametest")}, where
	usual, further := g.AllArms(g.Rules)
	for _, arm := range slices.Concat(usual, further) {
		for _, step := range steps(g, arm) {
			for index := range set.Len() {
				where = fmt.Sprintf("%s, %s, board %d", whole, step.Name, index)
				if c.match, err = g.Match(set, index, step.Rules, options.Seed); err != nil {
					return err
				}
				if err := c.checkMatch(); err != nil {
					return err
				}
				if err := c.checkArrays(); err != nil {
					return err
				}
				if !slices.Contains(options.Pooled, arm.Name) {
					if err := checkSecrets(c, options.Redraw); err != nil {
						return err
					}
				}
			}
		}
	}
	if where = whole; c.redrawn > 0 && c.changed == 0 {
		return errors.New("no secret was tested: Redraw never changes a board")
	}
	return nil
}

// steps returns an arm as it is, and at each step of any ladder.
func steps(g *game.Any, arm game.Arm[any]) []game.Arm[any] {
	all := []game.Arm[any]{arm}
	if g.At != nil {
		for _, step := range game.Ladder() {
			all = append(all, game.Arm[any]{Name: arm.Name + " at the step " + step.Name, Rules: g.At(arm.Rules, step)})
		}
	}
	return all
}

// A checker is at one match of a game, and remembers what the laws need of earlier ones.
type checker struct {
	game   *game.Any
	match  game.Match[any, any]
	random *rand.Rand

	measures         *[]game.Measure
	spoken           []string // legal once, and so a source of well-formed replies that are illegal elsewhere
	redrawn, changed int
}

// checkMatch plays with legal replies, with illegal ones, and with one seat that mixes them.
func (c *checker) checkMatch() error {
	if err := c.checkStoredMatch(); err != nil {
		return err
	}
	clumsy := c.random.IntN(c.game.Seats)
	if _, err := c.checkPlay(func(int) bool { return false }); err != nil {
		return err
	}
	if _, err := c.checkPlay(func(int) bool { return true }); err != nil {
		return err
	}
	mixed, err := c.checkPlay(func(seat int) bool { return seat == clumsy && c.random.IntN(2) == 0 })
	if err != nil {
		return err
	}
	return c.checkIllegal(mixed, clumsy)
}
