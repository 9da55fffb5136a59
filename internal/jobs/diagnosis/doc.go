// Package diagnosis says why a team lost what it lost, and what its messages did.
//
// The loss is split from the stored transcripts alone. The rest is causal, as Lowe and others
// (2019) advise: one message is changed, and the same team plays on with the same random draws.
package diagnosis
