package game

import (
	"iter"
	"strconv"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/ground"
)

// public is everything that every seat may see. All views of a game share it, so
// nothing secret may ever be reachable from here. Under fog each side has a copy of its own instead: see [sight].
type public struct {
	status
	land     ground.Land
	size     int // of the map
	discards []board.Card

	topology
	board      *board.Map
	rules      Rules // see setRules
	oftenAsked ground.Rules
	players    int
	sides      [slots]seatSet
	held       [slots]ground.Set // the territories of each player's side

	// In a sight: whose it is, and whether the fog is down.
	viewer seatSet
	fogged bool

	// assignments are empty until the game is over.
	assignments [MaxPlayers]assignment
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

// Battle is the dice battle under way, or the last of this turn.
type Battle struct {
	From, To board.Territory
	// Dice is what the attacker rolls in [PhaseDefend], and so the least that
	// may move in during [PhaseOccupy].
	Dice int
}

var noBattle = Battle{From: board.None, To: board.None}

func newPublic(m *board.Map, top topology, rules Rules, players int) *public {
	p := &public{
		board: m, topology: top, rules: rules, players: players, sides: sidesOf(rules, players),
		land: top.chart.NewLand(), size: m.Size(), discards: make([]board.Card, 0, m.DeckSize()),
	}
	for s := Nobody; s < slots-1; s++ {
		switch held := &p.held[s.slot()]; {
		case !p.seated(s):
			*held = ground.Empty
		case rules.Teams > 0:
			*held = Neutral.owned() + 1 + ground.Set(rules.Team(s))
		default:
			*held = s.owned()
		}
	}
	p.empty()
	return p
}

func (p *public) setRules(rules Rules) {
	p.rules, p.oftenAsked = rules, ground.Rules{Trench: rules.Advance == AdvanceTrench, Diceless: rules.Combat != combat.Rolled}
}

// empty clears the board for a new game.
func (p *public) empty() {
	p.status = status{progress: progress{round: 1, winner: Nobody, battle: noBattle, defendMost: Neutral.only()}}
	p.discards = p.discards[:0]
	clear(p.assignments[:])
	for _, z := range p.land {
		for place := range z.Owners {
			z.Owners[place], z.Armies[place] = int8(Nobody), 0
		}
		z.ClearSets()
		z.Flip(ground.Vacant, z.Places())
		z.Taken = 0
	}
	p.territories[Nobody.slot()] = p.size
	for s := range Seat(p.players) {
		p.alive |= s.only()
		p.seats[s.slot()].capital = board.None
	}
}

// recount works out from the land all that is otherwise kept in step with it.
func (p *public) recount() {
	clear(p.territories[:])
	for _, z := range p.land {
		z.ClearSets()
		for place := range uint(min(p.size-int(z.First), len(z.Owners))) {
			if owner := Seat(z.Owners[place]); !p.hides(owner) {
				p.tally(owner, z, 1<<place, +1)
				p.tallyTeam(owner, z, 1<<place)
			}
			z.SetArmies(place, z.Armies[place])
		}
	}
}

// tally adds the territory of a zone's bit to an owner's, or takes it away.
func (p *public) tally(owner Seat, z *ground.Zone, bit uint64, change int) {
	z.Flip(owner.owned(), bit)
	p.territories[owner.slot()] += change
}

func (p *public) exists(t board.Territory) bool { return uint(t) < uint(p.size) }

func (p *public) seated(s Seat) bool { return uint(s) < uint(p.players) }

func (p *public) owner(t board.Territory) Seat { return Seat(p.land[int(t)>>6].Owners[t&63]) }

func (p *public) setArmies(t board.Territory, armies int) {
	p.land[int(t)>>6].SetArmies(uint(t), armies)
}

func (p *public) addArmies(t board.Territory, armies int) {
	z := p.land[int(t)>>6]
	z.SetArmies(uint(t), z.Armies[t&63]+armies)
}

func (p *public) setOwner(t board.Territory, owner Seat) {
	p.handOver(p.land[int(t)>>6], uint(t), owner)
}

// handOver is [public.setOwner] for a place in a zone.
func (p *public) handOver(z *ground.Zone, place uint, owner Seat) (was Seat) {
	place &= 63
	was, z.Owners[place] = Seat(z.Owners[place]), int8(owner)
	p.tally(was, z, 1<<place, -1)
	p.tally(owner, z, 1<<place, +1)
	if p.rules.Teams > 0 {
		p.tallyTeam(was, z, 1<<place)
		p.tallyTeam(owner, z, 1<<place)
	}
	return was
}

func (p *public) income(s Seat) int {
	income := int64(max(3, p.territories[s.slot()]/3))
	if p.rules.Teams == 0 {
		income += p.chart.Bonus(p.land, s.owned())
	} else {
		income += p.bonusInTeam(s)
	}
	if strconv.IntSize == 32 {
		income = min(income, int64(p.roomForArmies()/MaxPlayers))
	}
	return int(max(income, 1))
}

// roomForArmies returns how many more the board can take before it has maxArmies.
func (p *public) roomForArmies() int {
	room := maxArmies
	for t := range board.Territory(p.size) {
		room -= p.land.Armies(t)
	}
	return room
}

// spare returns the armies on t that may leave it: all but the one that stays.
func (p *public) spare(t board.Territory) int { return p.land.Armies(t) - 1 }

// defenceDice returns the most dice that the rules give t's defender.
func (p *public) defenceDice(t board.Territory) int {
	if rule := p.rules.DefenceDice; rule == DefenceThree || rule == DefenceCapitals && p.isCapital(t) {
		return combat.ThirdDefenceDie
	}
	return combat.MaxDefenceDice
}

// defendingDice returns the most dice that t has the armies to defend with.
func (p *public) defendingDice(t board.Territory) int { return min(p.land.Armies(t), p.defenceDice(t)) }

func (p *public) totalArmies(s Seat) (total int) {
	for t := range p.land.Members(s.owned()) {
		total += p.land.Armies(t)
	}
	return total
}

// taken yields this turn's conquests, which are kept only under [AdvanceTrench].
func (p *public) taken() iter.Seq[board.Territory] {
	return p.land.All(func(z *ground.Zone) uint64 { return z.Taken })
}

func (p *public) forgetTaken() {
	for _, z := range p.land {
		z.Taken = 0
	}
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

// count is 1 for true and 0 for false.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
