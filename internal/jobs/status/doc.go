// Package status says how far the work in a folder has come. It takes no lock,
// and counts the episodes of what has finished without decoding them.
package status
