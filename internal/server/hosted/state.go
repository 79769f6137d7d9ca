package hosted

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/odds"
)

// State is a game as one seat, or a spectator, may see it. docs/http-api.md describes its fields.
type State struct {
	ID          string         `json:"id"`
	Title       string         `json:"title"`
	Status      string         `json:"status"`
	Version     int            `json:"version"`
	Now         int64          `json:"now"`
	Created     int64          `json:"created"`
	Map         string         `json:"map"`
	MapName     string         `json:"map_name"`
	Rules       wire.Rules     `json:"rules"`
	TurnSeconds int            `json:"turn_seconds"`
	Commitment  string         `json:"commitment"`
	Key         *game.Key      `json:"key,omitempty"`
	Seats       []SeatState    `json:"seats"`
	Position    *wire.Position `json:"position,omitempty"`
	NextSet     int            `json:"next_set,omitempty"`
	Result      *wire.Result   `json:"result,omitempty"`
	Rematch     string         `json:"rematch,omitempty"`
	You         *You           `json:"you,omitempty"`
}

// SeatState is what everybody knows of a seat.
type SeatState struct {
	Name        string `json:"name"`
	Player      string `json:"player"`
	Person      bool   `json:"person"`
	Joined      bool   `json:"joined"`
	MustAct     bool   `json:"must_act"`
	Deadline    int64  `json:"deadline,omitempty"`
	Misses      int    `json:"misses"`
	Income      int    `json:"income"`
	Territories int    `json:"territories"`
	Armies      int    `json:"armies"`
	Cards       int    `json:"cards"`
}

// You is what a seat may do.
type You struct {
	Seat     game.Seat `json:"seat"`
	Host     bool      `json:"host"`
	Hints    bool      `json:"hints"`
	Invite   string    `json:"invite,omitempty"`
	ToPlace  int       `json:"to_place"`
	Sets     []Set     `json:"sets"`
	MayTrade bool      `json:"may_trade"`
	Targets  []Target  `json:"targets"`
	Fortify  []Reach   `json:"fortify"`
	Spare    []int     `json:"spare"`
}

// Set is three cards that can be traded.
type Set struct {
	Cards [3]board.Card `json:"cards"`
	Pays  int           `json:"pays"`
}

// Target is an attack with its prospects.
type Target struct {
	From      board.Territory `json:"from"`
	To        board.Territory `json:"to"`
	Win       float64         `json:"win"`
	Attackers float64         `json:"attackers"`
}

// Reach is where a territory's armies can fortify.
type Reach struct {
	From board.Territory   `json:"from"`
	To   []board.Territory `json:"to"`
}

// Viewer is a seat with the secret that opened it, or a spectator.
type Viewer struct {
	Seat   game.Seat
	Secret string
}

// State returns what a viewer may see. Of the game it reads only that viewer's view.
func (g *Game) State(viewer Viewer, now Time) *State {
	setup := g.Setup
	state := &State{
		ID: setup.ID, Title: setup.Title, Status: g.status(), Version: g.Version, Now: now.Wall, Created: setup.Created,
		Map: setup.Map, MapName: g.config.Map.Name(), Rules: wire.FromRules(g.config.Rules), TurnSeconds: setup.TurnSeconds,
		Commitment: setup.Key.Commitment(), Rematch: g.rematch,
	}
	for s := range game.Seat(len(g.seats)) {
		state.Seats = append(state.Seats, g.seatState(s, now))
	}
	if viewer.Seat != game.Nobody {
		state.You = g.you(viewer)
	}
	if g.engine == nil {
		return state
	}
	v := g.engine.View(viewer.Seat)
	state.Position = new(wire.FromPosition(v.Position()))
	if v.Rules().Cards == game.CardsEscalating {
		state.NextSet = game.EscalatingValue(v.SetsTraded())
	}
	if g.Over() {
		state.Key, state.Result = &setup.Key, new(wire.FromResult(v))
	}
	return state
}

func (g *Game) status() string {
	switch {
	case g.engine == nil:
		return "waiting"
	case g.Over():
		return "over"
	}
	return "playing"
}

func (g *Game) seatState(s game.Seat, now Time) SeatState {
	seat := g.seats[s]
	state := SeatState{Name: seat.Name, Player: seat.Player, Person: seat.isPersons(), Joined: seat.joined, Misses: seat.misses}
	if at, timed := g.deadline(s); timed {
		state.Deadline = now.Wall + at - now.Served
	}
	if g.engine != nil {
		v := g.public()
		state.MustAct, state.Income, state.Cards = v.MustAct(s), v.Income(s), v.HandSize(s)
		state.Territories, state.Armies = v.Territories(s), v.TotalArmies(s)
	}
	return state
}

func (s seat) isPersons() bool { return s.Secret != "" || s.Player == Human }

func (g *Game) you(viewer Viewer) *You {
	you := &You{
		Seat: viewer.Seat, Host: viewer.Seat == g.Setup.Host, Hints: g.AllowsHints(),
		Sets: []Set{}, Targets: []Target{}, Fortify: []Reach{}, Spare: []int{},
	}
	if g.engine == nil {
		if you.Host {
			you.Invite = invitation(g.Setup.ID, viewer.Secret)
		}
		return you
	}
	v := g.engine.View(viewer.Seat)
	you.ToPlace, you.MayTrade = v.ToPlace(), v.MayTrade()
	for cards, pays := range v.Sets() {
		you.Sets = append(you.Sets, Set{cards, pays})
	}
	switch phase := v.Phase(); {
	case phase == game.PhaseOrders:
		you.Spare = make([]int, v.Map().Size())
		for t := range v.Own() {
			you.Spare[t] = v.Spare(t)
		}
	case !v.MustAct(viewer.Seat):
	case phase == game.PhaseTrade, phase == game.PhasePlace, phase == game.PhaseAttack:
		for from := range v.Sources() {
			for to := range v.Targets(from) {
				you.Targets = append(you.Targets, target(v, from, to))
			}
		}
	case phase == game.PhaseFortify:
		for from := range v.Sources() {
			if to := slices.Collect(v.Destinations(from)); to != nil {
				you.Fortify = append(you.Fortify, Reach{from, to})
			}
		}
	}
	return you
}

func target(v *game.View, from, to board.Territory) Target {
	t, attackers := Target{From: from, To: to}, v.Armies(from)-1
	if rule := v.Rules().Combat; rule != combat.Rolled {
		if survivors, defenders := combat.Duel(rule, attackers, v.Armies(to)); survivors > 0 && defenders == 0 {
			t.Win, t.Attackers = 1, float64(survivors)
		}
	} else if battle := odds.Lookup(attackers, v.Armies(to)); battle.Win > 0 {
		t.Win, t.Attackers = battle.Win, max(battle.Attackers/battle.Win, 1)
	}
	return t
}

// Summary is a game in brief.
type Summary struct {
	ID       string    `json:"id"`
	Status   string    `json:"status"`
	Title    string    `json:"title"`
	MapName  string    `json:"map_name"`
	Mode     string    `json:"mode"`
	Round    int       `json:"round"`
	Names    []string  `json:"names"`
	Seat     game.Seat `json:"seat"`
	YourTurn bool      `json:"your_turn"`
	Deadline int64     `json:"deadline,omitempty"`
	Winner   game.Seat `json:"winner"`
	Updated  int64     `json:"updated"`
}

// Summary returns the game in brief, for a seat or a spectator.
func (g *Game) Summary(s game.Seat, now Time) Summary {
	summary := Summary{
		ID: g.Setup.ID, Status: g.status(), Title: g.Setup.Title, MapName: g.config.Map.Name(), Mode: g.config.Rules.Get("mode"),
		Names: g.Names(), Seat: s, Winner: game.Nobody, Updated: g.updated,
	}
	if g.engine != nil {
		summary.Round, summary.Winner = g.public().Round(), g.public().Result().Winner
	}
	if s != game.Nobody {
		seat := g.seatState(s, now)
		summary.YourTurn, summary.Deadline = seat.MustAct && seat.Player == Human, seat.Deadline
	}
	return summary
}
