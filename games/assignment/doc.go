// Package assignment is the game Assignment, as the engine plays it: matching 8 reviewers to 8 papers
// under the Conductor. To the rules in package conductor it adds the rungs, the built-in
// members and scripts, the text for outside players, and the forms in which episodes are
// shown, exported and measured.
package assignment
