package layout

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
)

// observeMarks fills the columns that single out some territories.
func (o *Observer) observeMarks(v *game.View) {
	c, side := &o.layout.territory, ground.Of(v)
	if v.Phase() == game.PhaseOccupy {
		o.mark(v.Battle().From, c.moveFrom)
		o.mark(v.Battle().To, c.moveTo)
	}
	for s := game.Seat(0); c.capital != absent && int(s) < v.Players(); s++ {
		o.mark(v.Capital(s), c.capital)
	}
	for i, z := range side.Land() {
		shown := &o.zones[i]
		if c.unseen != absent {
			o.showSet(z, c.unseen, &shown.unseen, z.Unseen)
		}
		if c.dugIn != absent {
			o.showSet(z, c.dugIn, &shown.dugIn, shown.borders&z.Taken)
		}
	}
}

// markCards writes a number beside the territory of each card.
func (o *Observer) markCards(m *board.Map, cards []board.Card, number float32) {
	for _, card := range cards {
		if t := m.Face(card).Territory; t != board.None {
			*o.at(t, o.layout.territory.card) = number
		}
	}
}

func (o *Observer) mark(t board.Territory, at column) {
	if t != board.None && at != absent {
		o.observation[o.forNow(t, at)] = 1
	}
}

// forNow returns the place of a territory's number, which the next observation begins by clearing.
func (o *Observer) forNow(t board.Territory, at column) int {
	i := int(t)*o.width + int(at)
	o.passing = append(o.passing, i)
	return i
}

// observeDrafts adds up the orders of the viewer and its teammates by where they lead.
func (o *Observer) observeDrafts(v *game.View) {
	for t := range v.Own() {
		o.observation[o.forNow(t, o.layout.territory.spare)] = few(v.Spare(t))
	}
	first := len(o.passing)
	for s := range game.Seat(v.Players()) {
		for _, order := range v.OrdersOf(s) {
			if at := o.draftColumn(order, s == v.Seat()); at != absent {
				sum := &o.layout.territory.row(o.observation, int(order.To()))[at]
				if *sum == 0 {
					o.forNow(order.To(), at)
				}
				*sum += float32(order.Amount())
			}
		}
	}
	for _, i := range o.passing[first:] {
		o.observation[i] /= o.observation[i] + fewHalf
	}
}

func (o *Observer) draftColumn(order game.Action, own bool) column {
	switch c := &o.layout.territory; {
	case !own && order.Kind() == game.KindPlace:
		return c.teamDeployed
	case !own:
		return c.teamArriving
	case order.Kind() == game.KindPlace:
		return c.deployed
	case order.Kind() == game.KindSend:
		return c.arriving
	default:
		return c.supporting
	}
}
