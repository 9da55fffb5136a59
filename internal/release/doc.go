// Package release names the version of the running program.
package release
