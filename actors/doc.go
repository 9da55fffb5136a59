// Package actors runs long jobs on supervised Proto.Actor trees.
//
// A [Job] is a range of indices. [Map] calls a function for each; [Play] plays
// an episode for each, between a Conductor actor and an actor for every seat:
//
//	supervisor               supervisor
//	├── worker               ├── Conductor ── seat, seat
//	└── worker               ├── Conductor ── seat, seat
//	                         └── proxy ╌╌ a [Machine]
//
// Both make the same promises.
//
//   - Results are collected in index order, on the caller's goroutine, whatever
//     the number of workers. Only a few results for each worker exist at once.
//   - The supervisor owns the list of unfinished work. After a panic it restarts
//     the worker and has the index done again from its start, so the work for an
//     index must depend on nothing but that index. An index that keeps
//     panicking fails the job.
//   - Machines may join and leave at any time. What one leaves undone is done
//     again, and each index is collected once. A job never waits for a machine.
//   - A job that fails returns the error of the lowest failing index, after all
//     earlier results were collected.
//   - When the call returns, for whatever reason, every actor has stopped. It
//     waits for work under way, which should therefore heed its context.
package actors
