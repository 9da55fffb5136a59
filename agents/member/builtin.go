package member

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed builtin/*.member
var builtins embed.FS

// Builtins lists the names that [Builtin] accepts.
func Builtins() []string {
	files, _ := builtins.ReadDir("builtin") // embedded, so it cannot fail
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = strings.TrimSuffix(file.Name(), ".member")
	}
	return names
}

// Builtin returns a member that ships with the package: "frozen" is the one
// that self-play ended with, and "taught" the one that it began from. The others
// are packed: the other training seeds, the control, earlier generations, and
// "cheap", the cascade study's first tier.
func Builtin(name string) (*Member, error) {
	data, err := builtins.ReadFile("builtin/" + name + ".member")
	if err != nil {
		return nil, fmt.Errorf("no built-in member is named %q: use %s", name, strings.Join(Builtins(), ", "))
	}
	return Decode(data)
}
