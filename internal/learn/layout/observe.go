package layout

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
)

// The counts for which few and many give ½.
const fewHalf, manyHalf = 10, 50

// few and many squash a count into the range from 0 to 1. Unlike a logarithm,
// a division is the same on every processor.
func few(n int) float32  { return float32(n) / float32(n+fewHalf) }
func many(n int) float32 { return float32(n) / float32(n+manyHalf) }

func share(part, whole int) float32 { return float32(min(part, whole)) / float32(max(whole, 1)) }

func one(holds bool) float32 { return float32(int(bit(holds))) }

// bit is made without a branch.
func bit(holds bool) uint64 {
	if holds {
		return 1
	}
	return 0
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
	width       int // of a territory's row

	// What the observation now shows.
	seat         game.Seat
	ranks        [game.MaxPlayers]int // each seat's column of owners
	zones        []shownZone
	inContinents []int16 // territories, by continent and rank
	passing      []int   // see forNow
	held         [slots]holding
	seats        []shownSeat // those that have a row, in its order
}

type shownSeat struct {
	seat game.Seat
	ally bool
	standing
	hand []board.Card
}

// standing is the part of a seat's row that is looked at for changes.
type standing struct {
	armies, cards int
	alive, turn   bool
}

// NewObserver returns an observer that writes into the observation, which nothing else may change.
func (l *Layout) NewObserver(observation []float32) *Observer {
	return &Observer{
		layout: l, observation: observation, width: len(l.territory.Columns), seat: game.Nobody, seats: make([]shownSeat, l.Players),
		zones: make([]shownZone, (l.Map.Size()+63)/64), inContinents: make([]int16, l.Map.Continents()*l.Players),
	}
}

// Observe shows a player's view. All of an observer's views must have the same rules and number of players.
func (o *Observer) Observe(v *game.View) { o.observe(v, nil) }

// Follow is a quicker [Observer.Observe], for a game in which one action, and nothing
// else, has been played since the last view. The zero action stands for any change.
func (o *Observer) Follow(v *game.View, played game.Action) {
	switch played.Kind() {
	case game.KindPlace, game.KindAllIn, game.KindBlitz, game.KindAssault, game.KindEndAttack, game.KindSend, game.KindSupport:
		o.observe(v, []board.Territory{played.From(), played.To()})
		return
	case game.KindOccupy:
		if b := v.Battle(); b.To != board.None { // under fog a rival's is not shown
			o.observe(v, []board.Territory{b.From, b.To})
			return
		}
	}
	o.observe(v, nil)
}

func (o *Observer) observe(v *game.View, touched []board.Territory) {
	anew := v.Seat() != o.seat
	if anew {
		o.forget(v)
		touched = nil
	}
	for _, i := range o.passing {
		o.observation[i] = 0
	}
	o.passing = o.passing[:0]
	changedHands := o.observeLand(ground.Of(v), touched)
	if changedHands != 0 {
		o.observeBorders(ground.Of(v))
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
	o.seat, o.held = v.Seat(), [slots]holding{}
	for i := range o.zones {
		o.zones[i] = shownZone{}
		for place := range o.zones[i].owners {
			o.zones[i].owners[place] = int8(game.Nobody)
		}
	}
	o.seats = o.seats[:min(v.Players(), o.layout.Players)]
	for s := range game.Seat(v.Players()) {
		rank := after(v, s)
		if o.ranks[s] = min(rank, o.layout.Players-1); rank < len(o.seats) {
			o.seats[rank] = shownSeat{seat: s, ally: v.Allied(o.seat, s), hand: o.seats[rank].hand[:0]}
		}
	}
}

func (o *Observer) observeSeats(v *game.View, changedHands owners) {
	c, turn := &o.layout.seat, v.Turn()
	if v.Phase() == game.PhaseOver {
		turn = game.Nobody
	}
	for rank := range o.seats {
		shown := &o.seats[rank]
		s := shown.seat
		now := standing{o.held[slot(s)].armies, v.HandSize(s), v.Alive(s), s == turn}
		if landed := changedHands&only(s) != 0 || now.alive != shown.alive; landed || now != shown.standing {
			r := c.row(o.observation, rank)
			shown.standing, r[c.armies] = now, many(now.armies)
			r.set(c.turn, one(now.turn))
			r.set(c.cards, few(now.cards))
			if landed {
				r[c.alive], r[c.territories], r[c.income] = one(now.alive), share(o.held[slot(s)].territories, o.layout.Map.Size()), few(v.Income(s))
				r.set(c.ally, one(shown.ally))
			}
		}
		if shown.ally && c.cards != absent && !slices.Equal(v.HandOf(s), shown.hand) {
			o.observeHand(v, rank)
		}
		if c.progress != absent {
			r := c.row(o.observation, rank)
			r[c.progress] = share(v.Progress(s))
			r.set(c.quarry, one(v.Quarry(o.seat) == s))
		}
	}
}

func (o *Observer) observeHand(v *game.View, rank int) {
	shown, r := &o.seats[rank], o.layout.seat.row(o.observation, rank)
	hand := v.HandOf(shown.seat)
	if shown.seat == o.seat {
		o.markCards(v.Map(), shown.hand, 0)
		o.markCards(v.Map(), hand, 1)
	}
	shown.hand = append(shown.hand[:0], hand...)
	var symbols [board.Wild + 1]int
	for _, card := range hand {
		symbols[v.Map().Face(card).Symbol]++
	}
	for symbol, n := range symbols {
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
	r[c.missionTerritories], r[c.missionArmies] = share(mission.Territories, o.layout.Map.Size()), few(mission.Armies)
	r[c.missionContinents] = few(mission.OtherContinents)
	for _, continent := range mission.Continents {
		i := continents.start + int(continent)*len(continents.Columns) + int(continents.mission)
		o.observation[i], o.passing = 1, append(o.passing, i)
	}
}
