package timeline

import (
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

// Note is what a bot printed for an action, or the fault for which it resigned with any last prints.
type Note struct {
	// Step counts from 1. It is the action's own or, for one without events, the next.
	Step    int          `json:"step"`
	Round   int          `json:"round"`
	Seat    game.Seat    `json:"seat"`
	Action  *wire.Action `json:"action,omitempty"`
	Printed string       `json:"printed,omitempty"`
	Fault   string       `json:"fault,omitempty"`
}

// note must come before the entry's step is added.
func (r *Replay) note(e record.Entry, round int) {
	n := Note{Step: len(r.Steps) + 1, Round: round, Seat: e.Seat, Printed: e.Printed, Fault: strings.ReplaceAll(e.Fault, text.Safe("\n"), "\n")}
	if e.Fault == "" {
		n.Action = new(wire.FromAction(e.Action))
	}
	r.Notes = append(r.Notes, n)
}
