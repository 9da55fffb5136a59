// Package crossplay has every ordered pair among several players play the same
// boards, to show whether what works between two copies of a player works with
// a stranger. Each pair is an ordinary evaluation, in a folder of its own.
package crossplay
