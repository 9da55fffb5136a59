// Package belief guesses the true table from what one seat knows. Scripted players
// and checks use it, and members never do.
package belief
