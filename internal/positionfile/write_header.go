package positionfile

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// line writes a header line, unless its value is empty.
func (w *writer) line(key, value string) {
	if value == "" {
		return
	}
	w.printf("%s: %s\n", key, value)
	if slices.Contains(ownKeys, key) && !slices.Contains(firstKeys, key) {
		w.version = max(w.version, 2)
	}
}

// number and answer write a value, or nothing for the one that goes without saying.
func number(n int) string { return when(n != 0, strconv.Itoa(n)) }

func answer(yes bool) string { return when(yes, "yes") }

func when(condition bool, value string) string {
	if condition {
		return value
	}
	return ""
}

func (w *writer) names(picks func(game.Seat, game.SeatPosition) bool) (names []string) {
	for s, seat := range w.pos.Seats {
		if picks(game.Seat(s), seat) {
			names = append(names, w.Players[s])
		}
	}
	return names
}

func (w *writer) list(key string, picks func(game.Seat, game.SeatPosition) bool) {
	w.line(key, strings.Join(w.names(picks), ", "))
}

func (w *writer) writeHeader() {
	w.line("map", w.MapName)
	w.writeRules()
	w.line("players", strings.Join(w.Players, ", "))
	if w.partial {
		viewers := w.names(func(s game.Seat, _ game.SeatPosition) bool { return w.v.Allied(w.v.Seat(), s) })
		if _, err := w.Seat(spectator); viewers == nil && err == nil {
			viewers = []string{"# a spectator"} // a player has the word for one as a name
		}
		w.line("seen-by", cmp.Or(strings.Join(viewers, ", "), spectator))
	}
	w.line("round", number(w.pos.Round))
	w.line("last-round", number(w.pos.LastRound))
	w.writeTurn()
	w.line("sets", number(w.pos.SetsTraded))
	w.line("discards", w.cards(w.pos.Discards))
	w.line("out", w.orderOfGoingOut())
	w.list("resigned", func(_ game.Seat, seat game.SeatPosition) bool { return seat.Resigned })
	w.list("sealed", func(_ game.Seat, seat game.SeatPosition) bool { return seat.Sealed })
	w.list("defends-most", func(_ game.Seat, seat game.SeatPosition) bool { return seat.DefendsMost && hasDice(w.rules) })
}

// writeRules writes the options that are not at their defaults. A simultaneous
// game always says how its battles are settled.
func (w *writer) writeRules() {
	var written game.Rules
	simultaneous := w.rules.Mode == game.Simultaneous
	if !w.v.NamingCapitals() {
		written.Mode = w.rules.Mode // it is told by the turn line, or the lack of one
	}
	for _, o := range game.Options() {
		usual, _ := written.Complete(len(w.Players))
		value, stated := w.rules.Get(o.Name), simultaneous && (o.Name == "combat" || o.Name == "losses")
		if value != "" && written.Applies(o.Name, len(w.Players)) && (stated || value != usual.Get(o.Name)) {
			w.line(o.Name, value)
			_ = written.Set(o.Name, value) // it came from Get
		}
	}
}

func (w *writer) writeTurn() {
	pos, v := w.pos, w.v
	player := w.Players[max(pos.Turn, 0)]
	switch {
	case pos.Phase == game.PhaseOver:
		w.line("turn", when(w.rules.Mode == game.Turns, player))
		result := v.Result()
		if result.Ending == game.Won {
			w.line("result", "won by "+w.Players[result.Winner])
		} else {
			w.line("result", result.Ending.String())
		}
		return
	case pos.Phase == game.PhaseOrders:
		return
	case v.NamingCapitals():
		w.line("turn", player+" "+namingCapital)
		return
	case pos.MayTrade && !pos.BonusTaken && !pos.Conquered && pos.ToPlace == v.Income(pos.Turn):
		w.line("turn", player+" start")
		return
	}
	w.line("turn", player+" "+pos.Phase.String())
	switch b := pos.Battle; pos.Phase {
	case game.PhaseClaim, game.PhaseSetup:
		w.version = max(w.version, 2)
	case game.PhaseTrade, game.PhasePlace:
		w.line("to-place", strconv.Itoa(pos.ToPlace))
		w.line("may-trade", answer(pos.MayTrade))
	case game.PhaseDefend, game.PhaseOccupy:
		w.line("battle", fmt.Sprintf("%s -> %s with %s", w.Map.Label(b.From), w.Map.Label(b.To), text.Count(b.Dice, "die", "dice")))
	}
	w.line("bonus-taken", answer(pos.BonusTaken))
	w.line("conquered", answer(pos.Conquered))
	var taken []string
	for _, t := range pos.Taken {
		taken = append(taken, w.listable(t))
	}
	w.line("taken", strings.Join(taken, ", "))
	w.line("fortified", number(pos.Fortified))
}

func (w *writer) orderOfGoingOut() string {
	var groups []string
	for earlier := range len(w.Players) {
		together := w.names(func(_ game.Seat, seat game.SeatPosition) bool { return seat.Out && seat.Outlasted == earlier })
		if len(together) > 1 {
			together = []string{"[" + strings.Join(together, ", ") + "]"}
		}
		groups = append(groups, together...)
	}
	return strings.Join(groups, ", ")
}
