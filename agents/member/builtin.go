package member

import (
	"embed"
	"slices"
)

//go:embed builtin/*.member
var builtins embed.FS

// Builtins lists the names that [Builtin] accepts.
func Builtins() []string { return slices.Sorted(slices.Values(Kind.Builtins())) }

// Builtin returns a member that ships with the package: "frozen" is the one
// that self-play ended with, and "taught" the one that it began from. The others
// are packed: the other training seeds, the control, earlier generations, and
// "cheap", the cascade study's first tier.
func Builtin(name string) (*Member, error) { return typed(Kind.Builtin(name)) }
