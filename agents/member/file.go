package member

import (
	"fmt"

	"github.com/frugal/frugal/agents/member/prompt"
	"github.com/frugal/frugal/internal/store"
	"github.com/frugal/frugal/model"
)

// largestFile holds the most weights that a shape may have, at four bytes each, and a card.
const largestFile = 382 << 20

// Version 2 adds packed members. A precise one is still written as version 1.
var (
	preciseFormat = store.Format{Name: "member", Version: 1, Limit: largestFile}
	format        = store.Format{Name: "member", Version: 2, Limit: largestFile}
)

// stored is a member's file.
type stored struct {
	Layout prompt.Layout `json:"layout"`
	Card   Card          `json:"card"`
	Model  model.Parts   `json:"model"`
	// Packed stands in for the model's weights, in the file of a packed member.
	Packed *model.Packed `json:"packed,omitempty"`
}

// Save writes the member to a file, whole or not at all.
func (m *Member) Save(path string) error {
	format, file := m.file()
	return store.WriteFile(path, format, file)
}

// MarshalBinary returns the bytes of a file that plays as the member does, for [Decode]. It is packed, and so small.
func (m *Member) MarshalBinary() ([]byte, error) { return store.Encode(m.Pack().file()) }

func (m *Member) file() (store.Format, stored) {
	s := m.stored
	if !m.Packed() {
		return preciseFormat, s
	}
	s.Packed, s.Model.Weights = new(m.Weights().Pack()), model.Weights{}
	return format, s
}

// unpack opens a member as its file held it.
func unpack(s stored) (_ *Member, err error) {
	if s.Packed != nil {
		if s.Model.Weights, err = s.Packed.Unpack(); err != nil {
			return nil, err
		}
		s.Packed = nil
	}
	return open(s)
}

// Load reads a member's file.
func Load(path string) (*Member, error) {
	var s stored
	if err := store.ReadFile(path, format, &s); err != nil {
		return nil, err
	}
	m, err := unpack(s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Decode reads the bytes of a member's file.
func Decode(data []byte) (*Member, error) {
	var s stored
	if err := store.Decode(data, format, &s); err != nil {
		return nil, err
	}
	return unpack(s)
}
