// Package selfplay makes members: it teaches them form and comprehension by
// supervised learning, lets them find a policy by playing one another, and
// freezes the result.
//
// It knows a game only through the game's [Teacher].
//
// The steps are [Setup.Teach] and [Setup.SelfPlay].
// Each stores its work in the setup's folder as it goes, and takes it up
// again when called a second time.
//
// Teaching never covers policy. In a taught example what is stated or asked, and
// which move is made, is drawn at random from the legal options. The solver
// writes the targets for the candidate, and never runs in a member's turn.
//
// A generation of self-play collects rollouts, and makes one pass over them with
// PPO's clipped loss. There is no value network: as in GRPO, a rollout's advantage
// is measured against the other rollouts on its board.
package selfplay
