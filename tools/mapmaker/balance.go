package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// balance counts how games among medium bots went on one map.
type balance struct {
	m                       *board.Map
	games, finished, rounds int
	wins                    []int // by seat
	held, holderWon         []int // by continent: games in which it was held, and won by its first holder
	opened, openerWon       []int // the same, for games in which it was held before any other
}

// holders notes who first begins a turn with each continent.
type holders struct {
	turn   game.Seat
	first  []game.Seat
	opener board.Continent
}

func (h *holders) Replaced(game.Seat, string) error { return nil }
func (h *holders) Faulted(game.Seat, string) error  { return nil }

func (h *holders) Applied(g *game.Game, _ game.Seat, _ game.Action) error {
	v := g.Referee()
	if v.Turn() == h.turn || v.Phase() == game.PhaseOver {
		return nil
	}
	h.turn = v.Turn()
	for c := range board.Continent(len(h.first)) {
		lost := func(t board.Territory) bool { return v.Owner(t) != h.turn }
		if h.first[c] == game.Nobody && !slices.ContainsFunc(v.Map().Members(c), lost) {
			if h.first[c] = h.turn; h.opener < 0 {
				h.opener = c
			}
		}
	}
	return nil
}

func measure(m *board.Map, games, players int) (*balance, error) {
	medium, err := roster.Parse("medium")
	if err != nil {
		return nil, err
	}
	counts := func() []int { return make([]int, m.Continents()) }
	b := &balance{m: m, games: games, wins: make([]int, players), held: counts(), holderWon: counts(), opened: counts(), openerWon: counts()}
	watched := make([]*holders, games)
	match := arena.Match{Games: games, Workers: 1, Finished: func(o arena.Outcome) { b.add(o, watched[o.Number]) }}
	match.Schedule = arena.Schedule{Map: m, FixedSeats: true, Watch: func(number int, _ *game.Game, _ []int) (bot.Watcher, error) {
		watched[number] = &holders{game.Nobody, slices.Repeat([]game.Seat{game.Nobody}, m.Continents()), -1}
		return watched[number], nil
	}}
	for range players {
		match.Entrants = append(match.Entrants, arena.Entrant{Name: "medium", New: func() (bot.Strategy, error) { return medium.New(context.Background(), roster.Options{}) }})
	}
	_, err = match.Run(context.Background())
	return b, err
}

func (b *balance) add(o arena.Outcome, h *holders) {
	b.rounds += o.Rounds
	if o.Ending == game.Won {
		b.finished++
		b.wins[o.Winner]++
	}
	for c, holder := range h.first {
		if holder == game.Nobody {
			continue
		}
		won := 0
		if holder == o.Winner {
			won = 1
		}
		b.held[c], b.holderWon[c] = b.held[c]+1, b.holderWon[c]+won
		if board.Continent(c) == h.opener {
			b.opened[c], b.openerWon[c] = b.opened[c]+1, b.openerWon[c]+won
		}
	}
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

func (b *balance) String() string {
	var seats []string
	for _, wins := range b.wins {
		seats = append(seats, percent(wins, b.games))
	}
	rows := [][]string{{"Continent", "Size", "Gates", "Bonus", "Held", "Holder wins", "Held first", "And wins"}}
	for c := range board.Continent(b.m.Continents()) {
		gates := slices.DeleteFunc(slices.Clone(b.m.Members(c)), func(t board.Territory) bool {
			return !slices.ContainsFunc(b.m.Incoming(t), func(n board.Territory) bool { return b.m.ContinentOf(n) != c })
		})
		rows = append(rows, []string{
			b.m.ContinentName(c), text.Number(len(b.m.Members(c))), text.Number(len(gates)), text.Number(b.m.Bonus(c)),
			percent(b.held[c], b.games), percent(b.holderWon[c], b.held[c]), percent(b.opened[c], b.games), percent(b.openerWon[c], b.opened[c]),
		})
	}
	return fmt.Sprintf("%s: %d territories, %s finished, %.1f rounds, seats win %s\n%s\n", b.m.Name(), b.m.Size(), percent(b.finished, b.games),
		float64(b.rounds)/float64(b.games), strings.Join(seats, " "), strings.Join(text.Table(rows, 7), "\n"))
}

func printBalance(gamesArg, playersArg string, names []string) error {
	games, err := text.Whole("the number of games", gamesArg, 1, 1_000_000)
	if err != nil {
		return err
	}
	players, err := text.Whole("the number of players", playersArg, 2, game.MaxPlayers)
	if err != nil {
		return err
	}
	for _, name := range names {
		source, err := mapsource.Open(name, "", 0)
		if err != nil {
			return err
		}
		b, err := measure(source.Map, games, players)
		if err != nil {
			return err
		}
		fmt.Println(b)
	}
	return nil
}
