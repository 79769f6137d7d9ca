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
