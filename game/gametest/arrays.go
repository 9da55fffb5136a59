package gametest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/frugal/frugal/game"
)

// mostActions is far more than any record takes.
const mostActions = 10_000

// checkArrays plays the match by random actions that the masks allow, if the game has arrays.
func (c *checker) checkArrays() error {
	if c.game.Arrayed == nil {
		return nil
	}
	state, err := c.game.Start(c.match)
	if err != nil {
		return err
	}
	arrays := c.game.Arrayed.Arrays()
	observation, mask := make([]int16, game.Size(arrays.Observation...)), make([]bool, game.Size(arrays.Actions...))
	composer := c.game.Arrayed.Composer(observation, mask)
	for _, over := state.Turn(); !over; _, over = state.Turn() {
		clear(observation)
		clear(mask)
		if err := composer.Begin(state.Observe()); err != nil {
			return err
		}
		text, done := "", false
		for taken := 0; !done; taken++ {
			var allowed []int
			for action, open := range mask {
				if open {
					allowed = append(allowed, action)
				}
			}
			if allowed == nil || taken == mostActions {
				return errors.New("the masks leave no way to finish a record")
			}
			if err := checkBounds(observation, arrays.Observation); err != nil {
				return err
			}
			text, done = composer.Extend(allowed[c.random.IntN(len(allowed))])
		}
		state.Apply(game.Reply{Text: text})
	}
	for _, call := range c.game.Outcome(state.Episode()).Calls {
		if call.Reason != "" {
			return fmt.Errorf("the masks allowed %q, which is illegal: %s", call.Text, call.Reason)
		}
	}
	return nil
}

func checkBounds(observation []int16, fields []game.Field) error {
	for _, field := range fields {
		part := observation[:game.Size(field)]
		if observation = observation[len(part):]; slices.Min(part) < field.Low || slices.Max(part) > field.High {
			return fmt.Errorf("the array %s holds %v, outside %d to %d", field.Name, part, field.Low, field.High)
		}
	}
	return nil
}
