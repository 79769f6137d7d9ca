package game_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
)

// everythingReachable writes out all memory that can be reached from a value,
// unexported fields and the spare capacity of slices included.
func everythingReachable(out *[]byte, v reflect.Value) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() && v.Type().String() != "*board.Map" {
			everythingReachable(out, v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			// The topology is made from the map alone.
			if name := v.Type().Field(i).Name; name != "topology" {
				*out = fmt.Append(*out, "\n", name, ": ")
				everythingReachable(out, v.Field(i))
			}
		}
	case reflect.Slice:
		v = v.Slice(0, v.Cap())
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			everythingReachable(out, v.Index(i))
		}
	case reflect.Interface, reflect.Map, reflect.Func, reflect.Chan, reflect.UnsafePointer:
		panic("a view holds a " + v.Kind().String() + ", which could lead anywhere")
	default:
		*out = fmt.Append(*out, v, " ")
	}
}

func TestNothingThatASeatCanReachDependsOnAnothersSecrets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Simultaneous), newMover(t)
		played := mustStart(t, config)
		for range rapid.IntRange(0, 400).Draw(t, "steps") {
			if played.Next() != game.Nobody {
				_ = played.Apply(m.sensible(t, played))
			}
		}
		// Two games that the seat cannot tell apart: another key, other hands and
		// missions, no other drafts, and another board under the fog.
		seat := game.Seat(rapid.IntRange(-1, config.Players-1).Draw(t, "seat"))
		for played.Referee().Phase() == game.PhaseOccupy && played.View(seat).Phase() != game.PhaseOccupy {
			_ = played.Apply(m.sensible(t, played)) // no position can hold a conquest that awaits armies from the fog
		}
		config.Start = played.Position()
		real := mustStart(t, config)
		config.Start, config.Key = played.View(seat).Position(), game.KeyOf("another")
		other := mustStart(t, config)

		var want, got []byte
		everythingReachable(&want, reflect.ValueOf(real.View(seat)))
		everythingReachable(&got, reflect.ValueOf(other.View(seat)))
		if string(got) != string(want) {
			wanted := strings.Split(string(want), "\n")
			for i, line := range strings.Split(string(got), "\n") {
				if line != wanted[i] {
					t.Fatalf("the views differ in %s and %s", wanted[i], line)
				}
			}
			t.Fatal("the views differ in length")
		}
		for range 200 {
			_, action := m.wild(real)
			if want, got := real.View(seat).Check(action), other.View(seat).Check(action); fmt.Sprint(want) != fmt.Sprint(got) {
				t.Fatalf("one game answers %q, and the other %q", want, got)
			}
		}
	})
}

func TestEventsTellNoSeatOfAnothersCardsOrDraft(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Simultaneous), newMover(t)
		for g := mustStart(t, config); g.Next() != game.Nobody; {
			s, action := m.sensible(t, g)
			drafting := g.View(s).Phase() == game.PhaseOrders && action != game.Seal()
			turn := g.Referee().Turn()
			_ = g.Apply(s, action)
			for _, e := range g.Events() {
				secret, keeper := drafting, s
				if e.Mission != nil {
					secret, keeper = true, e.Seat
				}
				if e.Cards != nil && e.Kind != game.EventTrade {
					secret, keeper = true, turn
					if e.Other == game.Nobody { // drawn as the turn passed on
						keeper = s
					}
				}
				for other := game.Nobody; int(other) < config.Players; other++ {
					if secret && !g.Referee().Allied(other, keeper) && e.VisibleTo(other) {
						t.Fatalf("seat %d is told of %+v", other, e)
					}
				}
			}
		}
	})
}

// Here the twin differs in the armies of every territory that the seat cannot see,
// and both games take the same actions for as long as the seat's board stays the same in them.
func TestUnderFogASeatIsToldNothingOfWhatItCannotSee(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Simultaneous), newMover(t)
		config.Rules.Fog = true
		played := mustStart(t, config)
		for range 3 {
			for steps := m.IntN(150); steps > 0 && played.Next() != game.Nobody; steps-- {
				_ = played.Apply(m.sensible(t, played))
			}
			seat := game.Seat(m.IntN(config.Players+1) - 1)
			config.Start = played.Position()
			real := mustStart(t, config)
			for _, at := range played.View(seat).Position().Unseen {
				if config.Start.Armies[at] > 3 {
					config.Start.Armies[at] += 3 * config.Start.Armies[at]
				}
			}
			twin := mustStart(t, config)
			for real.Next() != game.Nobody && real.Referee().Round() == played.Referee().Round() {
				s, action := m.sensible(t, real)
				if twin.View(s).Check(action) != nil || !sameInSight(real, twin, seat, s, action) {
					break
				}
				if want, got := slices.Collect(real.EventsFor(seat)), slices.Collect(twin.EventsFor(seat)); !reflect.DeepEqual(want, got) {
					t.Fatalf("seat %d is told\n%+v, or\n%+v", seat, want, got)
				}
				if want, got := real.View(seat).Position(), twin.View(seat).Position(); !reflect.DeepEqual(want, got) {
					t.Fatalf("seat %d sees\n%+v, or\n%+v", seat, want, got)
				}
			}
		}
	})
}

// sameInSight takes an action in two games, and reports whether the referee saw the
// same befall the territories in a seat's sight, the hands, and the players.
func sameInSight(a, b *game.Game, seat, actor game.Seat, action game.Action) bool {
	var accounts [2]string
	for i, g := range []*game.Game{a, b} {
		unseen := g.View(seat).Position().Unseen
		seen := func(t board.Territory) bool { return t != board.None && !slices.Contains(unseen, t) }
		_ = g.Apply(actor, action)
		for _, e := range g.Events() {
			if seen(e.To) || seen(e.From) && e.Kind != game.EventBattle {
				accounts[i] += fmt.Sprint(e.Kind, e.Seat, e.Amount, e.Rolls)
			}
			for _, f := range e.Forces {
				if seen(e.From) && e.Rolls == nil || seen(e.To) && e.Rolls == nil {
					accounts[i] += fmt.Sprint(f)
				}
			}
		}
		all := g.Referee()
		for t := range board.Territory(all.Map().Size()) {
			if seen(t) || g.View(seat).Sees(t) {
				accounts[i] += fmt.Sprint(all.Owner(t), all.Armies(t), " ")
			}
		}
		for s := range game.Seat(all.Players()) {
			accounts[i] += fmt.Sprint(all.Alive(s), all.HandSize(s), all.Turn())
		}
	}
	return accounts[0] == accounts[1]
}
