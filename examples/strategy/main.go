// Command strategy shows a custom strategy: it attacks only when the exact odds
// are good, leaves every other decision to a built-in one, and is then measured.
//
//	go run ./examples/strategy
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/odds"
)

// prudent makes the likeliest attack, as long as it is likely enough.
type prudent struct {
	bot.Strategy         // decides all but attacks with dice
	least        float64 // the chance that it demands
}

func (p prudent) Decide(v *game.View) (game.Action, error) {
	if v.Phase() != game.PhaseAttack || v.Rules().Combat != combat.Rolled {
		return p.Strategy.Decide(v)
	}
	action, best := game.EndAttack(), p.least
	for from := range v.Sources() {
		for to := range v.Targets(from) {
			if win := odds.LookupAgainst(v.Spare(from), v.Armies(to), v.DefenceDice(to)).Win; win > best {
				action, best = game.AllIn(from, to), win
			}
		}
	}
	return action, nil
}

func main() {
	aggressive := arena.Entrant{Name: "aggressive", New: func() (bot.Strategy, error) { return bot.Aggressive(), nil }}
	mine := arena.Entrant{Name: "prudent", New: func() (bot.Strategy, error) { return prudent{bot.Aggressive(), 0.6}, nil }}
	match := arena.Match{
		Schedule: arena.Schedule{Seed: game.KeyOf("example")},
		Entrants: []arena.Entrant{mine, aggressive, aggressive, aggressive},
		Games:    2000,
	}
	report, err := match.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	for _, e := range report.Entrants {
		fmt.Printf("%-10s wins %.1f%% (%.1f%% to %.1f%%), %d faults\n", e.Name, 100*e.Share, 100*e.Low, 100*e.High, e.Faults)
	}
}
