// Package model is the Frugal language model: its network, tokenizer and decoding.
// Each block of the network has a gated linear recurrence and a top-2 mixture of
// experts, most weights are ternary, and a pointer-generator output layer either
// generates a token or copies one from the prompt. It knows nothing of what the
// tokens are about.
//
// To decode, make a [Model] of [Parts] and call [Model.Write]. A [Writer] supplies
// the prompt and chooses each token, with [Greedy] or [Sample]. Under that lie
// [Network], the rounded and packed copy of some [Weights], and its [Decoder].
//
// To train, draw [NewWeights] and hand [Example]s to the trainer package. An
// optimizer of your own gets its gradients from a [Learner] and its [Pass], in
// integers or in floats: see [Gradients].
//
// Each layer keeps its forward and backward function side by side, in the file
// named for it. Comments give shapes as rows × columns, where positions counts
// all tokens of a batch, laid end to end, and steps those that predict a token.
// Products that are followed by a sum are written float32(a*b), because Go would
// otherwise fuse the two on some processors and change the last bit.
package model
