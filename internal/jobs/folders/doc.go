// Package folders does what works on a folder of any kind: it gives its status, and
// verifies, exports and reports it. One table says how, for each kind. Nothing here
// takes a lock, so a folder may be in use.
package folders
