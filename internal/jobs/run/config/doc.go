// Package config reads a study file: all that decides a run, from the boards and
// rules to the last evaluation. A file names only what differs from the quick
// recipe, which is [Default].
package config
