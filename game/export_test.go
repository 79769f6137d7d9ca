package game

import "github.com/sortie/sortie/board"

// Deck returns the cards yet to be drawn.
func (g *Game) Deck() []board.Card { return g.deck }
