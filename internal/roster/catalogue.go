package roster

import "github.com/sortie/sortie/bot"

// Catalogue lists the built-in strategies.
func Catalogue() []Entry {
	return []Entry{
		{
			Name: "aggressive", Help: "attacks, all-in, while any neighbour is weaker",
			make: func([]float64) bot.Strategy { return bot.Aggressive() },
		},
		{
			Name: "defensive", Help: "attacks only where every neighbour is much weaker",
			Parameters: []Parameter{
				{Name: "ratio", Help: "own armies per enemy army", Default: bot.DefaultRatio, Least: 1, Most: 1000},
				{Name: "margin", Help: "armies more than each enemy", Default: bot.DefaultMargin, Most: 1_000_000, Whole: true},
			},
			make: func(values []float64) bot.Strategy { return bot.Defensive(values[0], int(values[1])) },
		},
		{
			Name: "random", Help: "tosses a coin to attack or stop; every choice is random and legal",
			make: func([]float64) bot.Strategy { return bot.Random() },
		},
	}
}
