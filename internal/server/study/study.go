// Package study is the server's side of the analysis board. The page holds a
// position and sends it with every request, so nothing here is stored.
package study

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// The largest position that the server takes. They bound the rolls of a battle, and a bot's work in a turn.
const (
	maxArmies = 100_000
	maxSets   = 2_000
)

// Study is a position with its map, rules and players. docs/http-api.md describes its fields.
type Study struct {
	Map      string        `json:"map"`
	Rules    wire.Rules    `json:"rules"`
	Names    []string      `json:"names"`
	Colours  []int         `json:"colours,omitempty"`
	Position wire.Position `json:"position"`
	// BySymbol lists the cards in hands that only stand for some card with their symbol.
	BySymbol []board.Card `json:"by_symbol,omitempty"`
}

// Table is a study that the rules have accepted, as a game to look at or to move in.
type Table struct {
	study Study
	game  *game.Game
	// known is the position as it was given. The game has guessed what that leaves hidden.
	known *game.Position
}

// Open checks a study on its map. What the rules have no use for, such as the cards in a game without any, is left out.
func (s Study) Open(m *board.Map) (*Table, error) {
	t, err := s.open(m)
	if err != nil {
		return nil, apierror.BadRequest.Because("%s", withNames(err, positionfile.FitPlayers(s.Names)))
	}
	return t, nil
}

func (s Study) open(m *board.Map) (*Table, error) {
	wanted, err := s.Rules.Rules()
	if err != nil {
		return nil, err
	}
	if _, err := (game.Rules{}).Complete(len(s.Names)); err != nil {
		return nil, err
	}
	_, rules := ruleset.Form(wanted, len(s.Names))
	if rules, err = rules.Complete(len(s.Names)); err != nil {
		return nil, err
	}
	pos, err := s.Position.Position()
	if err != nil {
		return nil, err
	}
	if err := s.check(pos); err != nil {
		return nil, err
	}
	s.Names, s.Rules = positionfile.FitPlayers(s.Names), wire.FromRules(rules)
	fit(pos, rules, len(s.Names))
	s.BySymbol = replaceStandIns(m, pos, s.BySymbol)
	g, err := game.New(game.Config{Map: m, Rules: rules, Players: len(s.Names), Start: pos})
	if err != nil {
		return nil, err
	}
	if v := g.Referee(); v.Phase() == game.PhaseOrders && v.LastRound() > 0 && v.Round() > v.LastRound() {
		// Its file would be that of a finished game.
		return nil, fmt.Errorf("round %d is past the round limit of %d: lower the round, or raise the limit", v.Round(), v.LastRound())
	}
	return &Table{s, g, pos}, nil
}

// CheckSize refuses a position that is too large for a server.
func CheckSize(pos *game.Position) error {
	capped := func(n int) int { return min(max(n, 0), maxArmies+1) }
	armies := capped(pos.ToPlace)
	for _, n := range pos.Armies {
		armies = capped(armies + capped(n))
	}
	for _, seat := range pos.Seats {
		armies += capped(seat.Reserve)
	}
	switch {
	case armies > maxArmies:
		return apierror.BadRequest.Because("the position has more than %s, the most that the server takes", text.Armies(maxArmies))
	case pos.SetsTraded > maxSets:
		return apierror.BadRequest.Because("the server takes positions with at most %s sets traded", text.Number(maxSets))
	}
	return nil
}

// check refuses what the rules would take, but a study cannot hold.
func (s Study) check(pos *game.Position) error {
	distinct := slices.Compact(slices.Sorted(slices.Values(s.Colours)))
	switch {
	case len(pos.Unseen) > 0:
		return apierror.BadRequest.Because("the position has unseen territories: give each an owner, if only as a guess")
	case len(s.Colours) > 0 && (len(s.Colours) != len(s.Names) || len(distinct) != len(s.Names) || distinct[0] < 0 || slices.Max(distinct) >= game.MaxPlayers):
		return apierror.BadRequest.Because(`"colours" must give each player another of 0 to %d`, game.MaxPlayers-1)
	}
	return CheckSize(pos)
}

var seatNumber = regexp.MustCompile(`\bseat \d\b`)

// withNames words an error of the rules, which know only the seats' numbers.
func withNames(err error, names []string) string {
	return seatNumber.ReplaceAllStringFunc(err.Error(), func(seat string) string {
		if s, _ := strconv.Atoi(seat[len("seat "):]); s < len(names) {
			return names[s]
		}
		return seat
	})
}

// Of returns the study of a game's position. Under the id, the server must have the game's map.
func Of(mapID string, names []string, rules game.Rules, pos *game.Position) Study {
	return Study{Map: mapID, Rules: wire.FromRules(rules), Names: names, Position: wire.FromStart(pos)}
}

// Study returns the study as the table now stands.
func (t *Table) Study() Study {
	s, pos := t.study, t.position()
	if v := t.game.Referee(); pos.MayTrade && !pos.BonusTaken && !pos.Conquered && pos.ToPlace == v.Income(pos.Turn) {
		pos.Phase, pos.ToPlace, pos.MayTrade = 0, 0, false // so that the income follows any change of the board
	}
	s.Position = wire.FromStart(pos)
	s.BySymbol = slices.DeleteFunc(slices.Clone(s.BySymbol), func(card board.Card) bool { return holder(pos, card) == game.Nobody })
	return s
}

// position returns the game's position, without the cards and missions that the game has guessed or drawn.
func (t *Table) position() *game.Position {
	pos := t.game.Position()
	for s := range pos.Seats {
		seat := &pos.Seats[s]
		held := len(seat.Cards)
		seat.Cards = slices.DeleteFunc(seat.Cards, t.guessed)
		seat.HiddenCards = held - len(seat.Cards)
		if t.known.Seats[s].Mission == nil {
			seat.Mission, seat.Destroyed = nil, false
		}
	}
	return pos
}

func (t *Table) guessed(card board.Card) bool { return holder(t.known, card) == game.Nobody }

func holder(pos *game.Position, card board.Card) game.Seat {
	return game.Seat(slices.IndexFunc(pos.Seats, func(seat game.SeatPosition) bool { return slices.Contains(seat.Cards, card) }))
}

// Analyse returns the coach's view of the table through a seat's eyes.
func (t *Table) Analyse(ctx context.Context, s game.Seat) (*coach.Analysis, error) {
	return coach.Analyse(ctx, t.game.View(s), t.study.Names)
}

// bySymbol rewords a sentence, so that it names no territory of a card of which only the symbol is known.
func (t *Table) bySymbol(sentence string) string {
	m := t.game.Referee().Map()
	for _, card := range t.study.BySymbol {
		sentence = strings.ReplaceAll(sentence, narrate.Narrator{Map: m}.Card(card), m.Face(card).Symbol.String())
	}
	return sentence
}

// Start returns the position for a served game to begin in. A simultaneous round begins without orders.
func (t *Table) Start() (wire.Position, error) {
	if t.game.Next() == game.Nobody {
		return wire.Position{}, errOver
	}
	pos := t.position()
	pos.LastRound = 0
	reopenRound(pos)
	return wire.FromStart(pos), nil
}

var errOver = apierror.Conflict.Because("the game is over in this position")

// reopenRound takes back all orders of a simultaneous round.
func reopenRound(pos *game.Position) {
	for s := range pos.Seats {
		pos.Seats[s].Orders, pos.Seats[s].Sealed = nil, false
	}
}
