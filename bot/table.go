package bot

import (
	"context"
	"errors"
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/roundcap"
	"github.com/sortie/sortie/internal/table/seating"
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
// stalling. Its seat resigns, and the others play on.
type Fault struct {
	Seat game.Seat
	Err  error
}

// Table plays games among players. It can be used for one game after another.
type Table struct {
	Players []*Player // by seat
	Watcher Watcher   // may be nil

	game      *game.Game
	seats     [game.MaxPlayers]seated
	faults    []Fault
	listening bool // somebody wants events
	capping   bool // the round cap depends on whether a person is playing
	roundCap  roundcap.Keeper
	choosers  seating.Choosers
}

// seated is the strategy that the table last saw a player hold.
type seated struct {
	seating.Bot
	held *Strategy
}

// Play plays g from where it stands to its end, and returns the faults on the
// way. It stops early, with an error, if ctx is done, the watcher fails or a
// strategy returns [ErrStop]. It leaves g's events off if nobody wanted them.
//
// The levels and the expert attack roll by roll, where they would blitz, a [Human]
// who has asked to choose its dice with game.DefendMost(false).
//
// A game without [game.Rules.MaxRounds], or one in which a [Human] has sat, is
// capped 500 rounds after the last Human has left. A cap set by
// [game.SetLastRound] holds too. A strategy's panic is not recovered.
func (t *Table) Play(ctx context.Context, g *game.Game) ([]Fault, error) {
	if g == nil || g.Config().Players == 0 {
		return nil, errors.New("there is no game to play: make one with game.New")
	}
	v := g.Referee()
	if len(t.Players) != v.Players() {
		return nil, fmt.Errorf("the game has %d seats, and the table %d players", v.Players(), len(t.Players))
	}
	for s, player := range t.Players {
		if player == nil || player.Strategy() == nil {
			return nil, noStrategy(game.Seat(s))
		}
	}
	if g != t.game { // a stopped game may be played on, under the cap that it was given
		t.roundCap, t.choosers = roundcap.Keeper{}, seating.Choosers{}
	}
	t.game, t.seats, t.faults = g, [game.MaxPlayers]seated{}, nil
	t.listening, t.capping = t.Watcher != nil, v.Rules().MaxRounds == 0
	g.KeepEvents(t.listening)
	for g.Next() != game.Nobody {
		err := ctx.Err()
		if err == nil {
			err = t.takeSeats(ctx)
		}
		if err == nil && t.capping {
			err = t.keepRoundCap()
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
	g, player, seat := t.game, t.Players[s], &t.seats[s]
	v := g.View(s)
	round := v.Round()
	for g.Next() == s && player.current.Load() == seat.held && v.Round() == round {
		action, err := seat.Decide(v)
		if err != nil {
			return t.failed(ctx, s, err)
		}
		if err := g.Apply(s, action); err != nil {
			return t.fault(s, seating.Illegal(err))
		}
		if seat.Patient {
			t.choosers.Note(s, action)
		}
		if t.listening {
			if err := t.announce(s, action); err != nil {
				return err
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
		t.seats[i].Observe(t.game)
	}
	return nil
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
	if listener, listens := t.Watcher.(seating.Listener); listens {
		listener.Seated(s, strategy)
	}
	b, err := join(strategy, g, s)
	if r, returning := strategy.(seating.Returning); returning {
		t.choosers = r.History.Choosers()
	}
	b.Patient, b.Choosers = isHuman(strategy), &t.choosers
	b.Succeed(&t.seats[s].Bot)
	t.seats[s] = seated{b, held}
	t.capping, t.listening = t.capping || b.Patient, t.listening || b.Observes()
	if err != nil {
		return t.failed(ctx, s, err)
	}
	return nil
}

// join spares the strategies that draw no numbers the hash that makes a seed.
func join(strategy Strategy, g *game.Game, s game.Seat) (seating.Bot, error) {
	switch strategy.(type) {
	case *aggressive, *defensive:
		return seating.Start(strategy, g.View(s), game.Key{})
	}
	return seating.Join(strategy, g, s)
}

func (t *Table) keepRoundCap() error {
	v, person := t.game.Referee(), false
	for i := range t.Players {
		person = person || v.Alive(game.Seat(i)) && isHuman(*t.seats[i].held)
	}
	if action, due := t.roundCap.Due(v, person); due {
		return t.apply(game.Nobody, action)
	}
	return nil
}

func isHuman(s Strategy) bool {
	_, human := s.(Human)
	return human
}
