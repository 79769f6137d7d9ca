package game

import (
	"iter"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/ground"
)

func unseenIn(l ground.Land) iter.Seq[board.Territory] {
	return l.All(func(z *ground.Zone) uint64 { return z.Unseen })
}

// put fills a territory in, and so brings it into sight. It leaves the sets for [public.recount].
func put(l ground.Land, t board.Territory, owner Seat, armies int) {
	z, place := l.At(t)
	z.Owners[place], z.Armies[place] = int8(owner), armies
	z.Unseen &^= 1 << place
}

// keepCapitals gives each unseen capital to the seat that named it, as it must be before the first round.
func keepCapitals(l ground.Land, size int, hidden seatSet, capitalOf func(Seat) board.Territory) {
	for s := range Seat(MaxPlayers) {
		switch t := capitalOf(s); {
		case !within(int(t), 0, size-1) || !isUnseen(l, t):
		case hidden.has(s):
			put(l, t, s, 1)
		default:
			put(l, t, Neutral, 1)
		}
	}
}

// guessUnseen fills the unseen territories of a board with one of the ways that
// they could stand. Each living hidden player that has no land in sight gets
// some, and the armies are on average those of the territories in sight.
func guessUnseen(l ground.Land, size int, hidden seatSet, neutral bool, chance *stream) {
	landless, armies, occupied, left := hidden, 0, 0, 0
	for t := range board.Territory(size) {
		z, place := l.At(t)
		landless &^= Seat(z.Owners[place]).only()
		armies, occupied, left = armies+z.Armies[place], occupied+min(z.Armies[place], 1), left+count(isUnseen(l, t))
	}
	const mostTypical = 1000 // one huge stack says nothing of the rest
	typical := min(max(armies/max(occupied, 1), 1), mostTypical)
	if neutral || hidden == 0 {
		hidden |= Neutral.only()
	}
	for t := range unseenIn(l) {
		owners := hidden
		if chance.below(left) < landless.size() {
			owners = landless
		}
		owner := owners.nth(chance.below(owners.size()))
		put(l, t, owner, 1+chance.below(2*typical-1))
		landless &^= owner.only()
		left--
	}
	for t := range board.Territory(size) {
		if z, place := l.At(t); z.Armies[place] == 0 && hidden.has(Seat(z.Owners[place])) {
			z.Armies[place] = 1 // it has just been taken, and the move-in is out of sight
		}
	}
}
