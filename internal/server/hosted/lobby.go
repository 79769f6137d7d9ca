package hosted

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/wire"
)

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
	case len(invite) < invitationLength:
		return apierror.Unauthorized.Because("that invitation is cut short; copy the whole link, or ask the host for it again")
	case len(invite) > invitationLength:
		return apierror.Unauthorized.Because("that invitation is too long; copy the link without what follows it, or ask the host for it again")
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
