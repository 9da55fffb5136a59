// Package gate decides what of a player's reply may be let out.
//
// The player only points. An answer is cut from the lines that it was shown, in their own spelling,
// or is worked out from their amounts. So no word of a reply can get out, and the rules here
// decide only between such an answer and an abstention.
package gate
