package core

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"

	"github.com/frugal/frugal/game"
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

// stored is a member's file, with its card in the form C.
type stored[C any] struct {
	// Game is empty for [game.First].
	Game   string      `json:"game,omitempty"`
	Layout int         `json:"layout"`
	Card   C           `json:"card"`
	Model  model.Parts `json:"model"`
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

func (m *Member) file() (store.Format, stored[Card]) {
	s := stored[Card]{Layout: m.layout, Card: m.card, Model: m.parts}
	if m.kind.Game != game.First {
		s.Game = m.kind.Game
	}
	if !m.Packed() {
		return preciseFormat, s
	}
	s.Packed, s.Model.Weights = new(m.Weights().Pack()), model.Weights{}
	return format, s
}

// Load reads a member's file, or its safetensors.
func (k *Kind) Load(path string) (game.Player, error) {
	if filepath.Ext(path) == SafetensorsSuffix {
		m, err := k.loadSafetensors(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return m.Player(), nil
	}
	var s stored[rawCard]
	if err := store.ReadFile(path, format, &s); err != nil {
		return nil, err
	}
	player, err := k.unpack(s)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return player, nil
}

// Decode reads the bytes of a member's file.
func (k *Kind) Decode(data []byte) (game.Player, error) {
	var s stored[rawCard]
	if err := store.Decode(data, format, &s); err != nil {
		return nil, err
	}
	return k.unpack(s)
}

// unpack opens a member as its file held it.
func (k *Kind) unpack(s stored[rawCard]) (game.Player, error) {
	if err := k.checkGame(s.Game); err != nil {
		return nil, err
	}
	card, err := k.decodeCard(s.Card)
	if err == nil && s.Packed != nil {
		s.Model.Weights, err = s.Packed.Unpack()
	}
	if err != nil {
		return nil, err
	}
	m, err := k.open(s.Layout, s.Model, card)
	if err != nil {
		return nil, err
	}
	return m.Player(), nil
}

func (k *Kind) checkGame(stored string) error {
	if own := cmp.Or(stored, game.First); own != k.Game {
		return fmt.Errorf("it is a member of the game %.40q, and cannot play %s: choose its game with --game", own, k.Game)
	}
	return nil
}

// A rawCard leaves what only the game can decode.
type rawCard struct {
	Name        string      `json:"name"`
	Temperature float64     `json:"temperature"`
	Ancestors   []string    `json:"ancestors"`
	Gates       []Gate      `json:"gates"`
	Rules       []store.Raw `json:"rules"`
	Treatment   store.Raw   `json:"treatment"`
	Boards      []store.Raw `json:"boards"`
}

func (k *Kind) decodeCard(raw rawCard) (_ Card, err error) {
	decodeRules := func(data []byte) any {
		rules := reflect.New(reflect.TypeOf(k.Rules))
		err = cmp.Or(err, store.Unmarshal(data, rules.Interface()))
		return rules.Elem().Interface()
	}
	card := Card{Name: raw.Name, Temperature: raw.Temperature, Ancestors: raw.Ancestors, Gates: raw.Gates}
	for _, data := range raw.Rules {
		card.Rules = append(card.Rules, decodeRules(data))
	}
	if raw.Treatment != nil {
		card.Treatment = decodeRules(raw.Treatment)
	}
	for _, data := range raw.Boards {
		set, unread := k.Boards.Restore(data)
		card.Boards, err = append(card.Boards, set), cmp.Or(err, unread)
	}
	return card, err
}
