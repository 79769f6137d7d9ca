package postal

import (
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/narrate"
)

// Picture returns what a view shows of a position, in either mode.
func Picture(players []string, v *game.View) *draw.Position {
	heading := fmt.Sprintf("Round %d", v.Round())
	if v.Phase() == game.PhaseOver {
		heading += ", at the end"
	} else if v.Rules().Mode != game.Simultaneous {
		heading += fmt.Sprintf(", %s to play", players[v.Turn()])
	}
	return picture(heading, players, v)
}

func picture(heading string, players []string, v *game.View) *draw.Position {
	shown := draw.PositionOf(v, heading, players)
	if v.Rules().Fog && v.Seat() != game.Nobody {
		shown.Heading += ", as seen by " + narrate.Narrator{Rules: v.Rules(), Names: players}.Team(v.Seat())
	}
	return shown
}

// Picture returns the board after the round with its moves, battles and the
// incomes to come, made only from what a seat is told or, for Nobody, from all.
func (r *Round) Picture(viewer game.Seat) *draw.Position {
	v := r.Game.Referee()
	if viewer != game.Nobody {
		v = r.Game.View(viewer)
	}
	shown := picture(fmt.Sprintf("After round %d", r.Number), r.Players, v)
	shown.Round = &draw.Round{Events: r.Events(viewer), Incomes: map[game.Seat]int{}}
	builds := (v.Round()-1)%v.Rules().BuildEvery == 0
	for s := range game.Seat(len(r.Players)) {
		switch {
		case !v.MustAct(s) || shown.Hidden[s]:
		case builds:
			shown.Round.Incomes[s] = v.Income(s)
		default:
			shown.Round.Incomes[s] = 0
		}
	}
	return shown
}
