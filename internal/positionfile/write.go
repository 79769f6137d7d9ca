package positionfile

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/ordertext"
	"github.com/sortie/sortie/internal/text"
)

// The writers need of f only its Map, MapName and Players. What they write reads
// back as the same position, but that a hand's wilds come last.

// WriteGame writes a game as it stands, with every player's cards, orders and mission.
func (f *File) WriteGame(w io.Writer, g *game.Game) {
	f.newWriter(g.Referee(), g.Position()).writeTo(w)
}

// WriteKnown writes the position of a referee's view as far as it is known: pos may
// leave cards and missions hidden, and those of f.BySymbol are written without a territory.
func (f *File) WriteKnown(w io.Writer, v *game.View, pos *game.Position) {
	out := f.newWriter(v, pos)
	out.bySymbol = f.BySymbol
	out.writeTo(w)
}

// WriteView writes what a seat or a spectator may see of a game, and nothing more.
func (f *File) WriteView(w io.Writer, v *game.View) {
	out := f.newWriter(v, v.Position())
	out.partial = v.Seat() != game.Nobody || v.Rules().Fog
	out.writeTo(w)
}

// WriteRound writes the file for the simultaneous round that the referee's view stands before.
func (f *File) WriteRound(w io.Writer, v *game.View) {
	out := f.newWriter(v, v.Position())
	if out.rules.Version() == 1 && (f.Start == nil || !slices.ContainsFunc(f.Start.Seats, func(seat game.SeatPosition) bool { return seat.Out })) {
		// Such a game keeps to version 1, which tells who is out and whether all is over by the board and the round.
		out.pos.Seats, out.pos.Phase = make([]game.SeatPosition, v.Players()), game.PhaseOrders
		out.rules.Neutral = 0
		if v.Phase() == game.PhaseOver {
			out.pos.Round++
		}
	}
	out.writeTo(w)
}

// writer puts one position into words.
type writer struct {
	*File
	strings.Builder
	v        *game.View
	pos      *game.Position
	rules    game.Rules
	narrator narrate.Narrator
	partial  bool
	bySymbol []board.Card
	version  int // the earliest that reads what has been written
}

func (f *File) newWriter(v *game.View, pos *game.Position) *writer {
	rules := v.Rules()
	return &writer{
		File: f, v: v, pos: pos, rules: rules, version: min(rules.Version(), formatVersion),
		narrator: narrate.Narrator{Map: f.Map, Rules: rules, Names: f.Players},
	}
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *writer) writeTo(out io.Writer) {
	w.writeHeader()
	w.printf("\n")
	w.writeStandings()
	w.writeBoard()
	w.writeSeats()
	fmt.Fprintf(out, "version: %d\n%s", w.version, w.String())
}

func (w *writer) writeBoard() {
	w.printf("\n[position]\n")
	// Only with dice is an empty territory odd enough to need saying.
	sayEmpty := hasDice(w.rules)
	for c := range board.Continent(w.Map.Continents()) {
		heading := fmt.Sprintf("# %s (%+d)\n", w.Map.ContinentName(c), w.Map.Bonus(c))
		for _, t := range w.Map.Members(c) {
			holding := "empty"
			switch owner := w.pos.Owners[t]; {
			case !w.v.Sees(t):
				holding = "unseen"
			case owner != game.Nobody:
				holding = fmt.Sprintf("%s %d", w.Owner(owner), w.pos.Armies[t])
			case !sayEmpty:
				continue
			}
			w.printf("%s%s: %s\n", heading, w.Map.Label(t), holding)
			heading = ""
		}
	}
}

// writeSeats writes the sections that have a line for each player.
func (w *writer) writeSeats() {
	over := w.pos.Phase == game.PhaseOver
	w.section("capitals", 2, func(s game.Seat, _ game.SeatPosition) string {
		if t := w.v.Capital(s); t != board.None {
			return w.Map.Label(t)
		}
		return ""
	})
	w.section("missions", 2, func(s game.Seat, seat game.SeatPosition) string {
		switch {
		case seat.Mission != nil:
			return w.missionPhrase(*seat.Mission, seat.Destroyed)
		case w.rules.Goal == game.GoalMissions && !seat.Out && !over && !w.v.SettingUp():
			return unknownMission
		}
		return ""
	})
	w.section("reserves", 2, func(s game.Seat, seat game.SeatPosition) string {
		if over && slices.Contains(w.pos.Owners, s) { // without land, only its reserve shows that it was in the game
			return ""
		}
		return number(seat.Reserve)
	})
	w.section("hands", 1, func(s game.Seat, seat game.SeatPosition) string {
		both := len(seat.Cards) > 0 && seat.HiddenCards > 0
		return w.cards(seat.Cards) + when(both, "\n"+w.Players[s]+": ") + number(seat.HiddenCards)
	})
	for s, seat := range w.pos.Seats {
		if len(seat.Orders) > 0 && !over {
			w.printf("\n")
			w.WriteOrders(w, game.Seat(s), seat.Orders)
		}
	}
}

// section writes each player's value that is not empty, under a heading that came with a version.
func (w *writer) section(name string, since int, value func(game.Seat, game.SeatPosition) string) {
	heading := "\n[" + name + "]\n"
	for s, seat := range w.pos.Seats {
		if written := value(game.Seat(s), seat); written != "" {
			w.printf("%s%s: %s\n", heading, w.Players[s], written)
			heading, w.version = "", max(w.version, since)
		}
	}
}

func (w *writer) missionPhrase(m board.Mission, destroyed bool) string {
	phrase := w.narrator.Mission(m, game.Seat(m.Destroy-1))
	if read, _, err := w.mission(phrase); err != nil || !read.Equal(m) || comment.MatchString(phrase) {
		phrase = w.missionByNumbers(m)
	}
	if destroyed {
		return strings.Replace(phrase, "destroy", "destroyed", 1)
	}
	return phrase
}

// missionByNumbers serves a map whose continents' names do not tell them apart.
func (w *writer) missionByNumbers(m board.Mission) string {
	var parts []string
	if m.Territories > 0 {
		parts = append(parts, fmt.Sprintf("%d territories with %d armies", m.Territories, max(m.Armies, 1)))
	}
	for _, c := range m.Continents {
		parts = append(parts, fmt.Sprint("continent ", c+1))
	}
	hold := strings.Join(append(parts, slices.Repeat([]string{"any"}, m.OtherContinents)...), ", ")
	if m.Destroy > 0 {
		return fmt.Sprintf("destroy %s or %s", w.Players[m.Destroy-1], hold)
	}
	return hold
}

// cards writes a list of cards, with the symbol of any whose territory alone would mislead.
func (w *writer) cards(cards []board.Card) string {
	var names []string
	for _, card := range cards {
		face := w.Map.Face(card)
		if face.Territory == board.None || slices.Contains(w.bySymbol, card) {
			names = append(names, face.Symbol.String())
			continue
		}
		name := w.listable(face.Territory)
		if _, notNumber := text.Whole("", name, 0, w.Map.DeckSize()); notNumber == nil || isSymbol(name) || w.hasTwin(face) {
			name, w.version = fmt.Sprintf("%s (%s)", name, face.Symbol), max(w.version, 2)
		}
		names = append(names, name)
	}
	return strings.Join(names, ", ")
}

// hasTwin reports whether the deck shows a card's territory with another symbol too.
func (w *writer) hasTwin(face board.Face) bool {
	for card := range board.Card(w.Map.DeckSize()) {
		if other := w.Map.Face(card); other.Territory == face.Territory && other != face {
			return true
		}
	}
	return false
}

// listable returns a territory's name as it stands in a list: in quotes if it has a comma.
func (w *writer) listable(t board.Territory) string {
	label := w.Map.Label(t)
	if strings.ContainsAny(label, ",;") {
		w.version = max(w.version, 2)
		return `"` + label + `"`
	}
	return label
}

// WriteOrders writes a seat's orders as a section of the file.
func (f *File) WriteOrders(w io.Writer, s game.Seat, orders []game.Action) {
	fmt.Fprintf(w, "[orders %s]\n", f.Players[s])
	for _, a := range orders {
		fmt.Fprintln(w, f.Notation(a))
	}
}

// Notation writes one order as the file has it.
func (f *File) Notation(a game.Action) string {
	if a == game.Resign() {
		return "resign"
	}
	return ordertext.Notation(f.Map, f.Players, a)
}
