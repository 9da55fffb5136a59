// Package cascade asks whether checking a cheap model's answer beats asking a bigger one.
//
// A case is one seat answering with both views, as in the arm S-pooled. A bounded
// controller has four tools: ask a tier, verify an answer, score the member's own
// confidence, and ask a human. It stands outside the Conductor, and is no part of E1.
package cascade
