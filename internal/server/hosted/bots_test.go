package hosted

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/table/seating"
	"github.com/sortie/sortie/internal/wire"
)

func begun(t testing.TB, seed string, rules wire.Rules, players ...string) *Change {
	setup, err := CreateRequest{Players: players, Rules: rules}.Setup("secret", Time{})
	must(t, err)
	setup.Key = game.KeyOf(seed)
	g, err := New(setup, board.Classic())
	must(t, err)
	c := g.Begin(Time{})
	must(t, c.Open("Ann", "secret"))
	return c
}

// playSlices plays the bots in slices of so many actions. With keep they go on from one to the next.
func playSlices(t testing.TB, c *Change, actions int, keep bool) {
	var moves *BotMoves
	for c.NextBot() != game.Nobody {
		if !keep {
			moves = nil
		}
		taken := 0
		var err error
		moves, err = c.Clone().Think(c.Entries, moves, func(bool) bool { taken++; return taken >= actions })
		must(t, errors.Join(append(moves.Faults, err)...))
		must(t, c.AddBotMoves(moves))
	}
}

// withStrategies has wrap stand between the server and each strategy that it makes.
func withStrategies(t *testing.T, wrap func(bot.Strategy) bot.Strategy) {
	usual := newStrategy
	t.Cleanup(func() { newStrategy = usual })
	newStrategy = func(player string) (bot.Strategy, error) {
		strategy, err := usual(player)
		return wrap(strategy), err
	}
}

func TestBotsPlayTheSameWhereverTheyAreStoppedAndSeatedAgain(t *testing.T) {
	for _, rules := range []wire.Rules{{"setup": "claim", "max-rounds": "5"}, {"mode": "simultaneous", "max-rounds": "5"}} {
		play := func(actions int, keep bool) []seating.Move {
			c := begun(t, "slices", rules, "random", "easy", "aggressive", "medium")
			playSlices(t, c, actions, keep)
			return c.history(c.Entries).Moves
		}
		whole := play(1_000_000, true)
		if !slices.Equal(play(1, true), whole) {
			t.Errorf("%v: bots that were stopped after every action played otherwise", rules)
		}
		if !slices.Equal(play(1, false), whole) {
			t.Errorf("%v: bots that were seated again after every action played otherwise", rules)
		}
	}
}

func TestBotsAreKeptOnlyWhileTheyGoStraightOn(t *testing.T) {
	made := 0
	withStrategies(t, func(s bot.Strategy) bot.Strategy { made++; return s })
	playSlices(t, begun(t, "kept", wire.Rules{"max-rounds": "3"}, "random", "random"), 1, true)
	if made != 2 {
		t.Errorf("%d strategies were made for two seats", made)
	}

	c := begun(t, "kept", wire.Rules{"mode": "simultaneous"}, "human", "random")
	first, err := c.Clone().Think(c.Entries, nil, func(bool) bool { return true })
	must(t, errors.Join(err, c.AddBotMoves(first)))
	if !first.Continues(c.Game) {
		t.Error("a bot in mid-draft is not kept")
	}
	must(t, c.Play(0, "draft", c.Version, wire.Actions{game.ClearOrders()}))
	if first.Continues(c.Game) {
		t.Error("a bot is kept though it has missed a move")
	}
	rest := think(t, c)
	must(t, c.AddBotMoves(rest))
	if rest.Continues(c.Game) {
		t.Error("a bot is kept while the game waits for a person")
	}
}

func TestABotThatPanicsLosesOneTurnToTheStandIn(t *testing.T) {
	decidedIn := map[int]bool{}
	withStrategies(t, func(s bot.Strategy) bot.Strategy {
		return bot.Func(func(v *game.View) (game.Action, error) {
			if v.Round() == 1 && v.Seat() == 0 {
				panic("out of ideas")
			}
			decidedIn[v.Round()] = decidedIn[v.Round()] || v.Seat() == 0
			return s.Decide(v)
		})
	})
	c := begun(t, "panic", wire.Rules{"max-rounds": "2"}, "defensive", "defensive")
	moves := think(t, c)
	must(t, c.AddBotMoves(moves))
	wantRefusal(t, errors.Join(moves.Faults...), "defensive in seat 0: panic: out of ideas")
	if !c.Over() || !decidedIn[2] {
		t.Errorf("over: %v; the bot decided in %v", c.Over(), decidedIn)
	}
}

// listener plays as its strategy does, and counts the turns that it hears of.
type listener struct {
	bot.Strategy
	t     *testing.T
	turns int
}

func (l *listener) Observe(_ *game.View, e game.Event) {
	if e.Kind == game.EventTurn {
		l.turns++
	}
}

func (l *listener) Decide(v *game.View) (game.Action, error) {
	if want := (v.Round()-1)*v.Players() + int(v.Turn()) + 1; l.turns != want {
		l.t.Fatalf("seat %d has heard of %d turns of %d", v.Seat(), l.turns, want)
	}
	return l.Strategy.Decide(v)
}

func TestABotThatObservesHearsOfEachEventOnce(t *testing.T) {
	withStrategies(t, func(s bot.Strategy) bot.Strategy { return &listener{Strategy: s, t: t} })
	for _, keep := range []bool{true, false} {
		playSlices(t, begun(t, "events", wire.Rules{"max-rounds": "3"}, "defensive", "defensive", "defensive"), 4, keep)
	}
}

func TestAHintKnowsTheHistory(t *testing.T) {
	c, informed := begun(t, "hint", wire.Rules{"mode": "simultaneous"}, "human", "defensive", "defensive"), false
	for !informed && !c.Over() && c.referee().Round() < 30 {
		ask, err := c.AskHint(0, c.Entries)
		must(t, err)
		hint, err := ask()
		must(t, err)
		bare, _ := search.Hint(c.engine.View(0), c.Names(), seating.History{})
		informed = !slices.Equal(hint.Actions, bare)
		a, err := fallbackMove(c.engine.View(0))
		must(t, errors.Join(err, c.Play(0, "wait", c.Version, wire.Actions{a})))
		playSlices(t, c, 1000, true)
	}
	if !informed {
		t.Error("though the rivals kept to their habits, every hint was that of the bare position")
	}
}

// BenchmarkSeatingAgain is what a server spends on one bot each time that a person has moved.
func BenchmarkSeatingAgain(b *testing.B) {
	const idle = "defensive:ratio=1000,margin=1000000"
	for _, rounds := range []int{20, 400} {
		c := begun(b, "seating", wire.Rules{"max-rounds": fmt.Sprint(rounds)}, idle, idle, idle, idle)
		playSlices(b, c, 1000, true)
		for _, player := range []string{"random", "expert"} {
			b.Run(fmt.Sprintf("%s/%d-rounds", player, rounds), func(b *testing.B) {
				for b.Loop() {
					_, err := seatBot(seat{Occupant: Occupant{Player: player}}, c.engine.View(0), c.history(c.Entries))
					must(b, err)
				}
			})
		}
	}
}
