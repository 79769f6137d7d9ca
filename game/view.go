package game

import (
	"iter"
	"math/bits"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/ground"
)

// View is a game as one seat may see it: the board, its own cards and draft, and
// its teammates'. Nothing leads from it to the key, the deck, or a rival's secrets.
// Under fog, what it cannot see reads as nobody's, or as 0; see [View.Sees].
//
// A view is live: it follows its game, and costs nothing to get. Keep
// [View.Position] for a snapshot. Slices that it returns must not be modified.
// Its methods take only territories of its map, except [View.Check] and
// [View.CheckOrders], which refuse any other.
type View struct {
	*public
	handle
	seat Seat
	secrets
	side [MaxPlayers]*secrets // its own and its teammates'
}

// handle lets [ground.Of] take a view.
type handle = ground.Handle

func (v *View) facing() *ground.Side { return (*ground.Side)(&v.handle) }

// secrets is what only one seat, and its team, may know.
type secrets struct {
	hand       []board.Card
	draft      draft
	assignment assignment
}

func newView(p *public, s Seat) *View {
	v, own := &View{public: p, seat: s, secrets: secrets{draft: newDraft(p)}}, ground.Empty
	if s != Nobody {
		v.hand, own = make([]board.Card, 0, min(p.board.DeckSize(), 4*fullHand)), s.owned()
	}
	*v.facing() = ground.NewSide(p.land, own, p.held[s.slot()], &p.oftenAsked)
	return v
}

// Seat returns whose view this is; [Nobody] for a spectator's.
func (v *View) Seat() Seat { return v.seat }

// Map returns the map.
func (v *View) Map() *board.Map { return v.board }

// Rules returns the rules, with every default filled in.
func (v *View) Rules() Rules { return v.rules }

// Players returns the number of seats, in the game or out.
func (v *View) Players() int { return v.players }

// Round returns the number of the round, from 1.
func (v *View) Round() int { return v.round }

// LastRound returns the round after which the game is capped, or 0 for none.
func (v *View) LastRound() int { return v.capAfter() }

// Phase returns what the game is waiting for. Under fog a rival's turn is all
// [PhaseAttack], unless this seat's side must defend.
func (v *View) Phase() Phase { return v.phase }

// SettingUp reports whether the first turn or round has yet to begin.
func (v *View) SettingUp() bool { return v.phase.settingUp() }

// Turn returns whose turn it is; [Nobody] in a simultaneous round.
func (v *View) Turn() Seat { return v.turn }

// MustAct reports whether the game is waiting for s. In a simultaneous round
// that is every living seat that has not sealed.
func (v *View) MustAct(s Seat) bool { return v.waiting.has(s) }

// Alive reports whether s is a player still in the game.
func (v *View) Alive(s Seat) bool { return v.seated(s) && v.alive.has(s) }

// Allied reports whether two owners are on one side. Every player is allied with
// itself, and [Neutral] and [Nobody] with none.
func (v *View) Allied(a, b Seat) bool { return v.allied(a, b) }

// Hostile reports whether t is held by no ally of this seat, and so can be attacked.
func (v *View) Hostile(t board.Territory) bool { return v.facing().Hostile(t) }

// DefenceDice returns the most dice that the rules let t defend with. Each needs an army.
func (v *View) DefenceDice(t board.Territory) int { return v.defenceDice(t) }

// DefendingDice returns the most dice that t can defend with now: [View.DefenceDice],
// but no more than its armies.
func (v *View) DefendingDice(t board.Territory) int { return v.defendingDice(t) }

// Owner returns who holds t: a seat, [Neutral] or [Nobody].
func (v *View) Owner(t board.Territory) Seat { return v.owner(t) }

// Armies returns the armies on t. A draft does not change them.
func (v *View) Armies(t board.Territory) int { return v.facing().Land().Armies(t) }

// Territories returns how many territories an owner holds.
func (v *View) Territories(s Seat) int { return v.territories[s.slot()] }

// TotalArmies returns the armies that an owner has on the board.
func (v *View) TotalArmies(s Seat) int {
	if v.hides(s) {
		return 0
	}
	return v.totalArmies(s)
}

// Income returns what a player's territories and continents now pay, or 0 if
// it is out. See [View.ToPlace] for what there is to place.
func (v *View) Income(s Seat) int {
	if !v.Alive(s) || v.hides(s) {
		return 0
	}
	return v.income(s)
}

// ToPlace returns the armies that this seat has yet to place: in set-up, in its
// turn, or in its draft.
func (v *View) ToPlace() int {
	switch {
	case v.phase == PhaseOrders:
		return v.draft.toDeploy
	case v.phase.settingUp():
		return v.seats[v.seat.slot()].reserve
	case v.turn == v.seat:
		return v.toPlace
	}
	return 0
}

// Battle returns the dice battle that [PhaseDefend] and [PhaseOccupy] ask about.
// All but one of the armies on its From may move in.
func (v *View) Battle() Battle { return v.battle }

// Conquered reports whether a territory has been taken this turn, which earns a card.
func (v *View) Conquered() bool { return v.conquered }

// DefendsMost reports whether s has given the standing answer of [DefendMost].
func (v *View) DefendsMost(s Seat) bool { return v.defendMost.has(s) }

// Own yields this seat's territories in map order.
func (v *View) Own() iter.Seq[board.Territory] {
	return func(yield func(board.Territory) bool) {
		for i, z := range v.land {
			for word := v.facing().Own(z); word != 0; word &= word - 1 {
				if !yield(territoryAt(i, word)) {
					return
				}
			}
		}
	}
}

// Sources yields, in map order, this seat's territories with two or more armies.
func (v *View) Sources() iter.Seq[board.Territory] {
	return func(yield func(board.Territory) bool) {
		for i, z := range v.land {
			for word := v.facing().Sources(z); word != 0; word &= word - 1 {
				if !yield(territoryAt(i, word)) {
					return
				}
			}
		}
	}
}

// Targets yields, in map order, the [View.Hostile] neighbours of from: those that it
// can attack. Under [AdvanceTrench] a territory taken this turn has none.
func (v *View) Targets(from board.Territory) iter.Seq[board.Territory] {
	return func(yield func(board.Territory) bool) {
		if v.dugIn(from) {
			return
		}
		for _, part := range v.adjacent(from) {
			for word := part.Places &^ v.facing().Ours(v.land[part.Zone]); word != 0; word &= word - 1 {
				if !yield(territoryAt(part.Zone, word)) {
					return
				}
			}
		}
	}
}

// dugIn reports whether the armies on t must wait for the next turn to attack.
func (p *public) dugIn(t board.Territory) bool { return p.land[int(t)>>6].Taken>>(t&63)&1 != 0 }

func (p *public) adjacent(t board.Territory) ground.Region {
	return p.land[int(t)>>6].Adjacent(uint(t))
}

// IsBorder reports whether t has a [View.Hostile] neighbour.
func (v *View) IsBorder(t board.Territory) bool { return v.facing().IsBorder(t) }

// Destinations yields, in map order, where this seat may fortify to from a territory.
func (v *View) Destinations(from board.Territory) iter.Seq[board.Territory] {
	return func(yield func(board.Territory) bool) {
		var reached [maxWords]uint64
		for i, word := range v.reach(from, reached[:len(v.land)]) {
			for ; word != 0; word &= word - 1 {
				if !yield(territoryAt(i, word)) {
					return
				}
			}
		}
	}
}

// maxWords is how many zones the largest map has.
const maxWords = 4096 / 64

// reach fills an empty word for each zone with the destinations of from, and returns them.
func (v *View) reach(from board.Territory, reached []uint64) []uint64 {
	var pending [maxWords]uint64
	start := from
	for {
		for _, part := range v.adjacent(from) {
			z := v.land[part.Zone]
			found := part.Places & v.facing().Ours(z) &^ reached[part.Zone]
			reached[part.Zone] |= found
			pending[part.Zone] |= found & v.facing().Own(z) // a teammate's territory ends the path
		}
		i := 0
		for i < len(reached) && pending[i] == 0 {
			i++
		}
		if i == len(reached) || v.rules.Fortify == FortifyAdjacent {
			reached[start>>6] &^= 1 << (start & 63)
			return reached
		}
		from = territoryAt(i, pending[i])
		pending[i] &= pending[i] - 1
	}
}

// territoryAt returns the lowest territory in a word of the i-th zone.
func territoryAt(i int, word uint64) board.Territory {
	return board.Territory(i<<6 + bits.TrailingZeros64(word))
}
