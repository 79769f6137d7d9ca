package game_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
)

// midGame returns a game after some sensible moves.
func midGame(t *rapid.T, m mover) *game.Game {
	g := mustStart(t, drawConfig(t, game.Turns, game.Simultaneous))
	for steps := rapid.IntRange(0, 400).Draw(t, "steps"); steps > 0 && g.Next() != game.Nobody; steps-- {
		_ = g.Apply(m.sensible(t, g))
	}
	return g
}

func TestTheChoicesAreExactlyTheLegalMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := newMover(t)
		g := midGame(t, m)
		v := g.View(g.Next())
		choices := slices.Collect(v.Choices())
		for _, c := range choices {
			if v.Check(c.Action) != nil || v.Check(c.With(c.Most)) != nil {
				t.Fatalf("the choice %+v is not legal", c)
			}
		}
		unlisted := []game.Kind{game.KindResign, game.KindDefendMost, game.KindClearOrders, game.KindSetLastRound, game.KindTrade}
		if v.Phase() == game.PhaseAttack {
			unlisted = append(unlisted, game.KindFortify, game.KindEndTurn)
		}
		for range 300 {
			_, a := m.wild(g)
			listed := slices.ContainsFunc(choices, func(c game.Choice) bool {
				return c.With(a.Amount()) == a && a.Amount() >= c.Amount() && a.Amount() <= c.Most
			})
			if legal := v.Check(a) == nil; legal != listed && !slices.Contains(unlisted, a.Kind()) {
				t.Fatalf("%+v is legal: %t, and listed: %t", a, legal, listed)
			}
		}
	})
}

func TestACopyPlaysOnAsItsOriginalDoes(t *testing.T) {
	var reused game.Game
	rapid.Check(t, func(t *rapid.T) {
		m := newMover(t)
		g := midGame(t, m)
		for range 3 {
			reused.CopyFrom(g)
			for steps := 0; steps < 50 && g.Next() != game.Nobody; steps++ {
				s, action := m.sensible(t, g)
				if g.Apply(s, action) != nil || reused.Apply(s, action) != nil || !reflect.DeepEqual(g.Position(), reused.Position()) {
					t.Fatal("the copy has parted from its original")
				}
			}
			_ = reused.Apply(0, game.Resign())
		}
	})
}

func TestASampleFitsItsViewAndOwesNothingToTheSecrets(t *testing.T) {
	var sample, twin game.Game
	rapid.Check(t, func(t *rapid.T) {
		m := newMover(t)
		g := midGame(t, m)
		v := g.View(game.Seat(rapid.IntRange(-1, g.Referee().Players()-1).Draw(t, "seat")))
		sample.Sample(v, game.Key{1})
		want, got := v.Position(), sample.View(v.Seat()).Position()
		for s := range want.Seats {
			want.Seats[s].Sealed = want.Seats[s].Sealed && got.Seats[s].Sealed && v.Allied(v.Seat(), game.Seat(s))
		}
		for at, owner := range want.Owners {
			if owner != game.Nobody && !v.Allied(v.Seat(), owner) && v.Rules().Fog {
				want.Armies[at] = max(want.Armies[at], 1) // a move-in under way out of sight is taken as made
			}
		}
		if !reflect.DeepEqual(want, got) {
			t.Fatalf("the seat sees\n%+v, and in the sample\n%+v", want, got)
		}
		checkCardsAreAllThere(t, &sample, sample.Position())
		config := g.Config()
		config.Start, config.Key = v.Position(), game.KeyOf("another")
		twin.Sample(mustStart(t, config).View(v.Seat()), game.Key{1})
		for steps := 0; steps < 100 && sample.Next() != game.Nobody; steps++ {
			s, action := m.sensible(t, &sample)
			if sample.Apply(s, action) != nil || twin.Apply(s, action) != nil || sample.Hash() != twin.Hash() {
				t.Fatal("two samples of one view, by one key, have parted")
			}
		}
	})
}

func TestSamplesDifferInCardsAndDice(t *testing.T) {
	g := classicMidGame(t)
	hands, outcomes := map[uint64]bool{}, map[uint64]bool{}
	var sample game.Game
	for i := range 20 {
		sample.Sample(g.View(g.Next()), game.Key{byte(i)})
		hands[sample.Fingerprint()] = true
		playAggressively(t, &sample, sample.Referee().Round()+1)
		outcomes[sample.Referee().Fingerprint()] = true
	}
	if len(hands) < 15 || len(outcomes) < 15 {
		t.Errorf("20 samples have %d deals and %d outcomes", len(hands), len(outcomes))
	}
}

func TestFingerprintsTellApartAllThatDiffers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Simultaneous), newMover(t)
		seen := map[uint64]*game.Position{}
		for g := mustStart(t, config); g.Next() != game.Nobody; {
			pos := g.Position()
			pos.Battle = game.Battle{} // a past one makes no difference
			if earlier := seen[g.Fingerprint()]; earlier != nil && !reflect.DeepEqual(earlier, pos) {
				t.Fatalf("one fingerprint for\n%+v and\n%+v", earlier, pos)
			}
			seen[g.Fingerprint()] = pos
			_ = g.Apply(m.any(t, g))
		}
	})
}

func playAggressively(t testing.TB, g *game.Game, untilRound int) {
	for strategy := bot.Aggressive(); g.Next() != game.Nobody && g.Referee().Round() < untilRound; {
		action, _ := strategy.Decide(g.View(g.Next()))
		if err := g.Apply(g.Next(), action); err != nil {
			t.Fatal(err)
		}
	}
}

func classicMidGame(t testing.TB) *game.Game {
	g := mustStart(t, game.Config{Players: 4})
	playAggressively(t, g, 7)
	return g
}

func TestLookingAheadAllocatesNothing(t *testing.T) {
	g := classicMidGame(t)
	var reused game.Game
	choices := 0
	allocations := testing.AllocsPerRun(10, func() {
		reused.CopyFrom(g)
		reused.Sample(g.View(g.Next()), game.Key{byte(reused.Fingerprint())})
		for range reused.View(g.Next()).Choices() {
			choices++
		}
	})
	if allocations > 0 || choices == 0 {
		t.Errorf("%g allocations, for %d choices", allocations, choices)
	}
}

func BenchmarkLookAhead(b *testing.B) {
	g := classicMidGame(b)
	var reused game.Game
	for _, operation := range []struct {
		name string
		do   func()
	}{
		{"CopyFrom", func() { reused.CopyFrom(g) }},
		{"Sample", func() { reused.Sample(g.View(0), game.Key{1}) }},
		{"Fingerprint", func() { g.Fingerprint() }},
	} {
		b.Run(operation.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				operation.do()
			}
		})
	}
}
