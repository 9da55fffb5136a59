// Package players turns a player's name, as a user writes it, into an agent.
package players
