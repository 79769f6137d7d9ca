package terminal

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/record"
)

// Retell tells a record as far as it is sound, with every roll, and returns
// the game as it then stands. Cards are named only if the game is finished.
func Retell(ctx context.Context, c *Console, r *record.Record) (*game.Game, error) {
	var names []string
	var seats []seat
	for _, s := range r.Seats {
		names, seats = append(names, s.Name), append(seats, seat{name: s.Name, strategy: s.Strategy})
	}
	width, _ := c.size()
	p := painter{c.style, width, seats, tags(names)}
	var n narrate.Narrator
	round := 0
	g, err := r.Replay(func(g *game.Game, entry record.Entry) error {
		v := g.Referee()
		switch {
		case entry.Strategy != "":
			seats[entry.Seat].strategy = entry.Strategy
			c.say(handoverNews(n.Name(entry.Seat), entry.Strategy))
			return nil
		case entry.Fault != "":
			reason := strings.Split(entry.Fault, text.Safe("\n"))
			if !r.Finished() {
				reason = reason[:1] // the evidence may quote what the seat was sent
			}
			c.sayAll(faultNews(n.Name(entry.Seat), reason))
			return nil
		case entry.Line == 0:
			n = c.narrator(v, names)
			c.say(title(c.style, v))
			c.print("Commitment: "+r.Commitment, "")
			c.print(p.board(v)...)
		}
		for _, e := range g.Events() {
			if (e.Kind == game.EventTurn || e.Kind == game.EventRound) && round != v.Round() {
				round = v.Round()
				if entry.Line != 0 {
					c.print("")
				}
				c.print(heading(c.style, round))
			}
			if e.Kind != game.EventRound && e.Kind != game.EventOver && (r.Finished() || e.VisibleTo(game.Nobody)) {
				c.sayAll(retell(c.style, n, e, math.MaxInt))
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	v := g.Referee()
	c.print("")
	c.print(p.board(v)...)
	if r.Finished() {
		c.print(outcome(n, v, r.Seed)...)
	}
	return g, nil
}

func title(st style, v *game.View) string {
	return fmt.Sprintf("%s on %s. %s", st.bold("Sortie"), text.Safe(v.Map().Name()), describeRules(v.Rules()))
}

func heading(st style, round int) string {
	return st.bold(fmt.Sprintf("── Round %d ──", round))
}
