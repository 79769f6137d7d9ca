package terminal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/table/roundcap"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// Retell tells a record as far as it is sound, with every roll, and returns
// the game as it then stands. A finished game is told whole or, unless the viewer
// is Nobody, as that seat saw it. An unfinished one is told as a spectator sees it.
func Retell(ctx context.Context, c *Console, r *record.Record, viewer game.Seat) (*game.Game, error) {
	var names []string
	var seats []seat
	for _, s := range r.Seats {
		names, seats = append(names, s.Name), append(seats, seat{name: s.Name, strategy: s.Strategy})
	}
	w, err := witnessOf(r, viewer)
	if err != nil {
		return nil, err
	}
	var p painter
	var n narrate.Narrator
	round := 0
	g, err := r.Replay(func(g *game.Game, entry record.Entry) error {
		v := w.view(g)
		if entry.Printed != "" && (w.isReferee || w.seat == entry.Seat) {
			for line := range strings.Lines(entry.Printed) {
				c.print("  " + n.Name(entry.Seat) + " printed: " + strings.TrimSuffix(line, "\n"))
			}
		}
		switch {
		case entry.Strategy != "":
			seats[entry.Seat].strategy = entry.Strategy
			c.say(handoverNews(n.Name(entry.Seat), entry.Strategy))
			return nil
		case entry.Fault != "":
			reason := strings.Split(entry.Fault, text.Safe("\n"))
			if !w.isReferee {
				reason = reason[:1] // the evidence may quote what the seat was sent
			}
			if !r.Finished() && keepsSecrets(v.Rules()) {
				reason = faultKind(reason)
			}
			c.sayAll(faultNews(n.Name(entry.Seat), reason))
			return nil
		}
		events := w.follow(g)
		if entry.Line == 0 {
			n = c.narrator(v, names)
			p = newPainter(c, seats, n, w)
			c.say(title(c.style, v))
			c.print("Commitment: " + r.Commitment)
			if w.seat != game.Nobody {
				c.sayf("This is the game as %s saw it.", n.Name(w.seat))
			}
			if !r.Finished() && v.Rules().Fog {
				c.say("The game is unfinished, so the fog hides every territory until it ends.")
			} else {
				c.print("")
				c.print(p.board(v)...)
			}
			events = append(missionsInHand(g, w, events), events...)
		}
		for _, e := range events {
			if (e.Kind == game.EventTurn || e.Kind == game.EventRound) && round != v.Round() {
				round = v.Round()
				if entry.Line != 0 {
					c.print("")
				}
				c.print(heading(c.style, round, v.LastRound()))
			}
			if e.Kind != game.EventRound && e.Kind != game.EventOver {
				c.sayAll(w.retell(c.style, n, e, math.MaxInt))
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	v := w.view(g)
	c.print("")
	c.print(p.board(v)...)
	if r.Finished() {
		c.sayAll(outcome(n, v, r.Seed))
	}
	return g, nil
}

// witnessOf returns through whose eyes a record may be told.
func witnessOf(r *record.Record, viewer game.Seat) (*witness, error) {
	switch {
	case viewer == game.Nobody && r.Finished():
		return refereeWitness(), nil
	case viewer != game.Nobody && !r.Finished():
		return nil, errors.New(`the game is unfinished, so what a seat saw is still its secret; in the game, "log" tells a player`)
	}
	return &witness{seat: viewer}, nil
}

// missionsInHand returns as events the missions that an opening position comes with, and the witness may know.
func missionsInHand(g *game.Game, w *witness, opening []game.Event) (events []game.Event) {
	for s := range game.Seat(g.Referee().Players()) {
		told := slices.ContainsFunc(opening, func(e game.Event) bool { return e.Kind == game.EventMission && e.Seat == s })
		if mission, dealt := g.View(s).Mission(s); dealt && !told && (w.isReferee || w.seat == s) {
			events = append(events, game.Event{Kind: game.EventMission, Seat: s, From: board.None, To: board.None, Mission: &mission})
		}
	}
	return events
}

func title(st style, v *game.View) string {
	return fmt.Sprintf("%s on %s. %s", st.bold("Sortie"), text.Safe(v.Map().Name()), describeRules(v.Rules()))
}

func heading(st style, round, last int) string {
	if roundcap.IsLast(round, last) {
		return st.bold(fmt.Sprintf("── Round %d, the last ──", round))
	}
	return st.bold(fmt.Sprintf("── Round %d ──", round))
}
