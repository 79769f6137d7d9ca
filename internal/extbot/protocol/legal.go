package protocol

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// Choice is a family of legal actions. It has the fields of an action, but with
// a list for To and a range for the amount: any one of each makes a legal action.
type Choice struct {
	Type   string            `json:"type"`
	From   *board.Territory  `json:"from,omitempty"`
	To     []board.Territory `json:"to,omitempty"`
	Armies Range             `json:"armies,omitzero"`
	Dice   Range             `json:"dice,omitzero"`
	AllIn  bool              `json:"all_in,omitempty"`
	StopAt *Range            `json:"stop_at,omitempty"` // 0 to 0 is a range too
	For    *game.Seat        `json:"for,omitempty"`
	Cards  []board.Card      `json:"cards,omitempty"`
	Pays   int               `json:"pays,omitempty"`
}

// Range is the whole numbers from Min to Max, both included.
type Range struct {
	Min int `json:"min"`
	Max int `json:"max"`
}

// Legal is [game.View.Choices], with those that differ only in their target put together.
func Legal(v *game.View) (choices []Choice) {
	var last game.Choice
	for c := range v.Choices() {
		targeted := c.Kind() != game.KindTrade && c.To() != board.None
		if !targeted || c.Kind() != last.Kind() || c.From() != last.From() || c.Ally() != last.Ally() {
			choices = append(choices, newChoice(v, c))
		}
		if targeted {
			family := &choices[len(choices)-1]
			family.To = append(family.To, c.To())
		}
		last = c
	}
	return choices
}

// newChoice returns a choice's JSON form, without its target.
func newChoice(v *game.View, c game.Choice) Choice {
	w, amounts := wire.FromAction(c.Action), Range{c.Amount(), c.Most}
	choice := Choice{Type: w.Type, From: w.From, AllIn: w.AllIn, For: w.For, Cards: w.Cards}
	switch {
	case w.Armies != nil:
		choice.Armies = amounts
	case w.Dice != nil:
		choice.Dice = amounts
	case w.StopAt != nil:
		choice.StopAt = &amounts
	case w.Cards != nil:
		for set, pays := range v.Sets() {
			if set == c.Cards() {
				choice.Pays = pays
			}
		}
	}
	return choice
}
