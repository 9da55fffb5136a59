// Package trainer moves a network's weights towards examples: AdamW with a
// warm-up, a cosine schedule and gradient clipping, then the choice of a checkpoint on
// held-out data. It is handed examples and a scoring function, and knows nothing
// of what they are about.
//
// The result depends on the [Job] alone. A minibatch is cut into a fixed number of
// shards whose gradients are summed in order, so neither the number of workers,
// nor which of some [Machines] worked out a shard, nor an interruption changes a bit.
package trainer
