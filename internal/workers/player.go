package workers

import (
	"fmt"
	"slices"
	"sync"

	"github.com/frugal/frugal/agents"
	"github.com/frugal/frugal/agents/member"
	"github.com/frugal/frugal/agents/scripted"
	"github.com/frugal/frugal/evaluation"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

// A player tells a worker who sits in a seat: a scripted player, or else a member.
type player struct {
	Scripted string `json:"scripted,omitempty"`
	// Weights is their hash. Members that differ only in temperature share it.
	Weights     string  `json:"weights,omitempty"`
	Temperature float64 `json:"temperature,omitempty"`
	Identity    string  `json:"identity,omitempty"`
}

// A lineup is a team as it travels.
type lineup struct {
	players [2]player
	// encoded returns, by hash, the bytes of weights. They are made when a worker first asks.
	encoded map[string]func() ([]byte, error)
}

func lineUp(team evaluation.Team) (l lineup, err error) {
	l.encoded = map[string]func() ([]byte, error){}
	for seat, agent := range team {
		m, ok := agent.(*member.Member)
		if !ok {
			if l.players[seat].Scripted, err = scriptedName(agent); err != nil {
				return l, err
			}
			continue
		}
		hash, err := store.Hash(m.Weights())
		if err != nil {
			return l, err
		}
		l.players[seat] = player{Weights: hash, Temperature: m.Card().Temperature, Identity: m.Identity()}
		l.encoded[hash] = sync.OnceValues(func() ([]byte, error) { return store.Encode(weightsFormat, m.Weights()) })
	}
	return l, nil
}

func scriptedName(agent agents.Agent) (string, error) {
	for _, name := range scripted.Names() {
		if known, _ := scripted.Named(name); known == agent {
			return name, nil
		}
	}
	return "", fmt.Errorf("workers seat only members and scripted players, and %s is neither", agent.Name())
}

// agent seats the player, given weights by their hash.
func (p player) agent(weights map[string]model.Weights) (agents.Agent, error) {
	if p.Weights == "" {
		return scripted.Named(p.Scripted)
	}
	m, err := member.New(weights[p.Weights], member.Card{Temperature: p.Temperature})
	if err == nil && m.Identity() != p.Identity {
		err = fmt.Errorf("member %.12s would be %.12s on this worker: use the same build at both ends", p.Identity, m.Identity())
	}
	return m, err
}

// shelfSize is how many weights a shelf holds: 512 MiB of them.
const shelfSize = 128 << 20

// A shelf keeps in memory the weights that a worker has used most recently.
type shelf struct {
	mutex sync.Mutex
	items []shelved // the latest last
}

type shelved struct {
	hash    string
	weights model.Weights
}

func (s *shelf) get(hash string) (model.Weights, bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	at := slices.IndexFunc(s.items, func(item shelved) bool { return item.hash == hash })
	if at < 0 {
		return model.Weights{}, false
	}
	item := s.items[at]
	s.items = append(slices.Delete(s.items, at, at+1), item)
	return item.weights, true
}

// put keeps encoded weights, if they are sound and have that hash.
func (s *shelf) put(hash string, encoded []byte) (weights model.Weights, err error) {
	if err := store.Decode(encoded, weightsFormat, &weights); err != nil {
		return weights, err
	}
	if err := weights.Validate(); err != nil {
		return weights, err
	}
	if found, err := store.Hash(weights); err != nil || found != hash {
		return weights, fmt.Errorf("the weights that arrived are not %.12s", hash)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.items = append(s.items, shelved{hash, weights})
	size := 0
	for _, item := range s.items {
		size += len(item.weights.Values)
	}
	for size > shelfSize {
		size -= len(s.items[0].weights.Values)
		s.items = slices.Delete(s.items, 0, 1)
	}
	return weights, nil
}
