package workers

import (
	"slices"
	"sync"
)

// A shelf keeps in memory the bytes of the members that a worker has used most recently.
// Each session opens them for itself, since only bytes have a size that is known for any game.
type shelf struct {
	mutex sync.Mutex
	items []shelved // the latest last
	size  int
}

type shelved struct {
	hash string
	data []byte
}

// size counts a small member as a larger one, which keeps the list short.
func (s shelved) size() int { return max(cap(s.data), mostBytes/(4*mostPlayers)) }

func (s *shelf) get(hash string) ([]byte, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	at := s.index(hash)
	if at < 0 {
		return nil, false
	}
	item := s.items[at]
	s.items = append(slices.Delete(s.items, at, at+1), item)
	return item.data, true
}

func (s *shelf) put(hash string, data []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.index(hash) >= 0 {
		return
	}
	item := shelved{hash, slices.Clone(data)}
	s.items, s.size = append(s.items, item), s.size+item.size()
	for s.size > mostBytes {
		s.size -= s.items[0].size()
		s.items = slices.Delete(s.items, 0, 1)
	}
}

func (s *shelf) index(hash string) int {
	return slices.IndexFunc(s.items, func(item shelved) bool { return item.hash == hash })
}
