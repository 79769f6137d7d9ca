package positionfile

import (
	"fmt"
	"io"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// WriteRound writes the file for the simultaneous round that v stands before:
// f's map, rules and players, how each player stands, and the board.
func (f *File) WriteRound(w io.Writer, v *game.View) {
	rules, round := v.Rules(), v.Round()
	if v.Phase() == game.PhaseOver {
		round++
	}
	fmt.Fprintf(w, "version: %d\nmap: %s\ncombat: %s\n", 1, f.MapName, rules.Combat)
	if rules.Combat == combat.Schmittberger {
		fmt.Fprintf(w, "losses: %s\n", rules.Losses)
	}
	if rules.BuildEvery > 1 {
		fmt.Fprintf(w, "build-every: %d\n", rules.BuildEvery)
	}
	if rules.MaxRounds > 0 {
		fmt.Fprintf(w, "max-rounds: %d\n", rules.MaxRounds)
	}
	fmt.Fprintf(w, "players: %s\nround: %d\n\n", strings.Join(f.Players, ", "), round)
	for s := range game.Seat(v.Players()) {
		fmt.Fprintf(w, "# %s: %s\n", f.Players[s], standing(v, s))
	}
	fmt.Fprintln(w, "\n[position]")
	for c := range board.Continent(f.Map.Continents()) {
		heading := fmt.Sprintf("# %s (%+d)\n", f.Map.ContinentName(c), f.Map.Bonus(c))
		for _, t := range f.Map.Members(c) {
			if owner := v.Owner(t); owner != game.Nobody {
				fmt.Fprintf(w, "%s%s: %s %d\n", heading, f.Map.Label(t), f.Owner(owner), v.Armies(t))
				heading = ""
			}
		}
	}
}

func standing(v *game.View, s game.Seat) string {
	if !v.Alive(s) {
		return "out"
	}
	holds := text.Count(v.Territories(s), "territory", "territories") + ", " + text.Armies(v.TotalArmies(s))
	every := v.Rules().BuildEvery
	switch wait := (every - (v.Round()-1)%every) % every; {
	case v.Phase() == game.PhaseOver:
		return fmt.Sprintf("%s, place %d", holds, v.Result().Places[s])
	case wait > 0:
		return fmt.Sprintf("%s, income 0 this round (%d in round %d, as things stand)", holds, v.Income(s), v.Round()+wait)
	}
	return fmt.Sprintf("%s, income %d", holds, v.Income(s))
}

// WriteOrders writes a seat's orders as a section of the file.
func (f *File) WriteOrders(w io.Writer, s game.Seat, orders []game.Action) {
	fmt.Fprintf(w, "[orders %s]\n", f.Players[s])
	for _, a := range orders {
		fmt.Fprint(w, a.Amount())
		if a.Kind() != game.KindPlace {
			fmt.Fprint(w, " ", f.Map.Label(a.From()))
		}
		fmt.Fprint(w, " -> ", f.Map.Label(a.To()))
		if a.Kind() == game.KindSupport {
			fmt.Fprint(w, " for ", f.Players[a.Ally()])
		}
		fmt.Fprintln(w)
	}
}
