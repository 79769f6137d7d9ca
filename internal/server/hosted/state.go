package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/wire"
)

// State is a game as one seat, or a spectator, may see it. docs/http-api.md describes its fields.
type State struct {
	ID          string              `json:"id"`
	Title       string              `json:"title"`
	Status      string              `json:"status"`
	Version     int                 `json:"version"`
	Now         int64               `json:"now"`
	Created     int64               `json:"created"`
	Map         string              `json:"map"`
	MapName     string              `json:"map_name"`
	Rules       wire.Rules          `json:"rules"`
	TurnSeconds int                 `json:"turn_seconds"`
	Commitment  string              `json:"commitment"`
	Key         *game.Key           `json:"key,omitempty"`
	Seats       []SeatState         `json:"seats"`
	Position    *Position           `json:"position,omitempty"`
	Standings   []timeline.Standing `json:"standings,omitempty"`
	NextSet     int                 `json:"next_set,omitempty"`
	Result      *wire.Result        `json:"result,omitempty"`
	Rematch     string              `json:"rematch,omitempty"`
	You         *You                `json:"you,omitempty"`

	// ClocksStopped is for the caller to set, who knows whether moves can be stored.
	ClocksStopped bool `json:"clocks_stopped,omitempty"`

	Host        game.Seat  `json:"host"`
	BankSeconds int        `json:"bank_seconds"`
	Lobby       bool       `json:"lobby,omitempty"`
	Shuffle     bool       `json:"shuffle,omitempty"`
	Previous    string     `json:"previous,omitempty"`
	Paused      bool       `json:"paused,omitempty"`
	Held        bool       `json:"held,omitempty"`
	Cancelled   bool       `json:"cancelled,omitempty"`
	Proposals   []Proposal `json:"proposals"`
}

// SeatState is what a viewer knows of a seat.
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
	Colour      int    `json:"colour"`
	Reserved    bool   `json:"reserved,omitempty"`
	Unclaimed   bool   `json:"unclaimed,omitempty"`
	Away        Away   `json:"away,omitempty"`
	TurnsLeft   int    `json:"turns_left,omitempty"`
	Bank        int64  `json:"bank,omitempty"`
	Online      bool   `json:"online,omitempty"` // for the game's room to fill in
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
		Host: setup.Host, BankSeconds: setup.BankSeconds, Lobby: setup.Lobby, Shuffle: setup.Shuffle, Previous: setup.Previous,
		Paused: g.Paused(), Held: g.held(), Cancelled: g.cancelled, Proposals: g.proposalsFor(viewer.Seat, now),
	}
	for s := range game.Seat(len(g.seats)) {
		state.Seats = append(state.Seats, g.seatState(s, viewer.Seat, now))
	}
	if viewer.Seat != game.Nobody {
		state.You = g.you(viewer)
	}
	if g.engine == nil {
		return state
	}
	v := g.engine.View(viewer.Seat)
	state.Position = g.position(viewer.Seat)
	state.Standings, state.NextSet = timeline.Standings(v, g.Names()), v.NextSet()
	if g.Over() {
		state.Key, state.Result = &setup.Key, new(wire.FromResult(v))
	}
	return state
}

func (g *Game) status() string {
	switch {
	case g.Over():
		return "over"
	case g.engine == nil:
		return "waiting"
	}
	return "playing"
}

func (g *Game) seatState(s, viewer game.Seat, now Time) SeatState {
	seat := g.seats[s]
	state := SeatState{
		Name: seat.Name, Player: seat.Player, Person: seat.isPersons(), Joined: seat.joined, Misses: seat.misses,
		Colour: g.colour(s), Reserved: seat.reserved(), Unclaimed: seat.link.digest != "",
		Away: seat.stint.away, TurnsLeft: seat.stint.turns, Bank: seat.clock.bank,
	}
	if g.engine != nil {
		v := g.engine.View(viewer)
		state.MustAct, state.Income, state.Cards = v.MustAct(s), v.Income(s), v.HandSize(s)
		if state.MustAct && g.timed(s) { // by the viewer's view, for fog hides a defender's choice
			state.Deadline = now.Wall + seat.clock.remaining(now.Served)
		}
		state.Territories, state.Armies = v.Territories(s), v.TotalArmies(s)
	}
	return state
}

// reserved reports whether a rematch keeps the seat for a person who has not come yet.
func (s seat) reserved() bool { return !s.joined && s.Secret != "" }

// free reports whether anybody who is invited may take the seat.
func (s seat) free() bool { return !s.joined && !s.reserved() }

// reachable reports whether some person's link opens the seat.
func (s seat) reachable() bool { return s.joined && s.Secret != "" && s.Secret != revoked }

func (s seat) isPersons() bool { return s.Secret != "" || s.Player == Human }
