package cmdline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Deciders names the players of a position who have something to decide, and whose view the file holds.
func Deciders(file *positionfile.File, g *game.Game) (names []string) {
	v := g.Referee()
	for s := range game.Seat(v.Players()) {
		if file.Shows(s) && (v.MustAct(s) || v.Phase() == game.PhaseOrders && v.Alive(s)) {
			names = append(names, file.Players[s])
		}
	}
	return names
}

// Reopen starts a game from its position again, with nothing sealed and no orders
// but those of a seat's teammates, with which the seat can then plan.
func Reopen(g *game.Game, seat game.Seat) error {
	config := g.Config()
	for s := range config.Start.Seats {
		other := &config.Start.Seats[s]
		if other.Sealed = false; game.Seat(s) == seat || !g.Referee().Allied(seat, game.Seat(s)) {
			other.Orders = nil
		}
	}
	return g.Reset(config)
}

// NamedAction is an action's JSON form with names in place of numbers.
type NamedAction struct {
	wire.Action
	From  string   `json:"from,omitempty"`
	To    string   `json:"to,omitempty"`
	For   string   `json:"for,omitempty"`
	Cards []string `json:"cards,omitempty"`
}

// NameAction returns an action with the names that a position file uses.
func NameAction(file *positionfile.File, a game.Action) NamedAction {
	named := NamedAction{Action: wire.FromAction(a)}
	if from := named.Action.From; from != nil {
		named.From = file.Map.Label(*from)
	}
	if to := named.Action.To; to != nil {
		named.To = file.Map.Label(*to)
	}
	if ally := named.Action.For; ally != nil {
		named.For = file.Players[*ally]
	}
	for _, card := range named.Action.Cards {
		if face := file.Map.Face(card); face.Territory == board.None || slices.Contains(file.BySymbol, card) {
			named.Cards = append(named.Cards, face.Symbol.String())
		} else {
			named.Cards = append(named.Cards, file.Map.Label(face.Territory))
		}
	}
	return named
}

// NameActions is [NameAction] for a list, which is never nil.
func NameActions(file *positionfile.File, actions []game.Action) []NamedAction {
	named := []NamedAction{}
	for _, a := range actions {
		named = append(named, NameAction(file, a))
	}
	return named
}

// PlanLines sets out a plan's reason and then its steps, indented.
func PlanLines(plan coach.Plan, indent string) string {
	var lines strings.Builder
	lines.WriteString(Paragraph(plan.Reason, indent))
	for _, step := range plan.Steps {
		fmt.Fprintf(&lines, "%s- %s\n", indent, text.Safe(step))
	}
	return lines.String()
}

// Paragraph breaks words into indented lines that fit a narrow terminal.
func Paragraph(words, indent string) string {
	const width = 79
	var lines []string
	for _, word := range strings.Fields(text.Safe(words)) {
		if last := len(lines) - 1; last >= 0 && len([]rune(lines[last]+word)) < width {
			lines[last] += " " + word
		} else {
			lines = append(lines, indent+word)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
