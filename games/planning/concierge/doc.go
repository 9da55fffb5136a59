// Package concierge has Planning's scripted players. They use the exact solver, which
// members may not, and know only what their seat is sent.
package concierge
