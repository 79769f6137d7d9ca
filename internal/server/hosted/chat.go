package hosted

import (
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
)

// Say adds a message, for everybody if to is nil.
func (c *Change) Say(s game.Seat, request, message string, to *game.Seat) error {
	return c.say(s, request, message, to, false)
}

func (c *Change) say(s game.Seat, request, message string, to *game.Seat, team bool) error {
	if err := checkRequest(request); err != nil {
		return err
	}
	message, err := readText("message", message, MaxChat)
	switch {
	case err != nil:
		return err
	case message == "":
		return apierror.BadRequest.Because("the message is empty")
	case to != nil && (!c.has(*to) || *to == s || c.seats[*to].Secret == ""):
		return apierror.BadRequest.Because("a private message must go to another person in this game")
	case (to != nil || team) && c.inLobby():
		return apierror.Conflict.Because("private messages must wait for the start, since seats can still change hands")
	case c.seats[s].said >= maxSaid:
		return apierror.TooMany.Because("a seat may send %s messages in a game", text.Number(maxSaid))
	}
	said := Entry{Kind: Said, Seat: s, Request: request, Text: message, To: to, Team: team}
	if c.inLobby() {
		said.Name = c.seats[s].Name
	}
	return c.add(said)
}

// SayToTeam adds a message that only the seat's team may read.
func (c *Change) SayToTeam(s game.Seat, request, message string) error {
	if c.config.Rules.Teams == 0 {
		return apierror.BadRequest.Because("this game has no teams")
	}
	return c.say(s, request, message, nil, true)
}

// Reads reports whether an entry is a message that a seat, or a spectator, may read.
func (g *Game) Reads(s game.Seat, e *Entry) bool {
	if e.Team {
		return g.allied(s, e.Seat)
	}
	return e.Kind == Said && (e.To == nil || *e.To == s || e.Seat == s)
}
