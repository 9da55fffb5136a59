package selfplay

import (
	"slices"

	"github.com/klauspost/compress/s2"

	"github.com/frugal/frugal/internal/store"
)

// packedEpisodes holds a generation's episodes in little memory. They are much
// alike, so each is encoded, and compressed against the first. The zero value is empty.
type packedEpisodes struct {
	first  *s2.Dict
	packed [][]byte
}

func (p *packedEpisodes) len() int { return len(p.packed) }

func (p *packedEpisodes) add(episode any) error {
	encoded, err := store.Marshal(episode)
	if err != nil {
		return err
	}
	if p.first == nil {
		// The zeros pad an episode that is too short for a dictionary.
		p.first = s2.MakeDict(append(make([]byte, s2.MinDictSize), encoded...), nil)
	}
	p.packed = append(p.packed, slices.Clone(p.first.Encode(nil, encoded)))
	return nil
}

func (p *packedEpisodes) at(index int) (store.Raw, error) {
	return p.first.Decode(nil, p.packed[index])
}
