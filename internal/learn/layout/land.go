package layout

import (
	"math/bits"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
)

// shownZone is a zone as an observation shows it.
type shownZone struct {
	borders, unseen, dugIn uint64
	owners                 [64]int8
	armies                 [64]int
}

// holding is as much of a player's land as is in sight.
type holding struct{ territories, armies int }

// owners is a set of seats, which may hold [game.Nobody] and [game.Neutral].
type owners uint16

func only(owner game.Seat) owners { return 1 << slot(owner) }

const slots = 16

// slot numbers every owner from 0.
func slot(owner game.Seat) uint8 { return uint8(owner+1) % slots }

// observeLand rewrites the territories that differ from those shown, and returns who has won or
// lost any. If some are named as touched, the others can only have come into sight or gone out of it.
func (o *Observer) observeLand(side *ground.Side, touched []board.Territory) (changedHands owners) {
	for i, z := range side.Land() {
		shown := &o.zones[i]
		places := shown.unseen ^ z.Unseen
		for _, t := range touched {
			places |= bit(int(t)>>6 == i) << (t & 63)
		}
		if touched == nil {
			places = shown.differences(z)
		}
		for ; places != 0; places &= places - 1 {
			place := ground.Lowest(places)
			t, was, owner := z.Territory(place), game.Seat(shown.owners[place]), game.Seat(z.Owners[place])
			if owner != was {
				changedHands |= only(was) | only(owner)
				o.count(t, was, -1)
				o.count(t, owner, +1)
			}
			o.held[slot(was)].armies -= shown.armies[place]
			o.held[slot(owner)].armies += z.Armies[place]
			shown.owners[place], shown.armies[place] = z.Owners[place], z.Armies[place]
			own, other := float32(0), few(z.Armies[place])
			if owner == o.seat {
				own, other = other, 0
			}
			*o.at(t, o.layout.territory.ownArmies), *o.at(t, o.layout.territory.otherArmies) = own, other
		}
	}
	return changedHands
}

// differences returns the places that stand otherwise in z, without a branch on each.
func (s *shownZone) differences(z *ground.Zone) uint64 {
	var armies, owners uint64
	count := bits.Len64(z.Places())
	for i := (count - 1) &^ 3; i >= 0; i -= 4 {
		was, now := (*[4]int)(s.armies[i&60:]), (*[4]int)(z.Armies[i&60:])
		armies = (((armies*2+bit(was[3] != now[3]))*2+bit(was[2] != now[2]))*2+bit(was[1] != now[1]))*2 + bit(was[0] != now[0])
	}
	if s.owners != z.Owners {
		for place := count - 1; place >= 0; place-- {
			owners = owners*2 + bit(s.owners[place&63] != z.Owners[place&63])
		}
	}
	return armies | owners
}

func (o *Observer) at(t board.Territory, c column) *float32 {
	return &o.observation[int(t)*o.width+int(c)]
}

// count adds a territory to its owner's, or takes it away.
func (o *Observer) count(t board.Territory, owner game.Seat, change int) {
	layout, holds := o.layout, float32(max(change, 0))
	if uint8(owner) >= game.MaxPlayers {
		if owner == game.Neutral && layout.territory.neutral != absent {
			*o.at(t, layout.territory.neutral) = holds
		}
		return
	}
	rank, continent := o.ranks[owner], &layout.continentOf[t]
	*o.at(t, layout.territory.owner+column(rank)) = holds
	o.held[slot(owner)].territories += change
	held := &o.inContinents[continent.number*layout.Players+rank]
	*held += int16(change)
	o.observation[continent.shares+rank] = float32(*held) / continent.size
}

func (o *Observer) observeBorders(side *ground.Side) {
	for i, z := range side.Land() {
		o.showSet(z, o.layout.territory.border, &o.zones[i].borders, side.Borders(z, side.Own(z)))
	}
}

// showSet has a column mark some of a zone's places, instead of those shown.
func (o *Observer) showSet(z *ground.Zone, c column, shown *uint64, places uint64) {
	for flipped := *shown ^ places; flipped != 0; flipped &= flipped - 1 {
		place := ground.Lowest(flipped)
		*o.at(z.Territory(place), c) = float32(int(places >> place & 1))
	}
	*shown = places
}
