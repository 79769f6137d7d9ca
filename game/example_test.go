package game_test

import (
	"fmt"
	"log"

	"github.com/sortie/sortie/game"
)

// The first player puts its income on one territory, and attacks from there.
func Example() {
	g, err := game.New(game.Config{Players: 3, Key: game.KeyOf("example")})
	if err != nil {
		log.Fatal(err)
	}
	seat := g.Next()
	v := g.View(seat)
	for from := range v.Sources() {
		for to := range v.Targets(from) {
			fmt.Println(g.Apply(seat, game.AllIn(from, to)))
			fmt.Println(g.Apply(seat, game.Place(from, v.ToPlace())))
			fmt.Println(g.Apply(seat, game.AllIn(from, to)))
			fmt.Println(v.Map().Label(to), "taken:", v.Owner(to) == seat)
			return
		}
	}
	// Output:
	// not now: place your new armies first
	// <nil>
	// <nil>
	// Northwest Territory taken: true
}
