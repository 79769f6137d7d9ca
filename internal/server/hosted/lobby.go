package hosted

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"slices"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// LeastPlayers is the fewest seats that a game may have.
const LeastPlayers = 2

// The range of a turn's length.
const (
	LeastSeconds = 5
	MostSeconds  = 30 * 24 * 60 * 60
)

// CreateRequest is a client's request for a new game.
type CreateRequest struct {
	Players     []string   `json:"players"`
	Name        string     `json:"name"`
	Seat        *game.Seat `json:"seat"`
	Title       string     `json:"title"`
	Map         string     `json:"map"`
	Rules       wire.Rules `json:"rules"`
	TurnSeconds int        `json:"turn_seconds"`
	Hints       bool       `json:"hints"`
	Secret      string     `json:"secret"`
}

// ReadSecret returns the secret that a client chose, or else a new one.
func ReadSecret(chosen string) (string, error) {
	const least, most = 22, 128
	if chosen == "" {
		return rand.Text(), nil
	}
	if len(chosen) < least || len(chosen) > most || slices.ContainsFunc([]byte(chosen), func(b byte) bool { return b <= ' ' || b > '~' }) {
		return "", apierror.BadRequest.Because("a secret must be %d to %d random ASCII characters, without spaces", least, most)
	}
	return chosen, nil
}

// Setup returns the game asked for by the holder of a secret, with a new key.
// Whether its rules suit its seats and its map is for [New] to say.
func (r CreateRequest) Setup(secret string, now Time) (*Setup, error) {
	title, err := readText("title", r.Title, maxTitle)
	switch {
	case err != nil:
		return nil, err
	case len(r.Players) < LeastPlayers || len(r.Players) > game.MaxPlayers:
		return nil, apierror.BadRequest.Because(`"players" must list %d to %d, not %d`, LeastPlayers, game.MaxPlayers, len(r.Players))
	case r.TurnSeconds != 0 && (r.TurnSeconds < LeastSeconds || r.TurnSeconds > MostSeconds):
		return nil, apierror.BadRequest.Because(`"turn_seconds" must be 0, for no limit, or from %d to %s (30 days)`, LeastSeconds, text.Number(MostSeconds))
	}
	rules, err := r.Rules.Rules()
	if err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	s := &Setup{
		RulesVersion: rules.Version(), ID: idFor("game", secret), Title: title, Created: now.Wall, Map: r.Map,
		Rules: wire.FromRules(rules), TurnSeconds: r.TurnSeconds, Hints: r.Hints, Key: game.NewKey(), Host: game.Nobody,
	}
	for i, typed := range r.Players {
		player, err := ReadPlayer(typed)
		if err != nil {
			return nil, err
		}
		name := botNames[i]
		if player == Human {
			name = fmt.Sprintf("Player %d", i+1)
			if s.Host == game.Nobody && (r.Seat == nil || int(*r.Seat) == i) {
				s.Host, s.Invite = game.Seat(i), DigestOf(invitation(s.ID, secret))
			}
		}
		s.Seats = append(s.Seats, Occupant{Name: name, Player: player})
	}
	if r.Seat != nil && *r.Seat != s.Host {
		return nil, apierror.BadRequest.Because("seat %d is not one for a human", *r.Seat)
	}
	return s, nil
}

// botNames are the seats' colours, by which their bots are called.
var botNames = [game.MaxPlayers]string{"Red", "Blue", "Yellow", "Green", "Pink", "Sky", "Amber", "Indigo"}

func among(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return text.Fold(other) == text.Fold(name) })
}

// nameFor numbers a name if another seat, or the neutral side, has it.
func (g *Game) nameFor(s game.Seat, name string) string {
	others, candidate := g.Names(), name
	others[s] = "Neutral"
	for n := 2; among(candidate, others...); n++ {
		candidate = fmt.Sprintf("%s %d", name, n)
	}
	return candidate
}

// fill gives a seat to a bot. It keeps the name of a person whose seat it is.
func (c *Change) fill(s game.Seat, player string, avoid ...string) error {
	name := c.seats[s].Name
	if c.seats[s].Secret == "" {
		avoid = append(avoid, slices.Delete(c.Names(), int(s), int(s)+1)...)
		if name = botNames[s]; among(name, avoid...) {
			name = c.nameFor(s, name+" bot")
		}
	}
	return c.add(Entry{Kind: Filled, Seat: s, Text: name, Player: player})
}

// Open is a game's first change: it seats the host, if there is one.
func (c *Change) Open(name, secret string) error {
	if c.Setup.Host == game.Nobody {
		return c.startIfFull()
	}
	return c.seat(c.Setup.Host, name, secret)
}

// Join seats the holder of an invitation, in the first free seat if wanted is nil.
// It does nothing if the secret already has a seat.
func (c *Change) Join(invite, name, secret string, wanted *game.Seat) error {
	if !c.Setup.Invite.equals(DigestOf(invite)) {
		return apierror.Unauthorized.Because("that is not this game's invitation; ask its host for the link again")
	}
	if _, err := c.SeatOf(secret); err == nil {
		return c.Accept(secret)
	}
	for i, s := range c.seats {
		if !s.joined && (wanted == nil || int(*wanted) == i) {
			return c.seat(game.Seat(i), name, secret)
		}
	}
	if c.engine == nil {
		return apierror.Conflict.Because("that seat is not free")
	}
	return apierror.Conflict.Because("every seat is taken and the game has begun; you can still watch")
}

// Accept takes the seat that a rematch holds for a secret, unless it is taken already.
func (c *Change) Accept(secret string) error {
	s, err := c.SeatOf(secret)
	if err != nil || c.seats[s].joined {
		return err
	}
	return c.seat(s, "", secret)
}

func (c *Change) seat(s game.Seat, name, secret string) error {
	name, err := readText("name", name, MaxName)
	if err != nil {
		return err
	}
	name = cmp.Or(name, c.seats[s].Name)
	for i, other := range c.seats {
		if !other.isPersons() && among(name, other.Name) {
			if err := c.fill(game.Seat(i), other.Player, name); err != nil {
				return err
			}
		}
	}
	if err := c.add(Entry{Kind: Joined, Seat: s, Text: c.nameFor(s, name), Secret: DigestOf(secret)}); err != nil {
		return err
	}
	return c.startIfFull()
}

// Start has a strategy take every free seat, at the host's request. A seat that is
// held for a person stays theirs to take back.
func (c *Change) Start(by game.Seat, player string) error {
	player, err := ReadPlayer(cmp.Or(player, Substitute))
	switch {
	case err != nil:
		return err
	case by != c.Setup.Host:
		return apierror.Forbidden.Because("only the host can start the game")
	case player == Human:
		return apierror.BadRequest.Because("the free seats need a strategy; people join by the invitation")
	case c.engine != nil:
		return nil
	}
	for i, s := range c.seats {
		if s.joined {
			continue
		}
		if err := c.fill(game.Seat(i), player); err != nil {
			return err
		}
	}
	return c.startIfFull()
}

func (c *Change) startIfFull() error {
	if slices.ContainsFunc(c.seats, func(s seat) bool { return !s.joined }) {
		return nil
	}
	err := c.add(Entry{Kind: Started, Seat: game.Nobody})
	for s := game.Seat(0); err == nil && c.has(s) && c.config.Rules.Combat == combat.Rolled; s++ {
		err = c.add(Entry{Kind: Played, Seat: s, Actions: Actions{game.DefendMost(true)}})
	}
	return err
}

// Rematch returns the setup of a finished game's rematch, hosted by the holder
// of a seat's secret. Its id is the same whoever asks.
func (g *Game) Rematch(by game.Seat, secret string, now Time) (*Setup, error) {
	if !g.Over() {
		return nil, apierror.Conflict.Because("the game is not over yet")
	}
	s, players := *g.Setup, len(g.seats)
	s.ID, s.Created, s.Key = idFor("rematch", s.ID), now.Wall, game.NewKey()
	s.Host, s.Invite = game.Seat((int(by)+1)%players), DigestOf(invitation(s.ID, secret))
	s.Seats = make([]Occupant, players)
	for i, old := range g.seats {
		moved := (i + 1) % players
		if old.Secret != "" {
			old.Player = Human
		} else if old.Name = botNames[moved]; slices.ContainsFunc(g.seats, func(p seat) bool { return p.Secret != "" && among(p.Name, old.Name) }) {
			old.Name += " bot"
		}
		s.Seats[moved] = old.Occupant
	}
	return &s, nil
}

// Announce tells everybody of the rematch.
func (c *Change) Announce(rematch string) error {
	if c.rematch != "" {
		return nil
	}
	return c.add(Entry{Kind: Rematched, Seat: game.Nobody, Text: rematch})
}
