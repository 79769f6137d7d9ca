package hosted

import (
	"cmp"
	"crypto/rand"
	"slices"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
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
	BankSeconds int        `json:"bank_seconds,omitempty"`
	Lobby       bool       `json:"lobby,omitempty"`
	Shuffle     bool       `json:"shuffle,omitempty"`
	Wait        bool       `json:"wait,omitempty"`
	// Programs are for the server to set: no client can name one.
	Programs Programs `json:"-"`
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
	case r.Shuffle && !r.Lobby:
		return nil, apierror.BadRequest.Because(`"shuffle" needs a "lobby"`)
	}
	if err := (Timing{r.TurnSeconds, r.BankSeconds}).check(); err != nil {
		return nil, err
	}
	rules, err := r.Rules.Rules()
	if err != nil {
		return nil, apierror.BadRequest.Wrap(err)
	}
	s := &Setup{
		RulesVersion: rules.Version(), ID: idFor("game", secret), Title: title, Created: now.Wall, Map: r.Map,
		Rules: wire.FromRules(rules), TurnSeconds: r.TurnSeconds, Hints: r.Hints, Key: game.NewKey(), Host: game.Nobody,
		BankSeconds: r.BankSeconds, Lobby: r.Lobby, Shuffle: r.Shuffle, Wait: r.Wait,
	}
	for i, typed := range r.Players {
		player, err := r.Programs.readPlayer(typed)
		if err != nil {
			return nil, err
		}
		name := ColourNames[i]
		if player == Human {
			name = numberedName(game.Seat(i))
			if s.Host == game.Nobody && (r.Seat == nil || int(*r.Seat) == i) {
				s.Host, s.Invite = game.Seat(i), DigestOf(invitation(s.ID, secret))
			}
		}
		s.Seats = append(s.Seats, Occupant{Name: name, Player: player})
	}
	if r.Seat != nil && *r.Seat != s.Host {
		return nil, apierror.BadRequest.Because("seat %d is not one for a human", *r.Seat)
	}
	if r.Lobby && s.Host == game.Nobody {
		return nil, apierror.BadRequest.Because(`a game with a "lobby" needs a human, to start it`)
	}
	return s, nil
}

// fill gives a seat to a bot. It keeps the name of a person whose seat it is.
func (c *Change) fill(s game.Seat, player string, avoid ...string) error {
	name := c.seats[s].Name
	if c.seats[s].Secret == "" && (c.Setup.Start == nil || among(name, avoid...)) {
		name = botName(c.colour(s), append(avoid, c.namesBut(s)...))
	}
	return c.add(Entry{Kind: Filled, Seat: s, Text: name, Player: player})
}

// Open is a game's first change: it seats the host, if there is one.
func (c *Change) Open(name, secret string) error {
	if err := c.useFormat(c.Setup.format()); err != nil {
		return err
	}
	if c.Setup.Host == game.Nobody {
		return c.startIfFull()
	}
	return c.seat(c.Setup.Host, name, secret)
}

// Join seats the holder of an invitation, in the first free seat if wanted is nil.
// A seat's new link is an invitation to that seat. It does nothing if the secret already has a seat.
func (c *Change) Join(invite, name, secret string, wanted *game.Seat) error {
	if _, err := c.SeatOf(secret); err == nil && (c.invites(invite) || c.hasReceipt(secret, invite)) {
		return c.Accept(secret)
	}
	if s := c.seatLinkedBy(invite); s != game.Nobody {
		return c.claim(s, invite, name, secret)
	}
	switch {
	case !c.invites(invite):
		return apierror.Unauthorized.Because("that is not this game's invitation, or it was for one seat and has been used or replaced; ask the host for the link again")
	case c.cancelled:
		return errCancelled
	}
	for i, s := range c.seats {
		if s.free() && (wanted == nil || int(*wanted) == i) {
			return c.seat(game.Seat(i), name, secret)
		}
	}
	switch {
	case c.engine != nil:
		return apierror.Conflict.Because("every seat is taken and the game has begun; you can still watch")
	case wanted != nil:
		return apierror.Conflict.Because("that seat is not free")
	case slices.ContainsFunc(c.seats, seat.reserved):
		return apierror.Conflict.Because("the empty seats are kept for the players of the last game; if you are one, join the rematch from that game")
	}
	return apierror.Conflict.Because("every seat is taken; the host can free one for you")
}

var errCancelled = apierror.Conflict.Because("the game has been cancelled")

// invitationFor returns the invitation that a host is told. Only the first host's
// follows from a secret; a later one gets another, and both are good.
func (g *Game) invitationFor(hostSecret string) string {
	if first := invitation(g.Setup.ID, hostSecret); g.Setup.Invite.equals(DigestOf(first)) {
		return first
	}
	return g.laterInvitation()
}

func (g *Game) laterInvitation() string {
	return invitation(g.Setup.ID, g.Setup.Key.Derive("invitation", 0).Commitment())
}

func (g *Game) invites(invite string) bool {
	digest := DigestOf(invite)
	return digest.equals(g.Setup.Invite) || digest.equals(DigestOf(g.laterInvitation()))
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
	if err := c.add(Entry{Kind: Joined, Seat: s, Text: unlike(name, c.namesBut(s)), Secret: DigestOf(secret)}); err != nil || c.Setup.Lobby {
		return err
	}
	return c.startIfFull()
}

// Start has a strategy take every free seat, at the request of the host or of anybody
// who has come to a rematch. A seat that is held for a person stays theirs to take back.
func (c *Change) Start(by game.Seat, player string) error {
	player, err := c.Programs.readPlayer(cmp.Or(player, Substitute))
	switch {
	case err != nil:
		return err
	case by != c.Setup.Host && (c.Setup.Previous == "" || !c.seats[by].joined):
		return apierror.Forbidden.Because("only the host can start the game")
	case player == Human:
		return apierror.BadRequest.Because("the free seats need a strategy; people join by the invitation")
	case c.engine != nil:
		return nil
	case c.cancelled:
		return errCancelled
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
	if c.Setup.Shuffle {
		if err := c.shuffle(); err != nil {
			return err
		}
	}
	err := c.add(Entry{Kind: Started, Seat: game.Nobody})
	for s := game.Seat(0); err == nil && c.has(s) && c.config.Rules.Combat == combat.Rolled; s++ {
		if c.referee().Alive(s) {
			err = c.add(Entry{Kind: Played, Seat: s, Actions: wire.Actions{game.DefendMost(true)}})
		}
	}
	return err
}
