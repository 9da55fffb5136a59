package release

import (
	"cmp"
	"runtime/debug"
	"strings"
)

const unknown = "(devel)"

// stamped is set by scripts/release.
var stamped string

// Version is the archive's, or else the one that Go took from the module or the commit.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return cmp.Or(stamped, info.Main.Version, unknown)
	}
	return cmp.Or(stamped, unknown)
}

// Exact reports whether the version says all that the build holds.
func Exact() bool { return Version() != unknown && !strings.HasSuffix(Version(), "dirty") }
