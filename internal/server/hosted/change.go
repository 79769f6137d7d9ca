package hosted

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/table/roundcap"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Limits on what people send.
const (
	MaxName     = 32  // characters
	MaxChat     = 500 // characters
	maxTitle    = 80  // characters
	maxRequest  = 64  // characters
	maxActions  = 4000
	maxSaid     = 2000 // messages, by one seat in a game
	maxRedrafts = 1000 // see seat.redraftCount
)

var (
	errNotBegun = apierror.Conflict.Because("the game has not begun")
	errOver     = apierror.Conflict.Because("the game is over")
	errPaused   = apierror.Conflict.Because("the host has paused the game")
	errOut      = apierror.Conflict.Because("you are out of the game")
)

// Refusals that several kinds of request share.
var (
	ErrNoVersion     = apierror.BadRequest.Because(`"version" is missing: send the last that you saw`)
	ErrRequestReused = apierror.BadRequest.Because(`this "request" has been used for something else; each needs its own`)
)

// Change is a copy of a game and the entries added to it. If they are stored the
// copy takes the original's place; after an error it is thrown away.
type Change struct {
	*Game
	Entries []Entry
	now     Time
}

// Begin starts a change that happens at one moment.
func (g *Game) Begin(now Time) *Change { return &Change{Game: g.Clone(), now: now} }

func (c *Change) add(e Entry) error {
	if e.format() > c.format {
		if err := c.useFormat(e.format()); err != nil {
			return err
		}
	}
	e.Time = c.now
	if err := c.Apply(&e, nil); err != nil {
		return err
	}
	e.Version, e.Check = c.Version, c.checksum()
	c.Entries = append(c.Entries, e)
	return nil
}

// Finish answers for a late defender, and gives back the seats whose bots have played their
// number of turns. It caps a game that no person is left in, or lifts the cap when one is back.
func (c *Change) Finish() error {
	if c.engine == nil {
		return nil
	}
	if err := c.defendForTheLate(); err != nil {
		return err
	}
	if err := c.endStints(); err != nil {
		return err
	}
	if a, due := roundcap.Due(c.referee(), c.awaitsPeople()); due {
		return c.add(Entry{Kind: Played, Seat: game.Nobody, Actions: wire.Actions{a}})
	}
	return nil
}

// ReadActions returns the actions meant, or says which is malformed.
func ReadActions(forms []wire.Action) (wire.Actions, error) {
	actions, err := wire.ReadActions(forms)
	if err != nil {
		return nil, apierror.BadRequest.Because("%v", err).At(len(actions))
	}
	return actions, nil
}

// Play takes a person's actions, sent by one who had seen that version.
func (c *Change) Play(s game.Seat, request string, version int, actions wire.Actions) error {
	if err := checkRequest(request); err != nil {
		return err
	}
	if err := checkBatch(actions); err != nil {
		return err
	}
	timeless := actions[0].Kind() == game.KindResign || actions[0].Kind() == game.KindDefendMost
	late := c.simultaneous() && c.Setup.TurnSeconds > 0 && c.seats[s].clock.deadline() <= c.now.Served
	switch {
	case c.engine == nil:
		return errNotBegun
	case !timeless && c.Paused():
		return errPaused
	case !timeless && c.simultaneous() && (version < c.minFreshVersion || late && !c.Over()):
		return apierror.Stale.Because("too late: that round is closed, and these orders were not used")
	case !timeless && (version < c.minFreshVersion || version > c.Version):
		return apierror.Stale.Because("the game has moved on: it is at version %d, and this was meant for %d", c.Version, version)
	case c.Over():
		return errOver
	case !timeless && c.seats[s].Player != Human:
		return apierror.Conflict.Because("a bot is playing this seat; take it back first")
	case redrafts(actions) && c.seats[s].redraftCount >= maxRedrafts:
		return errRedrafts
	}
	return c.add(Entry{Kind: Played, Seat: s, Request: request, Actions: actions})
}

// CheckDraft refuses a request that was meant for another draft than the seat now has.
// If the request is stale too, that is left for [Change.Play] to say.
func (g *Game) CheckDraft(s game.Seat, version, draft int) error {
	if draft != g.seats[s].draft && version >= g.minFreshVersion {
		return apierror.Redrafted.Because("your orders have been changed elsewhere since you saw them, so these were not used")
	}
	return nil
}

var errRedrafts = apierror.TooMany.Because("a seat may change its mind %s times in a round; play on from here", text.Number(maxRedrafts))

func redrafts(actions wire.Actions) bool {
	return slices.ContainsFunc(actions, func(a game.Action) bool {
		return a.Kind() == game.KindClearOrders || a.Kind() == game.KindUnseal || a.Kind() == game.KindDefendMost
	})
}

func checkRequest(request string) error {
	if request == "" || utf8.RuneCountInString(request) > maxRequest {
		return apierror.BadRequest.Because(`"request" must be 1 to %d characters that you have not used in this game`, maxRequest)
	}
	return nil
}

// checkBatch lets nothing follow an action that involves chance or another's
// secrets. Otherwise a refusal of the whole would tell what was about to happen.
func checkBatch(actions wire.Actions) error {
	if len(actions) == 0 || len(actions) > maxActions {
		return apierror.BadRequest.Because(`"actions" must hold 1 to %s actions`, text.Number(maxActions))
	}
	for i, a := range actions[:len(actions)-1] {
		switch a.Kind() {
		case game.KindPlace, game.KindTrade, game.KindSend, game.KindSupport, game.KindClearOrders, game.KindUnseal, game.KindEndAttack:
		default:
			return apierror.BadRequest.Because("%q must be the last action of its request", wire.FromAction(a).Type).At(i)
		}
	}
	return nil
}

// readText returns a person's text as one line that is safe to show.
func readText(what, typed string, most int) (string, error) {
	line := text.Safe(strings.Join(strings.Fields(typed), " "))
	if n := utf8.RuneCountInString(line); n > most {
		return "", apierror.BadRequest.Because("the %s has %s characters; the most is %d", what, text.Number(n), most)
	}
	return line, nil
}
