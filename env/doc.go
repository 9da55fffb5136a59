// Package env plays a batch of episodes for a learner outside the engine, one step at a time.
//
// A step is one action of a [game.Arrayed] game, or a whole reply of text in any game. An
// episode that ends is followed at once by the next. [Serve] offers a batch to other languages.
package env
