package config

import (
	"reflect"

	"github.com/frugal/frugal/game"
	"github.com/frugal/frugal/internal/store"
)

// Stored returns the config to store or hash, which is the same however a file spells the game and the arms.
func (c Config) Stored() (Config, error) {
	g, err := game.Named(c.Game)
	if err == nil {
		c.Game = g.StoredName()
		c.Arms, err = c.Arms.speltOut(reflect.TypeOf(g.Rules))
	}
	return c, err
}

// UnmarshalMsgpack gives the rules their game's type.
func (c *Config) UnmarshalMsgpack(data []byte) error {
	type fields Config // without this method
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
