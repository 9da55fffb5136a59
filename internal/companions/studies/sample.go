package studies

import (
	"cmp"
	"math"

	"github.com/frugal/frugal/boards"
	"github.com/frugal/frugal/internal/random"
	"github.com/frugal/frugal/internal/text/settings"
)

// A Sample is the settings that every design has.
type Sample struct {
	Seed uint64 `json:"seed" toml:"seed"`
	// Boards is the number of test boards, for each task if the study has several.
	Boards int `json:"boards" toml:"boards"`
}

// Sample returns the choice's seed, with the number of boards for its setting.
func (c Choice) Sample(quick, full int) Sample {
	if c.Quick {
		return Sample{c.Seed, quick}
	}
	return Sample{c.Seed, full}
}

// Sampled returns the sample of a design that embeds it.
func (s Sample) Sampled() Sample { return s }

// Validate reports the first setting that is out of range.
func (s Sample) Validate() error {
	return cmp.Or(
		settings.Require(s.Seed <= math.MaxInt64, "settings.seed", "must be under 2^63"),
		settings.Between("settings.boards", s.Boards, 2, 1_000_000))
}

// Draw returns boards that no use with another name shares.
func (s Sample) Draw(from boards.Distribution, use string, purpose boards.Purpose, count int) boards.Set {
	return boards.Drawn(from, purpose, random.Key(s.Seed, use), count)
}

// Main is [Sample.Draw] from the distribution "main".
func (s Sample) Main(use string, purpose boards.Purpose, count int) boards.Set {
	main, _ := boards.Named("main") // built in, so it cannot fail
	return s.Draw(main, use, purpose, count)
}
