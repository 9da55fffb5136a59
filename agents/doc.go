// Package agents defines a player of Assignment. Any type that satisfies [Agent] can play every arm.
//
// Its subpackages hold the players: member (a trained model), scripted (baselines), guest (a
// chat model or a program, in any game) and person. Package players finds one by its name.
package agents
