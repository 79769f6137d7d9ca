package server

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
)

// changeOnce makes a change that finds its own seat, because its repeat may come from a secret that no longer has one.
func changeOnce[T any](v visit, edit func(c *hosted.Change, secret string, body T) error) error {
	body, err := readJSON[T](v.Request)
	if err != nil {
		return err
	}
	if v.secret == "" {
		return rooms.ErrNoSecret
	}
	return v.room.Change(func(c *hosted.Change) error { return edit(c, v.secret, body) })
}

func handOver(v visit) (any, error) {
	if err := changeOnce(v, (*hosted.Change).HandOver); err != nil {
		return nil, err
	}
	return state(v)
}

func manage(v visit) (any, error) {
	if err := changeOnce(v, (*hosted.Change).Manage); err != nil {
		return nil, err
	}
	if state, err := v.room.State(v.secret); err == nil {
		return state, nil
	}
	return v.room.State("") // of somebody who has left
}

func watched(v visit) (any, error) {
	body, err := readJSON[struct {
		Version *int `json:"version"`
	}](v.Request)
	if err != nil {
		return nil, err
	}
	if body.Version == nil {
		return nil, hosted.ErrNoVersion
	}
	return struct{}{}, v.room.ChangeAs(v.secret, func(c *hosted.Change, s game.Seat) error { return c.Watch(s, *body.Version) })
}
