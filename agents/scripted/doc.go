// Package scripted holds Assignment's baseline players, which follow fixed policies.
//
// They use the exact solver, which no member may, and their names say so. Like
// any player they know only their observation, and so have to estimate both
// hidden scales. Each is legal under all rules.
//
//   - random speaks and moves at random among what is legal.
//   - tell states its highest cells, proposes once both seats have spoken, and
//     accepts any proposal.
//   - ask asks about the cells of its candidate that it does not know, states
//     only what it is asked, and proposes at the last chance.
//   - exact tells as tell does, takes a proposal as evidence about cells that it
//     does not know, and counter-proposes while it can do better and can pay.
//   - exact-ask is exact, but also asks, and answers before it tells.
package scripted
