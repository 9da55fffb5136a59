package workers

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"
)

func TestOnlyTheSameProgramFromTheSameSourceIsOneBuild(t *testing.T) {
	dir := t.TempDir()
	file := func(name string) func() (string, error) {
		path := filepath.Join(dir, name)
		return func() (string, error) { return path, os.WriteFile(path, []byte(name), 0o600) }
	}
	clean := &debug.BuildInfo{Path: "frugal", Deps: []*debug.Module{{Version: "v1.0.0", Sum: "h1:"}}}
	if must(versionOf("v1", true, clean, file("linux"))) != must(versionOf("v1", true, clean, file("darwin"))) {
		t.Error("one release differs between systems")
	}
	if must(versionOf("v1", true, clean, file("a"))) == must(versionOf("v1", true, &debug.BuildInfo{Path: "examples/game"}, file("a"))) {
		t.Error("two programs of one commit are the same build")
	}
	for name, c := range map[string]struct {
		exact bool
		info  *debug.BuildInfo
	}{
		"no version":          {false, clean},
		"no information":      {true, nil},
		"uncommitted changes": {true, &debug.BuildInfo{Settings: []debug.BuildSetting{{Key: "vcs.modified", Value: "true"}}}},
		"a replaced module":   {true, &debug.BuildInfo{Deps: []*debug.Module{{Version: "v1.0.0", Replace: &debug.Module{Path: "../frugal", Version: "(devel)"}}}}},
		"a workspace":         {true, &debug.BuildInfo{Deps: []*debug.Module{{Version: "(devel)"}}}},
	} {
		one := must(versionOf("v1", c.exact, c.info, file("a")))
		if one == must(versionOf("v1", c.exact, c.info, file("b"))) || one != must(versionOf("v1", c.exact, c.info, file("a"))) {
			t.Errorf("with %s, %s does not follow the program's file", name, one)
		}
		if version, err := versionOf("v1", c.exact, c.info, func() (string, error) { return filepath.Join(dir, "gone"), nil }); err == nil {
			t.Errorf("with %s, a program that cannot be read is %s", name, version)
		}
	}
}
