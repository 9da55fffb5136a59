package member

import "embed"

//go:embed builtin/*.member
var builtins embed.FS

// Builtin returns a member that ships with the package. "assignment-2" is the default player, and
// "assignment-2-taught" the member that its self-play began from. "frozen" and "taught" are the same
// for the first layout. The others are packed: other seeds, controls, earlier generations, and "cheap",
// the cascade study's first tier.
func Builtin(name string) (*Member, error) { return typed(Kind.Builtin(name)) }
