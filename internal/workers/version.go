package workers

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/frugal/frugal/internal/release"
)

// Version names this build. A worker serves only its own, since another may play differently.
func Version() (string, error) {
	info, _ := debug.ReadBuildInfo()
	return versionOf(release.Version(), release.Exact(), info, os.Executable)
}

// versionOf leaves out the system and the processor, on which no result depends.
func versionOf(version string, exact bool, info *debug.BuildInfo, executable func() (string, error)) (string, error) {
	if info != nil {
		// One commit holds many programs, and their games may differ.
		version += " of " + info.Path
	}
	if !exact || info == nil || hasLooseSource(info) {
		// No commit says what such a build holds, so only a copy of it is the same.
		sum, err := hashProgram(executable)
		if err != nil {
			return "", fmt.Errorf("this build has no exact version, so workers know it by its file: %w", err)
		}
		version += fmt.Sprintf(" %.8x", sum)
	}
	return fmt.Sprintf("%s (protocol %d)", version, protocol), nil
}

// hasLooseSource reports uncommitted changes, and modules that were taken from a folder.
func hasLooseSource(info *debug.BuildInfo) bool {
	return slices.Contains(info.Settings, debug.BuildSetting{Key: "vcs.modified", Value: "true"}) ||
		slices.ContainsFunc(info.Deps, func(module *debug.Module) bool {
			if module.Replace != nil {
				module = module.Replace
			}
			return module.Sum == "" && (module.Version == "" || module.Version == "(devel)")
		})
}

func hashProgram(executable func() (string, error)) ([]byte, error) {
	path, err := executable()
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}
