// Package gametest plays any game at random, in every arm and at every step of its
// ladder, and checks the laws on which the engine relies:
//
//   - An episode ends, whatever is replied, and has an ending just then.
//   - It replays: its outcome lists every reply, and they give the same episode again.
//   - Boards, rules, matches and episodes survive storage whole.
//   - Scores lie in 0 to 1, and every episode has the same measures.
//   - A random reply is legal.
//   - An episode that was handed out is not changed by later replies.
//   - An illegal reply is logged with a reason and costs no bytes. What it said changes
//     neither the other seats' observations nor the outcome.
//   - A seat's observation ignores the others' secrets.
package gametest
