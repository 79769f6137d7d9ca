package remote

import (
	"errors"
	"fmt"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/process"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/wire"
)

// mostActions is what the server takes in one request.
const mostActions = 4000

// seat is a strategy, with its view rebuilt from each of the server's states.
type seat struct {
	Player
	board    *board.Map
	game     game.Game
	number   game.Seat
	bot      seating.Bot
	seated   bool
	choosers seating.Choosers
}

func (s *seat) view() *game.View { return s.game.View(s.number) }

// see sets up a state, and tells the strategy the events that led to it.
func (s *seat) see(now state, events []wire.Event) error {
	rules, rulesErr := now.Rules.Rules()
	position, positionErr := now.Position.Position()
	err := errors.Join(rulesErr, positionErr)
	if s.number = now.You.Seat; err == nil {
		err = protocol.Restore(&s.game, s.board, rules, position, s.number)
	}
	if err != nil {
		return fmt.Errorf("this Sortie cannot play the server's game, and may be too old for it: %w", err)
	}
	v := s.view()
	s.choosers = seating.Choosers{}
	for _, target := range now.You.Targets {
		if to := target.To; target.Chooses && to >= 0 && int(to) < s.board.Size() && uint(v.Owner(to)) < game.MaxPlayers {
			s.choosers[v.Owner(to)] = true
		}
	}
	if !s.seated && now.Result == nil {
		if err := s.start(); err != nil {
			return err
		}
	}
	if program, ok := s.Strategy.(*process.Bot); ok {
		program.KnowResult(now.Result)
	}
	for _, form := range events {
		// The server's own events, such as a handover, are no part of the game.
		if event, err := form.Event(); err == nil && s.bot.Observes() && protocol.Fits(event, v) {
			s.bot.Tell(v, event)
		}
	}
	return nil
}

func (s *seat) start() (err error) {
	s.bot, err = seating.Start(s.Strategy, s.view(), s.Seed)
	s.bot.Choosers, s.seated = &s.choosers, true
	return failure(err)
}

func failure(err error) error {
	if err == nil || errors.Is(err, bot.ErrStop) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrStrategy, err)
}

// decide returns the actions of one request: one in a turn, and in a round the whole draft.
func (s *seat) decide() (actions []wire.Action, err error) {
	for v := s.view(); len(actions) < mostActions; {
		action, err := s.next(v)
		if err != nil {
			return nil, err
		}
		actions = append(actions, wire.FromAction(action))
		if kind := action.Kind(); v.Phase() != game.PhaseOrders || kind == game.KindSeal || kind == game.KindResign || kind == game.KindDefendMost {
			break
		}
		if err := s.game.Apply(s.number, action); err != nil {
			return nil, failure(seating.Illegal(err))
		}
	}
	return actions, nil
}

func (s *seat) next(v *game.View) (game.Action, error) {
	action, err := s.bot.Decide(v)
	if err == nil && v.Check(action) != nil {
		// A move of its plan was not used, or somebody else has moved for the seat.
		if err := s.start(); err != nil {
			return action, err
		}
		if action, err = s.bot.Decide(v); err == nil && v.Check(action) != nil {
			err = seating.Illegal(v.Check(action))
		}
	}
	return action, failure(err)
}
