// Package workers plays episodes and learns on other machines. [Listen] starts a worker,
// and [Dial] gives a coordinator the [Pool] that an evaluation or a training uses.
//
// A worker is a Proto.Actor remote node. Each of a coordinator's jobs is one
// stream to it, and a session actor there:
//
//	coordinator            worker
//	game and team       →
//	                    ←  its cores, and the hashes of the members that it lacks
//	parts of those      →
//	                    ←  that it lacks none
//	match, match, ...   →
//	                    ←  episode, episode, ... in the same order
//
// Members, matches and episodes travel as bytes, which the registered game of
// that name reads. So the package serves any game, and imports none.
//
// A training's session has one task under way at a time:
//
//	shape and losses    →
//	                    ←  its cores
//	sizes, weights, each shard's examples, checksum →
//	                    ←  losses and checksums, each shard's gradient
//
// A node would answer by dialling whatever address the sender gave. A session
// answers on the caller's own stream, so a worker dials nobody and a coordinator
// opens no port. Nothing in a request can name a file or a program.
//
// The coordinator's supervisor owns all unfinished work, so neither side
// repairs a session: at any error it ends, and the coordinator opens another.
package workers
