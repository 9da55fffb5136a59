// Package evaluation plays arms on boards and says how they did. The public package
// of the same name is its promised face.
//
// An [Arm] is a name for one value of the Conductor's rules, and a [Step] of the
// budget ladder is a change to such a value. [Play] hands matches to the episode
// runner and keeps nothing, and a [Tally] sums up what it yields.
//
// [Run] plays a [Recipe] into a folder, which holds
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
// A [Claim] is data: comparisons of a measure between arms, paired by board.
// [Decision.Judge] gives claims their verdicts, and [Compare] sets two
// evaluations side by side.
package evaluation
