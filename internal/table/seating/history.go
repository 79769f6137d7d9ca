package seating

import "github.com/sortie/sortie/game"

// Move is an action that a game has accepted.
type Move struct {
	Seat   game.Seat
	Action game.Action
}

// History is a game's past: how it began, key and all, and every move since.
// The zero History is that of a bare position.
type History struct {
	Config game.Config
	Moves  []Move
}

// Recaller is a strategy that can catch up with a game without thinking. What it
// keeps from one turn to the next must come from Recall and events alone, whether
// it decided those turns or only recalled them. A set-up move is a turn of its own.
type Recaller interface {
	// Recall shows a view in which the seat had to act, and what it did.
	Recall(v *game.View, did game.Action)
}

// Seat seats a strategy as if it had held the seat since so many moves were made,
// so that it goes on just as it would have at a table. The view is the seat's at
// the end of the history. Unless it is a [Recaller] the strategy is asked all of
// the seat's decisions again, so this is for built-in strategies only.
func (h History) Seat(strategy Strategy, now *game.View, since int) (Bot, error) {
	recaller, recalls := strategy.(Recaller)
	return h.relive(strategy, now.Seat(), since, func(b *Bot, v *game.View, did game.Action) {
		switch { // the history says what came of each decision
		case !recalls:
			_, _ = strategy.Decide(v)
		case sameTurn(v, now):
			_, _ = b.plan(v)
		default:
			recaller.Recall(v, did)
		}
	})
}

// Returning is a strategy that held its seat before the game was interrupted.
// [Join], and so a table, seats it by [History.Seat].
type Returning struct {
	Strategy
	History History
	Since   int
}

// Adviser is a strategy that can advise a seat which others have played.
type Adviser interface {
	Strategy
	Recaller
}

// Brief shows an adviser all that a seat has seen and done.
func (h History) Brief(adviser Adviser, s game.Seat) error {
	if h.Config.Players == 0 {
		return nil
	}
	_, err := h.relive(adviser, s, 0, func(_ *Bot, v *game.View, did game.Action) { adviser.Recall(v, did) })
	return err
}

// relive plays the history again with the strategy in its seat, calling decided before each of the seat's decisions.
func (h History) relive(strategy Strategy, s game.Seat, since int, decided func(*Bot, *game.View, game.Action)) (b Bot, err error) {
	var g game.Game
	if err := g.Reset(h.Config); err != nil {
		return b, err
	}
	for i, move := range h.Moves[:since] {
		g.KeepEvents(i == since-1)
		if err := g.Apply(move.Seat, move.Action); err != nil {
			return b, err
		}
	}
	g.KeepEvents(false)
	if b, err = Join(strategy, &g, s); err != nil {
		return b, err
	}
	for _, move := range h.Moves[since:] {
		if v := g.View(s); move.Seat == s && v.MustAct(s) && !unasked(move.Action) {
			decided(&b, v, move.Action)
		}
		if err := g.Apply(move.Seat, move.Action); err != nil {
			return b, err
		}
		b.Observe(&g)
	}
	return b, nil
}

// unasked reports whether an action is one that a referee or a person takes for a seat at any time.
func unasked(a game.Action) bool {
	return a.Kind() == game.KindDefendMost || a.Kind() == game.KindResign
}

func sameTurn(a, b *game.View) bool {
	return !a.SettingUp() && !b.SettingUp() && a.Round() == b.Round() && a.Turn() == b.Turn()
}
