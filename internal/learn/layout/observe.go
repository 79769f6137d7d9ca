package layout

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// The counts for which few and many give ½.
const fewHalf, manyHalf = 10, 50

// few and many squash a count into the range from 0 to 1. Unlike a logarithm,
// a division is the same on every processor.
func few(n int) float32  { return float32(n) / float32(n+fewHalf) }
func many(n int) float32 { return float32(n) / float32(n+manyHalf) }

func share(part, whole int) float32 { return float32(min(part, whole)) / float32(max(whole, 1)) }

func one(holds bool) float32 {
	n := 0 // as a whole number it is set without a branch
	if holds {
		n = 1
	}
	return float32(n)
}

// ObservationSize returns how many numbers an observation has.
func (l *Layout) ObservationSize() int { return l.game.end() }

// Observe returns what a player's view shows, as numbers from 0 to 1. Seats are
// counted from the viewer's. Of more players than the layout has, the last ones
// share its last owner's columns and have no rows.
func (l *Layout) Observe(v *game.View) []float32 {
	o := l.NewObserver(make([]float32, l.ObservationSize()))
	o.Observe(v)
	return o.observation
}

// Observer keeps one observation up to date. A step changes few territories, and
// it rewrites only those; the numbers are those of [Layout.Observe] all the same.
type Observer struct {
	layout      *Layout
	observation []float32

	// What the observation now shows.
	seat         game.Seat
	ranks        [game.MaxPlayers]int // each seat's column of owners
	lands        []land
	held         [game.MaxPlayers]holding
	hands        [game.MaxPlayers][]board.Card
	inContinents []int // territories, by continent and rank
	passing      []int // see forNow
}

// NewObserver returns an observer that writes into the observation, which nothing else may change.
func (l *Layout) NewObserver(observation []float32) *Observer {
	return &Observer{
		layout: l, observation: observation, seat: game.Nobody,
		lands: make([]land, l.Map.Size()), inContinents: make([]int, l.Map.Continents()*l.Players),
	}
}

// Observe shows a player's view. All of an observer's views must have the same rules and number of players.
func (o *Observer) Observe(v *game.View) {
	anew := v.Seat() != o.seat
	if anew {
		o.forget(v)
	}
	for _, i := range o.passing {
		o.observation[i] = 0
	}
	o.passing = o.passing[:0]
	changedHands := o.observeLand(v)
	if changedHands != 0 {
		o.observeBorders(v)
	}
	// A rival's income shows or not as the fog lifts or falls.
	// A teammate's land can complete a continent.
	if anew || o.layout.territory.unseen != absent || changedHands != 0 && o.layout.seat.ally != absent {
		changedHands = ^owners(0)
	}
	o.observeSeats(v, changedHands)
	o.observeGame(v)
	o.observeMarks(v)
	if v.Phase() == game.PhaseOrders {
		o.observeDrafts(v)
	}
}

// forget shows an empty board to the view's seat.
func (o *Observer) forget(v *game.View) {
	clear(o.observation)
	clear(o.inContinents)
	o.seat, o.held = v.Seat(), [game.MaxPlayers]holding{}
	for t := range o.lands {
		o.lands[t] = land{owner: game.Nobody}
	}
	for s := range game.Seat(v.Players()) {
		o.ranks[s], o.hands[s] = min(after(v, s), o.layout.Players-1), o.hands[s][:0]
	}
}

func (o *Observer) observeSeats(v *game.View, changedHands owners) {
	c := &o.layout.seat
	for s := range game.Seat(v.Players()) {
		if after(v, s) >= c.Rows {
			continue
		}
		r := c.row(o.observation, after(v, s))
		r[c.alive], r[c.territories], r[c.armies] = one(v.Alive(s)), share(o.held[s].territories, len(o.lands)), many(o.held[s].armies)
		if changedHands&only(s) != 0 || !v.Alive(s) || v.SettingUp() {
			r[c.income] = few(v.Income(s))
		}
		r.set(c.turn, one(v.Turn() == s && v.Phase() != game.PhaseOver))
		r.set(c.cards, few(v.HandSize(s)))
		ally := v.Allied(v.Seat(), s)
		if r.set(c.ally, one(ally)); ally && c.cards != absent {
			o.observeHand(v, s, r)
		}
		if c.progress != absent {
			r[c.progress] = share(v.Progress(s))
			r.set(c.quarry, one(v.Quarry(v.Seat()) == s))
		}
	}
}

func (o *Observer) observeHand(v *game.View, s game.Seat, r row) {
	hand := v.HandOf(s)
	if slices.Equal(hand, o.hands[s]) {
		return
	}
	o.hands[s] = append(o.hands[s][:0], hand...)
	var shown [board.Wild + 1]int
	for _, card := range hand {
		shown[v.Map().Face(card).Symbol]++
	}
	for symbol, n := range shown {
		r[o.layout.seat.symbols[symbol]] = share(n, 3)
	}
}

func (o *Observer) observeGame(v *game.View) {
	c := &o.layout.game
	r := c.row(o.observation, 0)
	clear(r)
	r.set(c.phases[v.Phase()], 1)
	r[c.toPlace], r[c.round] = few(v.ToPlace()), many(v.Round())
	r.set(c.conquered, one(v.Conquered()))
	r.set(c.setsTraded, few(v.SetsTraded()))
	if c.nextSet != absent {
		r[c.nextSet] = few(v.NextSet())
	}
	if c.untilIncome != absent {
		every := max(v.Rules().BuildEvery, 1)
		r[c.untilIncome] = few(every - 1 - (v.Round()-1)%every)
	}
	if c.missionTerritories != absent {
		o.observeMission(v, r)
	}
}

// observeMission shows what the viewer must hold, unless it has a player to destroy.
func (o *Observer) observeMission(v *game.View, r row) {
	mission, _ := v.Mission(v.Seat())
	if v.Quarry(v.Seat()) != game.Nobody {
		return
	}
	c, continents := &o.layout.game, &o.layout.continent
	r[c.missionTerritories], r[c.missionArmies] = share(mission.Territories, len(o.lands)), few(mission.Armies)
	r[c.missionContinents] = few(mission.OtherContinents)
	for _, continent := range mission.Continents {
		i := continents.start + int(continent)*len(continents.Columns) + int(continents.mission)
		o.observation[i], o.passing = 1, append(o.passing, i)
	}
}
