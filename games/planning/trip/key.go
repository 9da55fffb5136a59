package trip

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
)

// Key is equal for boards that differ only in names and wordings. It spares the search for leaks,
// which takes every board that a member has met, from encoding each whole.
func (b Board) Key() string {
	data := make([]byte, 0, 4096)
	add := func(numbers ...uint64) {
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint64(data, n)
		}
	}
	add(uint64(len(b.Sites)))
	for i := range b.Sites {
		site := &b.Sites[i]
		add(uint64(site.Type), math.Float64bits(site.Longitude), math.Float64bits(site.Latitude), uint64(site.Price))
		data = append(data, site.Traits[:]...)
	}
	for _, p := range b.Preferences {
		if add(uint64(p.Kind), uint64(p.Weight), uint64(p.Good), uint64(p.Bad), uint64(p.Limit), uint64(p.Sites), uint64(p.Type)); p.Strict {
			data = append(data, '!')
		}
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
