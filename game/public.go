package game

import (
	"slices"
	"strconv"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
)

// public is everything that every seat may see. All views of a game share it,
// so nothing secret may ever be reachable from here.
type public struct {
	status
	land     []land
	sets     []uint64      // the storage of owned and strong
	owned    [slots]bitset // each owner's territories
	strong   bitset        // the territories with an army to spare
	discards []board.Card

	topology
	board   *board.Map
	rules   Rules
	players int
}

// status is the part of the public state that plain assignment copies.
type status struct {
	phase      Phase
	turn       Seat
	waiting    seatSet // who must act
	alive      seatSet
	defendMost seatSet
	mayTrade   bool
	bonusTaken bool // the 2 armies for a card's territory
	conquered  bool
	battle     Battle
	toPlace    int
	round      int
	lastRound  int
	setsTraded int
	seats      [slots]standing

	turns, battles int
	ending         Ending
	winner         Seat
}

type standing struct {
	territories int
	cards       int
	reserve     int // set-up armies not yet placed
	outlasted   int // how many went out before this seat did; 0 while it is in
}

type land struct {
	armies int
	owner  Seat
}

// Battle is the dice battle under way, or the last of this turn.
type Battle struct {
	From, To board.Territory
	// Dice is what the attacker rolls in [PhaseDefend], and so the least that
	// may move in during [PhaseOccupy].
	Dice int
}

var noBattle = Battle{From: board.None, To: board.None}

func newPublic(m *board.Map, top topology) *public {
	p := &public{board: m, topology: top, land: make([]land, m.Size())}
	words := (m.Size() + 63) / 64
	p.sets = make([]uint64, (Neutral.slot()+2)*words)
	sets := slices.Collect(slices.Chunk(p.sets, words))
	p.strong = sets[0]
	for i, set := range sets[1:] {
		p.owned[i] = set
	}
	p.discards = make([]board.Card, 0, m.DeckSize())
	return p
}

// empty clears the board for a new game.
func (p *public) empty() {
	p.status = status{round: 1, winner: Nobody, battle: noBattle, defendMost: Neutral.only()}
	p.discards = p.discards[:0]
	clear(p.sets)
	for t := range p.land {
		p.land[t] = land{owner: Nobody}
		p.owned[Nobody.slot()].flip(board.Territory(t))
	}
	p.seats[Nobody.slot()].territories = len(p.land)
	for s := range Seat(p.players) {
		p.alive |= s.only()
	}
}

func (p *public) exists(t board.Territory) bool { return uint(t) < uint(len(p.land)) }

func (p *public) seated(s Seat) bool { return uint(s) < uint(p.players) }

func (p *public) setArmies(t board.Territory, armies int) {
	p.land[t].armies = armies
	word := &p.strong[t>>6]
	*word = *word&^(1<<(t&63)) | uint64(1-armies)>>63<<(t&63)
}

func (p *public) addArmies(t board.Territory, armies int) { p.setArmies(t, p.land[t].armies+armies) }

func (p *public) setOwner(t board.Territory, owner Seat) {
	was, now := p.land[t].owner.slot(), owner.slot()
	p.land[t].owner = owner
	p.owned[was].flip(t)
	p.owned[now].flip(t)
	p.seats[was].territories--
	p.seats[now].territories++
}

func (p *public) income(s Seat) int {
	income, owned := int64(max(3, p.seats[s.slot()].territories/3)), p.owned[s.slot()]
	for i := range p.continents {
		if c := &p.continents[i]; c.within(owned) {
			income += int64(c.bonus)
		}
	}
	if strconv.IntSize == 32 {
		income = min(income, int64(p.roomForArmies()/MaxPlayers))
	}
	return int(max(income, 1))
}

// roomForArmies returns how many more the board can take before it has maxArmies.
func (p *public) roomForArmies() int {
	room := maxArmies
	for _, l := range p.land {
		room -= l.armies
	}
	return room
}

// allied reports whether two owners are players on one side.
func (p *public) allied(a, b Seat) bool { return a == b && p.seated(a) }

// spare returns the armies on t that may leave it: all but the one that stays.
func (p *public) spare(t board.Territory) int { return p.land[t].armies - 1 }

// defenceDice returns the most dice that the rules give t's defender.
func (p *public) defenceDice(board.Territory) int { return combat.MaxDefenceDice }

// defendingDice returns the most dice that t has the armies to defend with.
func (p *public) defendingDice(t board.Territory) int { return min(p.land[t].armies, p.defenceDice(t)) }

func (p *public) totalArmies(s Seat) (total int) {
	for _, l := range p.land {
		if l.owner == s {
			total += l.armies
		}
	}
	return total
}

// await opens a phase in which one seat must act.
func (p *public) await(phase Phase, s Seat) { p.phase, p.waiting = phase, s.only() }

// capAfter returns the round after which the game is capped, or 0.
func (p *public) capAfter() int {
	if p.lastRound == 0 || p.rules.MaxRounds == 0 {
		return p.lastRound + p.rules.MaxRounds
	}
	return min(p.lastRound, p.rules.MaxRounds)
}
