package learn

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/learn/episode"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/text"
)

// picture draws what the mover sees of a game.
func (b *batch) picture(i int, format string) (r reply, err error) {
	if b.geometry == nil {
		if b.geometry, err = draw.ShapesOf(b.source); err != nil {
			r.Warnings = []string{fmt.Sprintf("%v; the shapes are grown from coordinates instead", err)}
		}
	}
	if format != "svg" {
		return r, text.Unknown("format", format, []string{"svg"})
	}
	r.Data = draw.SVG(b.source.Map, b.geometry, shown(b.episodes[i]))
	return r, nil
}

func shown(e *episode.Episode) *draw.Position {
	v := e.View()
	pos := v.Position()
	p := &draw.Position{Heading: fmt.Sprintf("Round %d, %s", v.Round(), v.Phase()), Teams: v.Rules().Teams}
	for s, seat := range e.Seats() {
		if seat.Strategy != episode.Learner {
			seat.Name = text.Shorten(seat.Strategy, 24)
		}
		p.Players, p.Hidden = append(p.Players, seat.Name), append(p.Hidden, pos.Seats[s].Hidden && v.Alive(game.Seat(s)))
	}
	for t := range board.Territory(v.Map().Size()) {
		p.Holdings = append(p.Holdings, draw.Holding{
			Owner: v.Owner(t), Armies: v.Armies(t), Unseen: !v.Sees(t), Capital: slices.Contains(pos.Capitals, t),
		})
	}
	return p
}
