package config

import (
	"reflect"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// fields is a config without its stored form.
type fields Config

// MarshalMsgpack returns the stored form, which is the same however a file spells the game and the arms.
func (c Config) MarshalMsgpack() ([]byte, error) {
	g, err := game.Named(c.Game)
	if err != nil {
		return nil, err
	}
	arms, err := c.Arms.stored(reflect.TypeOf(g.Rules))
	if err != nil {
		return nil, err
	}
	c.Game, c.Arms = g.StoredName(), nil
	table, err := store.Plain(fields(c))
	if err != nil {
		return nil, err
	}
	table.(map[string]any)["arms"] = arms
	return store.Marshal(table)
}

// UnmarshalMsgpack reads the stored form, and gives the rules their game's type.
func (c *Config) UnmarshalMsgpack(data []byte) error {
	*c = Config{}
	if err := store.Unmarshal(data, (*fields)(c)); err != nil {
		return err
	}
	g, err := game.Named(c.Game)
	if err == nil {
		c.Rules, err = g.Change(nil, c.Rules)
	}
	return err
}
