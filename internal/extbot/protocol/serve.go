package protocol

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

const longestRequest = 256 << 20

// Serve plays a strategy as a bot: it answers each request on in until in ends.
// A request that cannot be answered gets a reply with an error, and the first
// such error is returned at the end.
func Serve(strategy bot.Strategy, in io.Reader, out io.Writer) error {
	s := server{strategy: strategy}
	lines := bufio.NewScanner(in)
	lines.Buffer(make([]byte, 64<<10), longestRequest)
	var refused error
	for number := 1; lines.Scan(); number++ {
		if Blank(lines.Bytes()) {
			continue
		}
		reply, err := s.answer(lines.Bytes())
		if err != nil {
			reply.Error = err.Error()
			refused = cmp.Or(refused, fmt.Errorf("line %d of the input: %w", number, err))
		}
		if _, err := out.Write(append(encode(reply), '\n')); err != nil {
			return text.FileError("writing a reply", err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a request is longer than %s", text.Size(longestRequest))
	}
	return cmp.Or(lines.Err(), refused)
}

// server rebuilds the seat's view from each request, and asks its strategy.
type server struct {
	strategy bot.Strategy
	bot      seating.Bot
	game     game.Game
	seated   bool // a start request has come, and fits the requests since
	seat     game.Seat
	players  int

	board              *board.Map
	rules              game.Rules
	mapJSON, rulesJSON json.RawMessage
	setting            []byte // the two as a request's last fields
}

// incoming is a request whose choices are skipped, as the view has them.
type incoming struct {
	Request
	Legal unread `json:"legal"`
}

type unread struct{}

func (*unread) UnmarshalJSON([]byte) error { return nil }

// read parses a request. The rules and the map are most of it, and are not
// parsed again while the request ends with the same ones as the last.
func (s *server) read(line []byte) (r incoming, err error) {
	if head, same := bytes.CutSuffix(line, s.setting); same && s.setting != nil {
		err = parse(append(head, '}'), &r)
		r.Rules, r.Map = s.rulesJSON, s.mapJSON
	} else {
		err = parse(line, &r)
	}
	return r, err
}

func (s *server) answer(line []byte) (Reply, error) {
	r, err := s.read(line)
	reply := Reply{ID: r.ID}
	switch {
	case r.Type == Hello:
		reply.Protocol = new(Version)
	case r.Protocol > Version:
		err = fmt.Errorf("the request is in protocol %d, and this program speaks %d", r.Protocol, Version)
	case err != nil:
	case r.Type == "":
		err = errors.New(`the request needs a "type"`)
	case r.Type == Start || r.Type == Decide || r.Type == End:
		reply.Action, err = s.play(&r.Request)
	}
	return reply, err
}

func (s *server) play(r *Request) (*wire.Action, error) {
	v, err := s.view(r)
	if err != nil {
		return nil, err
	}
	if r.Type == Start || !s.seated {
		if err := s.start(v, r); err != nil {
			return nil, err
		}
		s.seated = r.Type == Start
	}
	if err := s.tell(v, r.Events); err != nil || r.Type != Decide {
		s.seated = s.seated && r.Type != End
		return nil, err
	}
	if !v.MustAct(v.Seat()) {
		return nil, fmt.Errorf("seat %d has nothing to decide in this position", v.Seat())
	}
	action, err := s.bot.Decide(v)
	if err == nil && v.Check(action) != nil {
		// The position does not follow from the last one, so plans are void.
		if err = s.start(v, r); err == nil {
			action, err = s.bot.Decide(v)
		}
	}
	if err = cmp.Or(err, v.Check(action)); err != nil {
		return nil, err
	}
	return new(wire.FromAction(action)), nil
}

// start seats the strategy afresh. Without a seed, the request's id stands for one.
func (s *server) start(v *game.View, r *Request) (err error) {
	s.bot, err = seating.Start(s.strategy, v, *cmp.Or(r.Seed, new(game.KeyOf(string(r.ID)))))
	return err
}

func (s *server) tell(v *game.View, events []wire.Event) error {
	for i := 0; s.bot.Observes() && i < len(events); i++ {
		event, err := events[i].Event()
		if err == nil && !Fits(event, v) {
			err = errors.New("it names a seat, territory or card that the game does not have")
		}
		if err != nil {
			return fmt.Errorf("event %d: %w", i+1, err)
		}
		s.bot.Tell(v, event)
	}
	return nil
}

// Fits reports whether a strategy can safely use an event's numbers as indexes.
func Fits(e game.Event, v *game.View) bool {
	seat := func(s game.Seat) bool { return s == game.Neutral || s >= game.Nobody && int(s) < v.Players() }
	territory := func(t board.Territory) bool { return t >= board.None && int(t) < v.Map().Size() }
	ok := seat(e.Seat) && seat(e.Other) && territory(e.From) && territory(e.To)
	for _, force := range e.Forces {
		ok = ok && seat(force.Seat) && seat(force.Ally)
	}
	for _, card := range e.Cards {
		ok = ok && uint(card) < uint(v.Map().DeckSize())
	}
	return ok
}

// view sets up the game that a request describes.
func (s *server) view(r *Request) (*game.View, error) {
	if r.Seat == nil || r.Position == nil || r.Rules == nil || r.Map == nil {
		return nil, fmt.Errorf(`a request to %s needs "seat", "position", "rules" and "map"`, r.Type)
	}
	if !bytes.Equal(r.Map, s.mapJSON) || !bytes.Equal(r.Rules, s.rulesJSON) {
		if err := s.learn(r); err != nil {
			return nil, err
		}
	}
	seat, players := *r.Seat, len(r.Position.Seats)
	if seat < 0 || int(seat) >= players {
		return nil, fmt.Errorf("there is no seat %d among the position's %d", seat, players)
	}
	position, err := r.Position.Position()
	if err == nil {
		err = Restore(&s.game, s.board, s.rules, position, seat)
	}
	if err != nil {
		return nil, fmt.Errorf("position: %w", err)
	}
	s.seated = s.seated && s.seat == seat && s.players == players
	s.seat, s.players = seat, players
	return s.game.View(seat), nil
}

// Restore sets up the position that a seat has been sent. An open draft is given as actions, because
// checking it as part of the position would take a second game.
func Restore(g *game.Game, m *board.Map, rules game.Rules, position *game.Position, seat game.Seat) error {
	if seat < 0 || int(seat) >= len(position.Seats) {
		return fmt.Errorf("there is no seat %d", seat)
	}
	var draft []game.Action
	if own := &position.Seats[seat]; !own.Sealed && position.Phase == game.PhaseOrders {
		draft, own.Orders = own.Orders, nil
	}
	err := g.Reset(game.Config{Map: m, Rules: rules, Players: len(position.Seats), Start: position})
	for i := 0; err == nil && i < len(draft); i++ {
		if kind := draft[i].Kind(); kind != game.KindPlace && kind != game.KindSend && kind != game.KindSupport {
			return errors.New(`only "place" and "send" are orders`)
		}
		err = g.Apply(seat, draft[i])
	}
	return err
}

// learn takes a request's map and rules, unless one of them is unsound.
func (s *server) learn(r *Request) error {
	m, err := convert(r.Map, wire.Map.Map)
	if err != nil {
		return fmt.Errorf("map: %w", err)
	}
	rules, err := convert(r.Rules, wire.Rules.Rules)
	if err != nil {
		return fmt.Errorf("rules: %w", err)
	}
	s.board, s.rules, s.seated = m, rules, false
	s.mapJSON, s.rulesJSON, s.setting = r.Map, r.Rules, lastFields(r.Rules, r.Map)
	return nil
}

// convert parses the JSON form of a value, and returns the value meant.
func convert[Form, Value any](data []byte, meant func(Form) (Value, error)) (value Value, err error) {
	var form Form
	if err := parse(data, &form); err != nil {
		return value, err
	}
	return meant(form)
}
