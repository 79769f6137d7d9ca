package positionfile

import (
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// writeStandings tells in comments how each player and team stands.
func (w *writer) writeStandings() {
	switch v := w.v; {
	case v.Result().Ending == game.Capped:
		w.printf("# Round %d was the last. The ranks go by territories, then armies.\n", v.Round())
	case v.Phase() != game.PhaseOver && v.Round() == v.LastRound():
		w.printf("# This is the last round.\n")
	}
	for s := range game.Seat(len(w.Players)) {
		w.printf("# %s: %s%s\n", w.Players[s], w.standing(s), when(w.rules.Teams == 0, w.progress(s)))
	}
	for s := range game.Seat(w.rules.Teams) {
		w.printf("# Team %d is %s%s\n", s+1, w.narrator.Team(s), w.progress(s))
	}
}

func (w *writer) standing(s game.Seat) string {
	v := w.v
	switch {
	case !v.Alive(s):
		return "out"
	case w.pos.Seats[s].Hidden:
		return "in the game; fog hides the totals"
	}
	holds := text.Count(v.Territories(s), "territory", "territories") + ", " + text.Armies(v.TotalArmies(s))
	every := v.Rules().BuildEvery
	switch wait := (every - (v.Round()-1)%every) % every; {
	case v.Phase() == game.PhaseOver:
		return fmt.Sprintf("%s, rank %d", holds, v.Result().Places[s])
	case wait > 0:
		return fmt.Sprintf("%s, income 0 this round (%d in round %d, as things stand)", holds, v.Income(s), v.Round()+wait)
	}
	return fmt.Sprintf("%s, income %d", holds, v.Income(s))
}

// progress is the end of a line that says how near a seat's side is to the goal, if that is known.
func (w *writer) progress(s game.Seat) string {
	have, need := w.v.Progress(s)
	switch {
	case w.pos.Seats[s].Hidden || w.v.SettingUp() || w.rules.Teams == 0 && !w.v.Alive(s):
		return ""
	case w.rules.Goal == game.GoalCapitals:
		return fmt.Sprintf("; holds %d of the %d capitals", have, need)
	case w.rules.Goal == game.GoalShare && w.rules.Teams == 0:
		return fmt.Sprintf("; %d territories win", need)
	case w.rules.Goal == game.GoalShare:
		return fmt.Sprintf("; holds %s, and %d win", text.Count(have, "territory", "territories"), need)
	}
	return ""
}
