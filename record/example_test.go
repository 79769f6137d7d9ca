package record_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

// A game is recorded, read back and verified.
func Example() {
	g, err := game.New(game.Config{Players: 2, Key: game.NewKey()})
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	writer, err := record.NewWriter(&file, g, []record.Seat{{Name: "Ann", Strategy: "aggressive"}, {Name: "Bob", Strategy: "random"}})
	if err != nil {
		log.Fatal(err)
	}
	table := bot.Table{Players: []*bot.Player{bot.NewPlayer(bot.Aggressive()), bot.NewPlayer(bot.Random())}, Watcher: writer}
	if _, err := table.Play(context.Background(), g); err != nil {
		log.Fatal(err)
	}

	read, err := record.Read(&file)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(read.Seats[0].Name, read.Finished(), read.Verify())
	// Output: Ann true <nil>
}
