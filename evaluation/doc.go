// Package evaluation plays the arms of any game on its boards, and says how they did.
//
// An [Arm] is a name for one value of a game's rules. [Run] has a [Team] play a [Recipe]
// into a folder, the same that 'frugal eval' makes:
//
//	recipe.zst     the boards, arms, players and seed
//	episodes.zst   every episode, by board and then by arm
//	reruns.zst     episodes that failed at first and were played again, if any
//	progress.zst   how many are stored
//	result.zst     the [Result], once the last episode is in
//
// Running it again resumes it. [Open] reads it, and [Stored.Verify] works the
// result out again from the transcripts. No result depends on the number of
// workers or on an interruption, and memory does not grow with the boards drawn.
//
// All arms play the same boards with the same seeds, so [Paired] compares them board by
// board. A [Claim] is data: such comparisons, to which [Statistics.Judge] gives a verdict.
//
// Beneath these lie [Matches], which plays episodes on local and remote workers, and [Log],
// which stores and resumes them. Self-play and the studies use those two directly.
package evaluation
