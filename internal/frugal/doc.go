// Package frugal is a usable Frugal language model: a tokenizer, frozen weights,
// and the loop that writes token by token. It knows nothing of what the tokens
// are about. A [Writer] supplies the prompt and chooses each token, with
// [Likeliest] or [Sample].
package frugal
