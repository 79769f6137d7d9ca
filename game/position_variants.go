package game

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/ground"
)

// withoutFog returns the position with its unseen territories filled in by guesswork.
func (pos *Position) withoutFog(m *board.Map, rules Rules, chance *stream) (*Position, error) {
	switch {
	case len(pos.Unseen) == 0:
		return pos, nil
	case !rules.Fog:
		return nil, errors.New("the position has unseen territories, and the game has no fog")
	case len(pos.Owners) != m.Size() || len(pos.Armies) != m.Size() || len(pos.Seats) > MaxPlayers:
		return pos, nil // for check to refuse
	}
	land := ground.NewLand(m.Size())
	for t := range board.Territory(m.Size()) {
		put(land, t, pos.Owners[t], min(max(pos.Armies[t], -1), maxStack+1))
	}
	for _, t := range pos.Unseen {
		if !within(int(t), 0, m.Size()-1) || isUnseen(land, t) || pos.Owners[t] != Nobody || pos.Armies[t] != 0 {
			return nil, fmt.Errorf("territory %d cannot be unseen: it is listed twice, has an owner, or does not exist", t)
		}
		z, place := land.At(t)
		z.Unseen |= 1 << place
	}
	var hidden seatSet
	for s, seat := range pos.Seats {
		if seat.Hidden && !seat.Out {
			hidden |= Seat(s).only()
		}
	}
	if pos.Phase == PhaseClaim {
		keepCapitals(land, m.Size(), hidden, pos.capital)
	}
	guessUnseen(land, m.Size(), hidden, rules.Neutral == NeutralOn, chance)
	filled := *pos
	filled.Owners, filled.Armies, filled.Unseen = make([]Seat, m.Size()), make([]int, m.Size()), nil
	for t := range board.Territory(m.Size()) {
		z, place := land.At(t)
		filled.Owners[t], filled.Armies[t] = Seat(z.Owners[place]), z.Armies[place]
	}
	return &filled, nil
}

// namingCapitals reports whether the position's PhaseClaim asks for a capital.
func (pos *Position) namingCapitals(rules Rules) bool {
	return pos.Phase == PhaseClaim && rules.Goal == GoalCapitals && (rules.Setup != SetupClaim || !slices.Contains(pos.Owners, Nobody))
}

func (pos *Position) capital(s Seat) board.Territory {
	if int(s) < len(pos.Capitals) {
		return pos.Capitals[s]
	}
	return board.None
}

// checkVariants makes sure that the position has what its options need, and nothing of the others.
func (pos *Position) checkVariants(m *board.Map, rules Rules, players int) error {
	switch {
	case len(pos.Taken) > 0 && rules.Advance != AdvanceTrench:
		return errors.New("the position lists territories taken this turn, which only advance trench keeps")
	case slices.ContainsFunc(pos.Taken, func(t board.Territory) bool { return !within(int(t), 0, m.Size()-1) }):
		return errors.New("a territory taken this turn does not exist")
	case !within(pos.Fortified, 0, m.Size()) || pos.Fortified > 0 && rules.Fortify != FortifyUnlimited ||
		pos.Fortified > 0 && pos.Phase != PhaseOver && (pos.Phase != PhaseFortify || pos.Fortified == m.Size()):
		return errors.New("the fortifying moves made do not fit the rules or the phase")
	}
	for s := range Seat(players) {
		if err := pos.checkSeatVariants(s, m, rules, players); err != nil {
			return fmt.Errorf("seat %d %w", s, err)
		}
	}
	return pos.checkCapitals(m, rules, players)
}

func (pos *Position) checkSeatVariants(s Seat, m *board.Map, rules Rules, players int) error {
	seat := pos.seat(s)
	switch {
	case seat.Resigned && pos.alive(s):
		return errors.New("has resigned, but is in the game")
	case seat.Won && (pos.Phase != PhaseOver || !pos.alive(s) || rules.Goal == GoalConquest):
		return errors.New("cannot have won by a goal: that takes a finished game with one, and a seat still in it")
	case seat.Mission == nil && !seat.Destroyed:
		return nil
	case rules.Goal != GoalMissions || pos.Phase.settingUp():
		return errors.New("has a mission, which takes goal missions and a finished set-up")
	case seat.Destroyed && (seat.Mission == nil || !within(seat.Mission.Destroy, 1, players) || pos.alive(Seat(seat.Mission.Destroy-1))):
		return errors.New("has destroyed no player that its mission names")
	case seat.Mission.Destroy > players:
		return fmt.Errorf("has a mission against player %d of %d", seat.Mission.Destroy, players)
	}
	if err := m.CheckMission(*seat.Mission); err != nil {
		return fmt.Errorf("has an unsound mission: %w", err)
	}
	return nil
}

func (pos *Position) checkCapitals(m *board.Map, rules Rules, players int) error {
	if len(pos.Capitals) > players || len(pos.Capitals) > 0 && rules.Goal != GoalCapitals {
		return errors.New("capitals take goal capitals, and a seat for each")
	}
	naming := pos.namingCapitals(rules)
	for s := range Seat(players) {
		t := pos.capital(s)
		named := rules.Goal == GoalCapitals && (!pos.Phase.settingUp() || naming && s < pos.Turn)
		switch {
		case naming && pos.alive(s) && (!slices.Contains(pos.Owners, s) || pos.seat(s).Reserve > 0):
			return fmt.Errorf("seat %d cannot name a capital: it has no territory, or armies yet to place", s)
		case t == board.None && named && pos.alive(s) && pos.Phase != PhaseOver:
			return fmt.Errorf("seat %d needs a capital, since the goal is capitals", s)
		case t == board.None:
		case !named:
			return fmt.Errorf("seat %d has a capital before its turn to name one", s)
		case !within(int(t), 0, m.Size()-1) || slices.Contains(pos.Capitals[:s], t):
			return fmt.Errorf("seat %d has a capital that does not exist, or is another's", s)
		case naming && pos.Owners[t] != s && pos.Owners[t] != Neutral:
			return fmt.Errorf("seat %d has lost its capital before the first round", s)
		}
	}
	return nil
}

// addVariants adds to a view's position what the options keep.
func (v *View) addVariants(pos *Position) {
	pos.Fortified, pos.Taken, pos.Unseen = int(v.fortified), slices.Collect(v.taken()), slices.Collect(unseenIn(v.land))
	for s := range Seat(v.players) {
		seat := &pos.Seats[s]
		seat.Resigned, seat.Hidden = v.resigned.has(s), v.hides(s)
		seat.Won = s == v.winner && v.rules.Goal != GoalConquest
		seat.showMission(v.assignments[s])
		if v.rules.Goal == GoalCapitals {
			pos.Capitals = append(pos.Capitals, v.Capital(s))
		}
	}
}

func (seat *SeatPosition) showMission(a assignment) {
	if a.dealt {
		a.Continents = slices.Clone(a.Continents)
		seat.Mission, seat.Destroyed = &a.Mission, a.destroyed
	}
}

// restoreVariants is the reverse of [View.addVariants], for a checked position.
func (g *Game) restoreVariants(pos *Position) {
	p := g.public
	p.fortified, p.namingCapitals = int32(pos.Fortified), pos.namingCapitals(p.rules)
	for _, t := range pos.Taken {
		z, place := p.land.At(t)
		z.Taken |= 1 << place
	}
	for s := range Seat(p.players) {
		seat := pos.seat(s)
		p.seats[s.slot()].capital = pos.capital(s)
		if seat.Resigned && p.rules.Teams > 0 {
			p.resigned |= s.only()
		}
		if seat.Mission != nil {
			a := &g.View(s).assignment
			*a = assignment{*seat.Mission, true, seat.Destroyed}
			a.Continents = slices.Clone(a.Continents)
		}
	}
}

// winner returns the seat that a finished position says has met its goal, or [Nobody].
func (pos *Position) winner() Seat {
	return Seat(slices.IndexFunc(pos.Seats, func(seat SeatPosition) bool { return seat.Won }))
}
