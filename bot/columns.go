package bot

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// columns plans a simultaneous round's columns once, and hands them out one by one.
type columns struct {
	supply
	orders []game.Action
	given  int
	round  int // the round planned for, or 0
}

// Start forgets any plan from another game.
func (c *columns) Start(*game.View, game.Key) error {
	c.round = 0
	return nil
}

// next returns the next column of the round, or the seal. Armies on a border go
// where strike sends them, and inner ones step towards a border. The plan adds
// to whatever is already drafted, so it can take over from another strategy.
func (c *columns) next(v *game.View, strike func(v *game.View, from board.Territory)) game.Action {
	if c.round != v.Round() {
		c.survey(v)
		if most := 4 * v.Map().Size(); cap(c.orders) < most {
			c.orders = make([]game.Action, most)
		}
		c.orders, c.given, c.round = c.orders[:0], 0, v.Round()
		for from := range v.Own() {
			if v.Spare(from) < 1 {
				continue
			}
			if v.IsBorder(from) {
				strike(v, from)
			} else {
				c.fanOut(from, v.Spare(from))
			}
		}
	}
	for c.given < len(c.orders) {
		c.given++
		if order := c.orders[c.given-1]; v.Check(order) == nil {
			return order
		}
	}
	c.round = 0
	return game.Seal()
}

// fanOut shares inner armies among all the ways towards a border, and leaves an
// eighth behind. One stack on one way would trail a fleeing enemy for ever.
func (c *columns) fanOut(from board.Territory, armies int) {
	armies -= armies / 8
	ways := 0
	for range c.nearer(from) {
		ways++
	}
	for to := range c.nearer(from) {
		if share := (armies + ways - 1) / ways; share > 0 {
			c.send(from, to, share)
			armies -= share
		}
		ways--
	}
}

func (c *columns) send(from, to board.Territory, armies int) {
	c.orders = append(c.orders, game.Send(from, to, armies))
}
