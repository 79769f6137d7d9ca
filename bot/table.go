package bot

import (
	"context"
	"errors"
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roundcap"
)

// Watcher follows a game as its referee does, to record or show it. An error
// from it stops the game.
type Watcher interface {
	// Applied follows each accepted action, before any strategy learns of it.
	Applied(g *game.Game, s game.Seat, a game.Action) error
	// Replaced says that a seat now has the strategy of that name.
	Replaced(s game.Seat, strategy string) error
	// Faulted gives the reason for the resignation that comes next.
	Faulted(s game.Seat, reason string) error
}

// Fault is a strategy's failure: an error, an illegal action or endless
// dithering. Its seat resigns, and the others play on.
type Fault struct {
	Seat game.Seat
	Err  error
}

// mostIdleActions bounds the actions in a row that a bot may take without moving the game on.
const mostIdleActions = 1000

// Table plays games among players. It can be used for one game after another.
type Table struct {
	Players []*Player // by seat
	Watcher Watcher   // may be nil

	game      *game.Game
	seats     [game.MaxPlayers]seated
	faults    []Fault
	listening bool // somebody wants events
	curfew    bool // the cap depends on whether a person is playing
}

// seated is the strategy that the table last saw a player hold.
type seated struct {
	held     *Strategy
	observer Observer
}

// Play plays g from where it stands to its end, and returns the faults on the
// way. It stops early, with an error, if ctx is done, the watcher fails or a
// strategy returns [ErrStop]. It leaves g's events off if nobody wanted them.
//
// A game without [game.Rules.MaxRounds], or one in which a [Human] has sat, is
// capped 500 rounds after the last Human has left. A strategy's panic is not recovered.
func (t *Table) Play(ctx context.Context, g *game.Game) ([]Fault, error) {
	v := g.View(game.Nobody)
	if len(t.Players) != v.Players() {
		return nil, fmt.Errorf("the game has %d seats, and the table %d players", v.Players(), len(t.Players))
	}
	for s, player := range t.Players {
		if player == nil || player.Strategy() == nil {
			return nil, noStrategy(game.Seat(s))
		}
	}
	t.game, t.seats, t.faults = g, [game.MaxPlayers]seated{}, nil
	t.listening, t.curfew = t.Watcher != nil, v.Rules().MaxRounds == 0
	g.KeepEvents(t.listening)
	for g.Next() != game.Nobody {
		err := ctx.Err()
		if err == nil {
			err = t.takeSeats(ctx)
		}
		if err == nil && t.curfew {
			err = t.keepCurfew()
		}
		if s := g.Next(); err == nil && s != game.Nobody {
			err = t.playSeat(ctx, s)
		}
		if err != nil {
			return t.faults, err
		}
	}
	return t.faults, nil
}

func noStrategy(s game.Seat) error { return fmt.Errorf("seat %d has no strategy", s) }

// playSeat asks one seat for as long as it is next and keeps its strategy.
func (t *Table) playSeat(ctx context.Context, s game.Seat) error {
	g, player, held := t.game, t.Players[s], t.seats[s].held
	v, strategy, idle := g.View(s), *held, 0
	round := v.Round()
	for g.Next() == s && player.current.Load() == held && v.Round() == round {
		action, err := strategy.Decide(v)
		if err != nil {
			return t.failed(ctx, s, err)
		}
		if err := g.Apply(s, action); err != nil {
			return t.fault(s, fmt.Errorf("illegal action: %w", err))
		}
		if t.listening {
			if err := t.announce(s, action); err != nil {
				return err
			}
		}
		if kind := action.Kind(); kind == game.KindClearOrders || kind == game.KindDefendMost {
			if idle++; idle > mostIdleActions && !isHuman(strategy) {
				return t.fault(s, fmt.Errorf("stalling: %d actions did not move the game on", mostIdleActions))
			}
		}
	}
	return nil
}

func (t *Table) failed(ctx context.Context, s game.Seat, err error) error {
	switch {
	case errors.Is(err, ErrStop):
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, ErrAskAgain):
		return nil
	}
	return t.fault(s, err)
}

func (t *Table) fault(s game.Seat, cause error) error {
	if v := t.game.View(s); !v.Alive(s) || v.Phase() == game.PhaseOver {
		return nil
	}
	t.faults = append(t.faults, Fault{s, cause})
	if t.Watcher != nil {
		if err := t.Watcher.Faulted(s, cause.Error()); err != nil {
			return err
		}
	}
	return t.apply(s, game.Resign())
}

// apply takes an action of the table's own.
func (t *Table) apply(s game.Seat, action game.Action) error {
	if err := t.game.Apply(s, action); err != nil {
		return err
	}
	return t.announce(s, action)
}

func (t *Table) announce(s game.Seat, action game.Action) error {
	if t.Watcher != nil {
		if err := t.Watcher.Applied(t.game, s, action); err != nil {
			return err
		}
	}
	for i := range t.Players {
		t.observe(game.Seat(i))
	}
	return nil
}

func (t *Table) observe(s game.Seat) {
	if observer := t.seats[s].observer; observer != nil {
		for _, e := range t.game.Events() {
			if e.VisibleTo(s) {
				observer.Observe(t.game.View(s), e)
			}
		}
	}
}

// takeSeats introduces every strategy that is new to its seat.
func (t *Table) takeSeats(ctx context.Context) error {
	for i, player := range t.Players {
		if held := player.current.Load(); held != t.seats[i].held {
			if err := t.takeSeat(ctx, game.Seat(i), held); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *Table) takeSeat(ctx context.Context, s game.Seat, held *Strategy) error {
	g, strategy := t.game, *held
	if strategy == nil {
		return noStrategy(s)
	}
	if t.seats[s].held != nil && t.Watcher != nil {
		if err := t.Watcher.Replaced(s, Name(strategy)); err != nil {
			return err
		}
	}
	t.seats[s] = seated{held: held}
	t.curfew = t.curfew || isHuman(strategy)
	if starter, ok := strategy.(Starter); ok {
		if err := starter.Start(g.View(s), g.Seed(s)); err != nil {
			return t.failed(ctx, s, err)
		}
	}
	if observer, ok := strategy.(Observer); ok {
		t.seats[s].observer, t.listening = observer, true
		g.KeepEvents(true)
		t.observe(s)
	}
	return nil
}

func (t *Table) keepCurfew() error {
	v, person := t.game.View(game.Nobody), false
	for i := range t.Players {
		person = person || v.Alive(game.Seat(i)) && isHuman(*t.seats[i].held)
	}
	if action, due := roundcap.Due(v, person); due {
		return t.apply(game.Nobody, action)
	}
	return nil
}

func isHuman(s Strategy) bool {
	_, human := s.(Human)
	return human
}
