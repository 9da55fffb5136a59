package selfplay

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/frugal/frugal/internal/store"
)

func TestEpisodesOfAnySizeAreUnpackedWhole(t *testing.T) {
	var long []string // longer than a dictionary can be
	for i := range 20_000 {
		long = append(long, fmt.Sprint("call ", i*i%977))
	}
	episodes := []any{0, long[:40], long, long[1:]}
	for first := range episodes {
		var p packedEpisodes
		for i := range episodes {
			if err := p.add(episodes[(first+i)%len(episodes)]); err != nil {
				t.Fatal(err)
			}
		}
		for i := range episodes {
			if !bytes.Equal(must(p.at(i)), must(store.Marshal(episodes[(first+i)%len(episodes)]))) {
				t.Errorf("beginning with episode %d, the one %d after it has changed", first, i)
			}
		}
	}
}
