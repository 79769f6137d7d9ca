package game

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/apportion"
)

// march is the working space in which a simultaneous round is resolved.
type march struct {
	columns      []column // by directed border
	sent, shares []int    // for one seat's supporting columns in one battle
}

type column struct {
	armies     int
	seat, ally Seat
}

func newMarch(p *public) march {
	most := 0
	for _, incoming := range p.incoming {
		most = max(most, len(incoming))
	}
	return march{columns: make([]column, len(p.borders)), sent: make([]int, most), shares: make([]int, most)}
}

func (g *Game) beginRound() {
	p := g.public
	p.turns++
	p.turn, p.phase, p.waiting = Nobody, PhaseOrders, p.alive
	for s := range Seat(p.players) {
		g.View(s).draft.reset(p.incomeThisRound(s))
	}
	g.tellOf(EventRound, Nobody, p.round)
}

// stopWaitingFor resolves the round if s was the last to seal.
func (g *Game) stopWaitingFor(s Seat) {
	p := g.public
	p.waiting &^= s.only()
	if p.waiting != 0 {
		return
	}
	g.deployAll()
	g.leave()
	g.clashOnBorders()
	for t := range board.Territory(p.size) {
		g.fightIn(t)
	}
	g.sendSupportersHome()
	g.dismissLandless()
	if !g.endIfDecided(p.alive) && g.nextRound() {
		g.beginRound()
	}
}

// Neutral and empty territories read the spectator's draft, which stays empty.
func (g *Game) draftOf(t board.Territory) *draft { return &g.View(g.public.owner(t)).draft }

func (g *Game) deployAll() {
	p := g.public
	for t := range board.Territory(p.size) {
		if armies := g.draftOf(t).places[t].deployed; armies > 0 {
			p.addArmies(t, armies)
			g.tell(EventPlace, p.owner(t), board.None, t, armies)
		}
	}
}

func (g *Game) leave() {
	p := g.public
	for i, b := range p.borders {
		d := g.draftOf(b.from)
		c := column{d.columns[i], p.owner(b.from), d.places[b.to].ally}
		g.march.columns[i] = c
		if c.armies == 0 {
			continue
		}
		p.addArmies(b.from, -c.armies)
		transfer := c.ally == Nobody && p.allied(c.seat, p.owner(b.to))
		if transfer { // nothing can stop it on the way
			p.addArmies(b.to, c.armies)
			g.march.columns[i].armies = 0
		}
		if g.keepEvents {
			e := g.emit(EventMarch, c.seat, b.from, b.to, c.armies)
			e.Other = c.ally
			if !transfer {
				e.Changes = p.changes(b.from)
			}
		}
	}
}

func (g *Game) clashOnBorders() {
	p := g.public
	for i, b := range p.borders {
		if b.opposite < i {
			continue
		}
		out, back := &g.march.columns[i], &g.march.columns[b.opposite]
		if out.armies == 0 || back.armies == 0 || p.allied(out.seat, back.seat) || out.ally == back.seat && back.ally == out.seat {
			continue
		}
		if back.seat < out.seat {
			out, back, b.from, b.to = back, out, b.to, b.from
		}
		forces := [...]Force{{Seat: out.seat, Ally: Nobody, Armies: out.armies}, {Seat: back.seat, Ally: Nobody, Armies: back.armies}}
		winner, _ := p.resolve(forces[:])
		out.armies, back.armies = forces[0].Survivors, forces[1].Survivors
		if g.keepEvents {
			e := g.emit(EventClash, winner, b.from, b.to, 0)
			e.Forces, e.Changes = []Force{forces[0], forces[1]}, nil
		}
	}
}

// fightIn settles who holds t. Afterwards the columns that entered it hold only
// the supporters who are to go home.
func (g *Game) fightIn(t board.Territory) {
	p := g.public
	var present seatSet
	var armies [slots]int
	var ally [slots]Seat
	for _, i := range p.incoming[t] {
		if c := &g.march.columns[i]; c.armies > 0 {
			present |= c.seat.only()
			armies[c.seat.slot()] += c.armies
			ally[c.seat.slot()] = c.ally
		}
	}
	if present == 0 {
		return
	}
	owner := p.owner(t)
	if owner != Nobody {
		present |= owner.only()
		armies[owner.slot()] += p.land.Armies(t)
		ally[owner.slot()] = Nobody
	}
	var room [MaxPlayers + 1]Force
	forces := room[:0]
	for s := range present.all() {
		forces = append(forces, Force{Seat: s, Ally: ally[s.slot()], Defender: s == owner, Armies: armies[s.slot()]})
	}
	if p.rules.Teams > 0 && p.rules.Combat == combat.Coalition {
		p.unite(forces)
	}
	holder, fought := p.resolve(forces)
	held := 0
	for _, f := range forces {
		if f.Ally != Nobody {
			g.shareAmongColumns(t, f)
			continue
		}
		held += f.Survivors
		for _, i := range p.incoming[t] {
			if c := &g.march.columns[i]; c.seat == f.Seat {
				c.armies = 0
			}
		}
	}
	p.setOwner(t, holder)
	p.setArmies(t, held)
	if fought && g.keepEvents {
		g.emit(EventBattle, holder, board.None, t, 0).Forces = append([]Force(nil), forces...)
	}
	if holder != owner && holder != Nobody {
		g.tell(EventOccupy, holder, board.None, t, held)
	}
}

// resolve sets the forces' survivors and returns the holder. There was a
// battle, which it counts, only if two sides met.
func (p *public) resolve(forces []Force) (holder Seat, fought bool) {
	var room [MaxPlayers + 1]combat.Force
	var survivors [MaxPlayers + 1]int
	sides := 0
	for i, f := range forces {
		room[i] = combat.Force{Armies: f.Armies, Defender: f.Defender, Supports: f.Ally != Nobody, For: -1}
		if f.Ally == Nobody {
			sides++
		}
		for j := range forces {
			if forces[j].Seat == f.Ally {
				room[i].For = j
			}
		}
	}
	holder = Nobody
	battle := combat.Battle{Rule: p.rules.Combat, Losses: p.rules.Losses, Forces: room[:len(forces)]}
	if i := battle.Resolve(survivors[:]); i >= 0 {
		holder = forces[i].Seat
	}
	for i := range forces {
		forces[i].Survivors = survivors[i]
	}
	if sides > 1 {
		p.battles++
	}
	return holder, sides > 1
}

// shareAmongColumns divides a supporting force's survivors among the columns it came in.
func (g *Game) shareAmongColumns(t board.Territory, f Force) {
	m, incoming := &g.march, g.public.incoming[t]
	sent := m.sent[:len(incoming)]
	for n, i := range incoming {
		sent[n] = 0
		if m.columns[i].seat == f.Seat {
			sent[n] = m.columns[i].armies
		}
	}
	apportion.Share(f.Survivors, func(n int) int { return sent[n] }, -1, m.shares[:len(sent)])
	for n, i := range incoming {
		if sent[n] > 0 {
			m.columns[i].armies = m.shares[n]
		}
	}
}

func (g *Game) sendSupportersHome() {
	p := g.public
	for i, c := range g.march.columns {
		if c.armies == 0 {
			continue
		}
		b, kind, changed := p.borders[i], EventStranded, board.None
		if p.owner(b.from) == c.seat {
			p.addArmies(b.from, c.armies)
			kind, changed = EventReturn, b.from
		}
		if g.keepEvents {
			g.emit(kind, c.seat, b.to, b.from, c.armies).Changes = p.changes(changed)
		}
	}
}
