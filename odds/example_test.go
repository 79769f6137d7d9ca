package odds_test

import (
	"fmt"
	"log"

	"github.com/sortie/sortie/odds"
)

func ExampleBattle() {
	result, err := odds.Battle(3, 2, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("win %.3f\n", result.Win)
	for _, o := range result.Outcomes {
		fmt.Printf("%d to %d: %.3f\n", o.Attackers, o.Defenders, o.P)
	}
	// Output:
	// win 0.656
	// 3 to 0: 0.372
	// 2 to 0: 0.194
	// 1 to 0: 0.090
	// 0 to 1: 0.126
	// 0 to 2: 0.218
}

func ExampleLookup() {
	s := odds.Lookup(10, 10)
	fmt.Printf("win %.3f, with %.1f armies left\n", s.Win, s.Attackers/s.Win)
	// Output: win 0.568, with 4.7 armies left
}

func ExampleNeed() {
	attackers, win, err := odds.Need(0.95, []int{3, 5, 2}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d attackers: %.3f\n", attackers, win)
	// Output: 20 attackers: 0.964
}
