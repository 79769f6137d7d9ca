package layout

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// land is a territory as an observation shows it.
type land struct {
	armies int
	owner  game.Seat
}

// holding is as much of a player's land as is in sight.
type holding struct{ territories, armies int }

// owners is a set of seats, which may hold [game.Nobody] and [game.Neutral].
type owners uint16

func only(owner game.Seat) owners { return 1 << (uint8(owner+1) & 15) }

// observeLand rewrites the territories that differ from those shown, and returns
// who has won or lost any.
func (o *Observer) observeLand(v *game.View) (changedHands owners) {
	c, observation, width := &o.layout.territory, o.observation, len(o.layout.territory.Columns)
	for i, was := range o.lands {
		t := board.Territory(i)
		now := land{v.Armies(t), v.Owner(t)}
		if now == was {
			continue
		}
		o.lands[i] = now
		if now.owner != was.owner {
			changedHands |= only(was.owner) | only(now.owner)
			o.count(t, was, -1)
			o.count(t, now, +1)
			observation[i*width+int(c.ownArmies)], observation[i*width+int(c.otherArmies)] = 0, 0
		} else if isPlayer(now.owner) {
			o.held[now.owner].armies += now.armies - was.armies
		}
		armies := c.otherArmies
		if now.owner == o.seat {
			armies = c.ownArmies
		}
		observation[i*width+int(armies)] = few(now.armies)
	}
	return changedHands
}

func isPlayer(owner game.Seat) bool { return uint8(owner) < game.MaxPlayers }

// count adds a territory to its owner's, or takes it away.
func (o *Observer) count(t board.Territory, l land, change int) {
	layout := o.layout
	r, holds := layout.territory.row(o.observation, int(t)), float32(max(change, 0))
	if !isPlayer(l.owner) {
		if l.owner == game.Neutral {
			r.set(layout.territory.neutral, holds)
		}
		return
	}
	rank, continent := o.ranks[l.owner], layout.Map.ContinentOf(t)
	r[int(layout.territory.owner)+rank], r[layout.territory.border] = holds, 0
	o.held[l.owner].territories += change
	o.held[l.owner].armies += change * l.armies
	held := &o.inContinents[int(continent)*layout.Players+rank]
	*held += change
	layout.continent.row(o.observation, int(continent))[int(layout.continent.share)+rank] = share(*held, len(layout.Map.Members(continent)))
}

func (o *Observer) observeBorders(v *game.View) {
	c := &o.layout.territory
	for t := range v.Own() {
		o.observation[int(t)*len(c.Columns)+int(c.border)] = one(v.IsBorder(t))
	}
}

// observeMarks fills the columns that single out some territories.
func (o *Observer) observeMarks(v *game.View) {
	c := &o.layout.territory
	for _, card := range v.Hand() {
		o.mark(v.Map().Face(card).Territory, c.card)
	}
	if v.Phase() == game.PhaseOccupy {
		o.mark(v.Battle().From, c.moveFrom)
		o.mark(v.Battle().To, c.moveTo)
	}
	for s := game.Seat(0); c.capital != absent && int(s) < v.Players(); s++ {
		o.mark(v.Capital(s), c.capital)
	}
	for t := board.Territory(0); c.unseen != absent && int(t) < len(o.lands); t++ {
		c.row(o.observation, int(t))[c.unseen] = one(!v.Sees(t))
	}
	if c.dugIn != absent {
		for t := range v.Own() {
			if v.IsBorder(t) && v.WeakestTarget(t) == board.None {
				o.mark(t, c.dugIn)
			}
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
	i := int(t)*len(o.layout.territory.Columns) + int(at)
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
