package tournament

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/rating"
)

// Block is the results of one deal, played once for each rotation of the seats.
type Block struct {
	Number int    `json:"block"`
	Games  []Game `json:"games"`
	// Worker is who played it, if that was on another machine.
	Worker string `json:"worker,omitempty"`
}

// Game is the result of one game.
type Game struct {
	// Seats holds the entrant in each seat, and Places that seat's place, from 1.
	Seats  []int   `json:"seats"`
	Places []int   `json:"places"`
	Ending string  `json:"ending"`
	Turns  int     `json:"turns"`
	Digest string  `json:"digest"`
	Faults []Fault `json:"faults,omitempty"`
	// Record is the game's record, packed, on its way from a referee whose plan asks for it.
	Record []byte `json:"record,omitempty"`
}

// Fault is why an entrant forfeited a game.
type Fault struct {
	Player int    `json:"player"`
	Reason string `json:"reason"`
	Detail string `json:"detail"`
}

// Winner returns the entrant that won, or -1.
func (g Game) Winner() int {
	if g.Ending != game.Won.String() {
		return -1
	}
	return g.Seats[slices.Index(g.Places, 1)]
}

// WithoutRecords returns the block as it is stored.
func (b Block) WithoutRecords() Block {
	if slices.ContainsFunc(b.Games, func(g Game) bool { return g.Record != nil }) {
		b.Games = slices.Clone(b.Games)
		for i := range b.Games {
			b.Games[i].Record = nil
		}
	}
	return b
}

// Finishes has each entrant once in each game, however many seats it played.
func (b Block) Finishes() []rating.Game {
	games := make([]rating.Game, len(b.Games))
	for i, g := range b.Games {
		games[i] = make(rating.Game, 0, len(g.Seats))
		for seat, player := range g.Seats {
			if slices.Index(g.Seats, player) == seat {
				games[i] = append(games[i], rating.Finish{Player: player, Place: g.Places[seat]})
			}
		}
	}
	return games
}

// checkBlock refuses a block, from a file or a worker, that cannot be one of this schedule.
func (s *Schedule) checkBlock(b Block) error {
	if b.Number < 0 || !s.fixture(b.Number).fits(b.Games) {
		return fmt.Errorf("block %d does not belong to this tournament", b.Number)
	}
	return nil
}

func (table fixture) fits(games []Game) bool {
	lineup := table.lineup
	for _, g := range games {
		if len(g.Seats) != table.seats || len(g.Places) != table.seats || slices.Min(g.Places) != 1 || slices.Max(g.Places) > len(lineup) {
			return false
		}
		for seat := range g.Seats {
			first := seat % len(lineup) // of its team
			if !slices.Contains(g.Seats[:len(lineup)], lineup[first]) || g.Seats[seat] != g.Seats[first] || g.Places[seat] != g.Places[first] {
				return false
			}
		}
		for _, f := range g.Faults {
			if !slices.Contains(lineup, f.Player) {
				return false
			}
		}
	}
	return len(games) == table.seats
}
