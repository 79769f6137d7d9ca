package hosted

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// ColourNames are the palette's colours, by which bots are called.
var ColourNames = [game.MaxPlayers]string{"Orange", "Blue", "Yellow", "Green", "Pink", "Sky", "Amber", "Indigo"}

// colour returns a seat's place in the palette.
func (g *Game) colour(s game.Seat) int {
	if chosen := g.seats[s].Colour; chosen != nil {
		return *chosen
	}
	return int(s)
}

func (g *Game) colours() []int {
	colours := make([]int, len(g.seats))
	for s := range colours {
		colours[s] = g.colour(game.Seat(s))
	}
	return colours
}

// Colours returns each seat's place in the palette, or nil if none was chosen.
func (g *Game) Colours() []int {
	if !slices.ContainsFunc(g.seats, func(s seat) bool { return s.Colour != nil }) {
		return nil
	}
	return g.colours()
}

func (g *Game) namesBut(s game.Seat) []string { return slices.Delete(g.Names(), int(s), int(s)+1) }

func among(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return text.Fold(other) == text.Fold(name) })
}

// unlike numbers a name if it is taken, or is the neutral side's.
func unlike(name string, taken []string) string {
	candidate := name
	for n := 2; among(candidate, taken...) || among(candidate, "Neutral"); n++ {
		candidate = fmt.Sprintf("%s %d", name, n)
	}
	return candidate
}

// botName calls a bot by its colour, as far as that name is not taken.
func botName(colour int, taken []string) string {
	if name := ColourNames[colour]; !among(name, taken...) {
		return name
	}
	return unlike(ColourNames[colour]+" bot", taken)
}

// numberedName is for a person who has given no name.
func numberedName(s game.Seat) string { return fmt.Sprintf("Player %d", s+1) }
