package layout

import (
	"bytes"
	"flag"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/ruleset"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/testing/twins"
	"github.com/sortie/sortie/internal/text"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.checks", strconv.Itoa(testenv.Cases(30, 100))); err != nil {
		panic(err)
	}
	m.Run()
}

type fataler interface {
	Helper()
	Fatal(...any)
}

func check(t fataler, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func layoutOf(t fataler, m *board.Map, rules game.Rules, players int) *Layout {
	l, err := New(Version, m, rules, players)
	check(t, err)
	return l
}

func maskOf(l *Layout, v *game.View) []byte {
	mask := bytes.Repeat([]byte{7}, l.Actions())
	l.Mask(v, mask)
	return mask
}

func allowed(mask []byte) (numbers []int64) {
	for number, legal := range mask {
		if legal == 1 {
			numbers = append(numbers, int64(number))
		}
	}
	return numbers
}

func anyRules(t *rapid.T, mode string) (game.Rules, int) {
	players := rapid.IntRange(2, game.MaxPlayers).Draw(t, "players")
	return ruleset.Draw(players, func(option string, values []string) string {
		if option == "mode" && mode != "" {
			return mode
		}
		return rapid.SampledFrom(values).Draw(t, option)
	}), players
}

// anyLayout draws rules, and a map that may have one-way borders.
func anyLayout(t *rapid.T) *Layout {
	m, err := board.Random(rapid.OneOf(rapid.IntRange(9, 20), rapid.IntRange(9, 20), rapid.IntRange(63, 70)).Draw(t, "size"), rapid.Uint64().Draw(t, "map"))
	check(t, err)
	spec := m.Spec()
	for i := range spec.Territories {
		if next := &spec.Territories[i].Neighbours; len(*next) > 2 && rapid.IntRange(0, 5).Draw(t, "cut") == 5 {
			*next = (*next)[1:]
		}
	}
	if cut, err := board.New(spec); err == nil {
		m = cut
	}
	rules, players := anyRules(t, "")
	return layoutOf(t, m, rules, players)
}

// playOut shows the decisions of a game in which masked actions, a built-in
// strategy's moves and a rare resignation follow each other at random.
func playOut(t fataler, l *Layout, seed uint64, decisions int, visit func(g *game.Game, v *game.View)) {
	g, err := game.New(game.Config{Map: l.Map, Rules: l.Rules, Players: l.Players, Key: game.KeyOf("").Derive("", int(seed>>33))})
	check(t, err)
	chance := rand.New(rand.NewPCG(seed, 0))
	for ; decisions > 0 && g.Next() != game.Nobody; decisions-- {
		v := g.View(g.Next())
		visit(g, v)
		action := l.Action(v, pick(chance, allowed(maskOf(l, v))))
		switch toss := chance.IntN(400); {
		case toss == 0:
			action = game.Resign()
		case toss < 200:
			action, _ = bot.Aggressive().Decide(v)
		}
		check(t, g.Apply(v.Seat(), action))
	}
}

func pick(chance *rand.Rand, numbers []int64) int64 { return numbers[chance.IntN(len(numbers))] }

func covers(c game.Choice, a game.Action) bool {
	return c.With(a.Amount()) == a && a.Amount() >= c.Amount() && a.Amount() <= c.Most
}

func TestTheMaskAllowsExactlyWhatTheEngineOffers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := anyLayout(t)
		playOut(t, l, rapid.Uint64().Draw(t, "seed"), 120, func(g *game.Game, v *game.View) {
			mask, choices := maskOf(l, v), slices.Collect(v.Choices())
			if legal := l.Legal(v, nil); len(legal) != len(allowed(mask)) {
				t.Fatalf("some of the legal actions are listed twice: %v", legal)
			}
			for _, number := range allowed(mask) {
				if a := l.Action(v, number); !slices.ContainsFunc(choices, func(c game.Choice) bool { return covers(c, a) }) {
					t.Fatalf("the mask allows %d, which is %v and no choice", number, a)
				}
			}
			for _, c := range choices {
				number := l.Nearest(v, c.Action)
				a := l.Action(v, int64(number))
				if mask[number] != 1 || c.Kind() != game.KindTrade && (a.From() != c.From() || a.To() != c.To() || a.Ally() != c.Ally()) {
					t.Fatalf("the nearest to the choice %v is %d: %v, with mask %d", c, number, a, mask[number])
				}
			}
			for s := range game.Seat(l.Players) {
				if !v.MustAct(s) && allowed(maskOf(l, g.View(s))) != nil {
					t.Fatalf("seat %d need not act, and is allowed to", s)
				}
			}
		})
	})
}

// The layout is here another game's, as for a bot that was trained on other options.
func TestTheEngineAcceptsAnActionExactlyWhereTheMaskAllowsIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		played := anyLayout(t)
		l := played
		if rapid.Bool().Draw(t, "trained on other rules") {
			rules, players := anyRules(t, played.Rules.Get("mode"))
			l = layoutOf(t, played.Map, rules, players)
		}
		playOut(t, played, rapid.Uint64().Draw(t, "seed"), 200, func(_ *game.Game, v *game.View) {
			mask := maskOf(l, v)
			if l.Misfit(v) != nil || allowed(mask) == nil || slices.ContainsFunc(l.Observe(v), outOfRange) {
				t.Fatalf("the layout does not serve in phase %v", v.Phase())
			}
			for number := -1; v.Fingerprint()%16 == 0 && number <= len(mask); number++ {
				legal := number >= 0 && number < len(mask) && mask[number] == 1
				if err := v.Check(l.Action(v, int64(number))); (err == nil) != legal {
					t.Fatalf("action %d in phase %v: the mask says %v, and the engine %v", number, v.Phase(), legal, err)
				}
			}
		})
	})
}

func outOfRange(x float32) bool { return !(x >= 0 && x <= 1) }

func TestAnObserverLeavesNothingOfEarlierViews(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := anyLayout(t)
		var observers []*Observer // one for each seat, and one for the mover
		for range l.Players + 1 {
			observers = append(observers, l.NewObserver(make([]float32, l.ObservationSize())))
		}
		var last *game.Game
		compare := func(g *game.Game, mover *game.View) {
			last = g
			for i, o := range observers {
				v := mover
				if i < l.Players {
					v = g.View(game.Seat(i))
				}
				if o.Observe(v); !slices.Equal(o.observation, l.Observe(v)) {
					t.Fatalf("observer %d in phase %v has\n%v, not\n%v", i, v.Phase(), o.observation, l.Observe(v))
				}
			}
		}
		for range 2 {
			playOut(t, l, rapid.Uint64().Draw(t, "seed"), 200, compare)
			_ = last.Apply(game.Nobody, game.Stop(game.Cancelled)) // unless it is over already
			compare(last, last.View(0))
		}
	})
}

func TestFollowingAnActionShowsWhatObservingDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l, chance := anyLayout(t), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		g, err := game.New(game.Config{Map: l.Map, Rules: l.Rules, Players: l.Players})
		check(t, err)
		watcher := game.Seat(chance.IntN(l.Players))
		o := l.NewObserver(make([]float32, l.ObservationSize()))
		o.Observe(g.View(watcher))
		for range 300 {
			mover := g.Next()
			if mover == game.Nobody {
				return
			}
			action, _ := bot.Aggressive().Decide(g.View(mover))
			if chance.IntN(2) == 0 {
				action = l.Action(g.View(mover), pick(chance, allowed(maskOf(l, g.View(mover)))))
			}
			check(t, g.Apply(mover, action))
			if o.Follow(g.View(watcher), action); !slices.Equal(o.observation, l.Observe(g.View(watcher))) {
				t.Fatalf("after %v of seat %d, seat %d is shown\n%v, not\n%v", action, mover, watcher, o.observation, l.Observe(g.View(watcher)))
			}
		}
	})
}

func TestABotSeesOverTheProtocolWhatALearnerSees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		l := anyLayout(t)
		var encoder protocol.Encoder
		var requests bytes.Buffer
		var observations [][]float32
		var masks [][]byte
		playOut(t, l, rapid.Uint64().Draw(t, "seed"), 200, func(_ *game.Game, v *game.View) {
			if v.Fingerprint()%4 == 0 {
				requests.Write(encoder.Encode(protocol.Request{Type: protocol.Decide}, v))
				observations, masks = append(observations, l.Observe(v)), append(masks, maskOf(l, v))
			}
		})
		asked := 0
		check(t, protocol.Serve(bot.Func(func(v *game.View) (game.Action, error) {
			if l.Misfit(v) != nil || !slices.Equal(l.Observe(v), observations[asked]) || !bytes.Equal(maskOf(l, v), masks[asked]) {
				t.Fatalf("in phase %v the bot sees\n%v, not\n%v", v.Phase(), l.Observe(v), observations[asked])
			}
			asked++
			return l.Action(v, allowed(masks[asked-1])[0]), nil
		}), &requests, io.Discard))
		if asked != len(masks) {
			t.Fatalf("%d of %d requests were asked", asked, len(masks))
		}
	})
}

func TestArraysDoNotDependOnOthersSecrets(t *testing.T) {
	for name, rules := range twins.Secretive {
		l := layoutOf(t, board.Classic(), rules, 4)
		for _, pair := range [][2]game.Config{twins.Midgame(t, rules, 6), twins.Midgame(t, rules, 12)} {
			a, err := game.New(pair[0])
			check(t, err)
			b, err := game.New(pair[1])
			check(t, err)
			if !slices.Equal(l.Observe(a.View(0)), l.Observe(b.View(0))) || !bytes.Equal(maskOf(l, a.View(0)), maskOf(l, b.View(0))) {
				t.Errorf("%s: seat 0 can tell the twins apart", name)
			}
			if slices.Equal(l.Observe(a.View(1)), l.Observe(b.View(1))) && slices.Equal(l.Observe(a.View(3)), l.Observe(b.View(3))) {
				t.Errorf("%s: the rivals do not see their own secrets", name)
			}
		}
	}
}

func TestArraysAreRelativeToTheMover(t *testing.T) {
	l := layoutOf(t, board.Classic(), game.Rules{}, 4)
	seenFrom := func(mover game.Seat) []float32 {
		start := &game.Position{Turn: mover, Seats: make([]game.SeatPosition, 4)}
		for i := range l.Map.Size() {
			start.Owners, start.Armies = append(start.Owners, (mover+game.Seat(i*i/7%4))%4), append(start.Armies, 1+i%5)
		}
		start.Seats[mover].Cards, start.Seats[(mover+1)%4].HiddenCards = []board.Card{3, 43}, 3
		g, err := game.New(game.Config{Players: 4, Start: start})
		check(t, err)
		return l.Observe(g.View(mover))
	}
	for mover := range game.Seat(4) {
		if !slices.Equal(seenFrom(mover), seenFrom(0)) {
			t.Errorf("seat %d sees its position otherwise than seat 0 would", mover)
		}
	}
}

func TestALayoutFitsOnlyItsMapAndMode(t *testing.T) {
	other, err := board.Random(42, 1)
	check(t, err)
	l := layoutOf(t, board.Classic(), game.Rules{}, 4)
	spec := other.Spec()
	spec.Name = l.Map.Name()
	namesake, err := board.New(spec)
	check(t, err)
	for want, config := range map[string]game.Config{
		"and this game is on " + text.Quote(other.Name()): {Map: other, Players: 4},
		"other borders": {Map: namesake, Players: 4},
		"for mode turns, and this game has mode simultaneous": {Rules: game.Rules{Mode: game.Simultaneous}, Players: 4},
	} {
		g, err := game.New(config)
		check(t, err)
		if err := l.Misfit(g.View(0)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnALargeMapFortifyingKeepsToTheBorders(t *testing.T) {
	m, err := board.Random(mostForPairs+1, 1)
	check(t, err)
	l := layoutOf(t, m, game.Rules{Fortify: game.FortifyConnected}, 2)
	if adjacent := layoutOf(t, m, game.Rules{}, 2); l.Actions() != adjacent.Actions() {
		t.Errorf("there are %d actions, not %d", l.Actions(), adjacent.Actions())
	}
	playOut(t, l, 1, 300, func(_ *game.Game, v *game.View) {
		for c := range v.Choices() {
			check(t, v.Check(l.Action(v, int64(l.Nearest(v, c.Action)))))
		}
	})
}
