// Package bpe is a byte-level byte-pair tokenizer.
//
// Tokens 0 to 255 are the bytes, so any text can be encoded and nothing is
// unknown. The special tokens come next, in the order given, and then one
// token for each merge, in the order learned. No text encodes to a special
// token, not even its own name, so text cannot pass for a prompt's structure.
//
// Merges stay within a word: a run of letters, up to three digits, or a run of
// one other character, each with at most one space before it. A token therefore
// never straddles the edge of a name or a number.
package bpe
