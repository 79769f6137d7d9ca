package board_test

import (
	"fmt"
	"log"

	"github.com/sortie/sortie/board"
)

func ExampleClassic() {
	m := board.Classic()
	for _, n := range m.Neighbours(0) {
		fmt.Println(m.Label(0), "borders", m.Label(n), "in", m.ContinentName(m.ContinentOf(n)))
	}
	// Output:
	// Alaska borders Northwest Territory in North America
	// Alaska borders Alberta in North America
	// Alaska borders Kamchatka in Asia
}

func ExampleLoad() {
	file, err := board.Load("testdata/vale.map")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Map.Name(), "has", file.Map.Size(), "territories and", len(file.Warnings), "warnings")
	// Output: The Vale has 4 territories and 0 warnings
}

func ExampleRandom() {
	m, err := board.Random(60, 7)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Name(), m.Size())
	// Output: random:60:7 60
}

func ExampleMap_Incoming() {
	m, err := board.New(board.Spec{
		Continents: []board.ContinentSpec{{Name: "Coast", Bonus: 1}},
		Territories: []board.TerritorySpec{
			{Name: "Cliff", Neighbours: []board.Territory{1}},
			{Name: "Beach", Neighbours: []board.Territory{2}},
			{Name: "Harbour", Neighbours: []board.Territory{0, 1}},
		},
	})
	if err != nil {
		panic(err)
	}
	const beach = 1
	fmt.Println("to", m.Neighbours(beach), "from", m.Incoming(beach))
	// Output: to [2] from [0 2]
}
