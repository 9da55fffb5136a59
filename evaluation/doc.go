// Package evaluation plays arms on boards, and reads the results.
//
// An [Arm] is a name for one value of the Conductor's rules. [Run] has a [Team]
// play a [Recipe] into a folder, which is the same as 'frugal eval' makes: 'frugal
// report', 'replay', 'export' and 'verify' take it, and [Open] reads either's.
//
// No result depends on the number of workers or on an interruption. All arms play
// the same boards with the same seeds, so [Paired] compares them board by board.
package evaluation
