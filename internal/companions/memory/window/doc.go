// Package window keeps a long conversation within a budget of tokens.
//
// A merge deletes a line, so it is made only at a cautious threshold and never over a differing
// value. A change of topic costs a line some rank and nothing else: with room, it is still kept.
package window
