package roster

import (
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
)

// Effort names the parameter that sets how long a strategy searches.
const Effort = "effort"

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
		level(search.Easy, "a beginner: spreads its armies thin and attacks whatever it can"),
		level(search.Medium, "a casual player: plans its turns by rules of thumb, with lapses"),
		level(search.Hard, "a strong player: judges as the expert does, but in a hurry"),
		{
			Name: "expert", Help: "the strongest: searches whole turns with exact odds", Version: search.Version,
			Parameters: []Parameter{
				{Name: Effort, Help: "positions examined in a turn", Default: expert.DefaultEffort, Least: 1, Most: search.MostEffort, Whole: true},
			},
			make: func(values []float64) bot.Strategy { return expert.New(int(values[0])) },
		},
	}
}

func level(style search.Style, help string) Entry {
	return Entry{Name: style.Name, Help: help, Version: search.Version, make: func([]float64) bot.Strategy { return search.New(style, eval.Tuned()) }}
}
