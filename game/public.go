package game

import (
	"slices"
	"strconv"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
)

// public is everything that every seat may see. All views of a game share it, so
// nothing secret may ever be reachable from here. Under fog each side has a copy of its own instead: see [sight].
type public struct {
	status
	land     []land
	sets     []uint64      // the storage of the bitsets
	owned    [slots]bitset // each owner's territories
	held     [slots]bitset // those of each player's side
	strong   bitset        // the territories with an army to spare
	taken    bitset        // this turn's conquests, under AdvanceTrench
	discards []board.Card
	// assignments are empty until the game is over.
	assignments [MaxPlayers]assignment

	topology
	board   *board.Map
	rules   Rules
	players int
	sides   [slots]seatSet

	// In a sight: whose it is, whether the fog is down, and what that covers.
	viewer seatSet
	fogged bool
	unseen bitset
}

// status is the part of the public state that plain assignment copies.
type status struct {
	progress
	territories [slots]int
	seats       [slots]standing
}

// progress is how far the game and its turn have come.
type progress struct {
	phase          Phase
	turn           Seat
	ending         Ending
	winner         Seat
	waiting        seatSet // who must act
	alive          seatSet
	resigned       seatSet // kept only for teams
	defendMost     seatSet
	mayTrade       bool
	bonusTaken     bool // the 2 armies for a card's territory
	conquered      bool
	namingCapitals bool
	fortified      int32 // moves this turn, under FortifyUnlimited
	battle         Battle
	toPlace        int
	round          int
	lastRound      int
	setsTraded     int
	turns, battles int
}

type standing struct {
	cards     int
	reserve   int // set-up armies not yet placed
	outlasted int // how many went out before this seat did; 0 while it is in
	capital   board.Territory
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

func newPublic(m *board.Map, top topology, rules Rules, players int) *public {
	p := &public{board: m, topology: top, rules: rules, players: players, sides: sidesOf(rules, players), land: make([]land, m.Size())}
	words := (m.Size() + 63) / 64
	p.sets = make([]uint64, (2+Neutral.slot()+1+rules.Teams)*words)
	sets := slices.Collect(slices.Chunk(p.sets, words))
	p.taken, p.strong, p.unseen = sets[0], sets[1], make(bitset, words)
	owned, teams := sets[2:][:Neutral.slot()+1], sets[len(sets)-rules.Teams:]
	for i, set := range owned {
		p.owned[i] = set
	}
	p.held[Nobody.slot()] = make(bitset, words)
	for s := range Seat(players) {
		p.held[s.slot()] = p.owned[s.slot()]
		if rules.Teams > 0 {
			p.held[s.slot()] = teams[rules.Team(s)]
		}
	}
	p.discards = make([]board.Card, 0, m.DeckSize())
	p.empty()
	return p
}

// empty clears the board for a new game.
func (p *public) empty() {
	p.status = status{progress: progress{round: 1, winner: Nobody, battle: noBattle, defendMost: Neutral.only()}}
	p.discards = p.discards[:0]
	clear(p.assignments[:])
	clear(p.taken)
	for t := range p.land {
		p.land[t] = land{owner: Nobody}
	}
	p.recount()
	for s := range Seat(p.players) {
		p.alive |= s.only()
		p.seats[s.slot()].capital = board.None
	}
}

// recount works out from the land all that is otherwise kept in step with it.
func (p *public) recount() {
	clear(p.sets[len(p.taken):])
	clear(p.territories[:])
	for i, l := range p.land {
		t := board.Territory(i)
		if !p.hides(l.owner) {
			p.tally(l.owner, t, +1)
			p.tallyTeam(l.owner, t)
		}
		if l.armies > 1 {
			p.strong.add(t)
		}
	}
}

// tally adds a territory to an owner's, or takes it away.
func (p *public) tally(owner Seat, t board.Territory, change int) {
	p.owned[owner.slot()].flip(t)
	p.territories[owner.slot()] += change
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
	was := p.land[t].owner
	p.land[t].owner = owner
	p.tally(was, t, -1)
	p.tally(owner, t, +1)
	p.tallyTeam(was, t)
	p.tallyTeam(owner, t)
}

func (p *public) income(s Seat) int {
	income, owned := int64(max(3, p.territories[s.slot()]/3)), p.held[s.slot()]
	for i := range p.continents {
		if c := &p.continents[i]; c.within(owned) && (p.rules.Teams == 0 || p.collects(s, c.region)) {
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

// spare returns the armies on t that may leave it: all but the one that stays.
func (p *public) spare(t board.Territory) int { return p.land[t].armies - 1 }

// defenceDice returns the most dice that the rules give t's defender.
func (p *public) defenceDice(t board.Territory) int {
	if rule := p.rules.DefenceDice; rule == DefenceThree || rule == DefenceCapitals && p.isCapital(t) {
		return combat.ThirdDefenceDie
	}
	return combat.MaxDefenceDice
}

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
