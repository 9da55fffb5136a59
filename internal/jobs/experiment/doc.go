// Package experiment carries out a registered experiment on sealed boards.
//
// A [Seal] fixes a set of boards, and a [Registration] the members, the seals and
// a [Plan] of arms and claims. Both are short text files, to be committed first.
// [Run] checks them, plays a canary, logs the opening, plays every member on every
// set, and judges the claims. A plan is data, and [DefaultPlan] is E1's own.
//
// A finished folder holds
//
//	recipe.zst        the registration, and where each evaluation is
//	openings.zst      this folder's entries in the seals' logs
//	members/          a copy of each member that is not built in
//	SET/member-N/     an ordinary evaluation
//	result.zst        the [Result]
//
// [Open] reads it, and [Stored.Verify] works the result out again.
package experiment
