package cmdline

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/wire"
)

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
