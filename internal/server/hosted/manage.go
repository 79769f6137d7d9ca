package hosted

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// ManageRequest is a request about a game that is not a move in it. docs/http-api.md says which fields each type takes.
type ManageRequest struct {
	Request     string     `json:"request"`
	Type        string     `json:"type"`
	Seat        *game.Seat `json:"seat"`
	To          *game.Seat `json:"to"`
	Player      string     `json:"player"`
	Name        string     `json:"name"`
	Colour      *int       `json:"colour"`
	Rules       wire.Rules `json:"rules"`
	Shuffle     *bool      `json:"shuffle"`
	TurnSeconds *int       `json:"turn_seconds"`
	BankSeconds int        `json:"bank_seconds"`
	Proposal    int        `json:"proposal"`
	Version     *int       `json:"version"`
}

// demands is what must hold for a type of request.
type demands int

const (
	byHost  demands = 1 << iota
	inLobby         // the game has a lobby, and has not begun
	inPlay          // it has begun
	ofSeat          // the request names one of its seats
)

var requestTypes = map[string]struct {
	demands
	grant func(c *Change, by game.Seat, r request) error
}{
	"rename":      {inLobby, (*Change).rename},
	"colour":      {inLobby, (*Change).recolour},
	"move":        {inLobby | ofSeat, (*Change).move},
	"leave":       {inLobby, (*Change).leave},
	"free":        {inLobby | byHost | ofSeat, (*Change).free},
	"add_seat":    {inLobby | byHost, (*Change).addSeat},
	"remove_seat": {inLobby | byHost | ofSeat, (*Change).removeSeat},
	"rules":       {inLobby | byHost, (*Change).changeRules},
	"bot":         {byHost | ofSeat, (*Change).assign},
	"clock":       {byHost, (*Change).changeClock},
	"cancel":      {byHost, (*Change).cancel},
	"finish":      {inPlay | byHost | ofSeat, (*Change).hurry},
	"pause":       {inPlay | byHost, (*Change).pause},
	"resume":      {inPlay | byHost, (*Change).resume},
	"link":        {inPlay | byHost | ofSeat, (*Change).proposeLink},
	"take_over":   {0, (*Change).takeOver},
	"draw":        {inPlay, (*Change).offerDraw},
	"agree":       {0, (*Change).agree},
	"decline":     {0, (*Change).decline},
}

// request is a ManageRequest with the secret that it came with.
type request struct {
	ManageRequest
	secret string
}

// Manage grants a request of the seat that a secret opens, unless it has been granted already.
func (c *Change) Manage(secret string, r ManageRequest) error {
	return c.once(secret, r.Request, r, func(by game.Seat) error {
		kind, known := requestTypes[r.Type]
		switch {
		case !known:
			return apierror.BadRequest.Because(`"type" cannot be %s: it is one of %s`, text.Quote(r.Type), strings.Join(slices.Sorted(maps.Keys(requestTypes)), ", "))
		case kind.demands&byHost != 0 && by != c.Setup.Host:
			return apierror.Forbidden.Because("only the host, %s, can do that", c.seats[c.Setup.Host].Name)
		case c.Over():
			return errOver
		case !c.seats[by].joined && r.Type != "leave":
			return apierror.Conflict.Because("join the rematch first")
		case kind.demands&inLobby != 0 && !c.inLobby():
			return errNoLobby
		case kind.demands&inPlay != 0 && c.engine == nil:
			return errNotBegun
		case kind.demands&ofSeat != 0 && (r.Seat == nil || !c.has(*r.Seat)):
			return apierror.BadRequest.Because(`"seat" must be from 0 to %d`, len(c.seats)-1)
		}
		return kind.grant(c, by, request{r, secret})
	})
}

// manage applies an entry of format 2, and returns what everybody is told of it.
func (g *Game) manage(e *Entry) (notice string, err error) {
	switch e.Kind {
	case Asked:
		g.receipts = append(slices.Clip(g.receipts), receipt{e.Secret, Digest(e.Text)})
		g.seats[e.Seat].asked++
	case Watched:
		g.watched = true
	case Arranged:
		g.updated = e.Wall
		return "", g.arrange(e.Arrangement)
	case Abandoned:
		g.cancelled, g.updated = true, e.Wall
	case Assigned, Hurried, Paused, Resumed, Retimed, Cancelled:
		return g.mend(e)
	case Proposed, Agreed, Declined, Carried:
		return g.deliberate(e)
	case Claimed:
		return g.seatClaimant(e), nil
	default:
		return "", fmt.Errorf("an entry has the unknown kind %q", e.Kind)
	}
	return "", nil
}
