package game_test

import (
	"fmt"
	"reflect"
	"testing"

	"pgregory.net/rapid"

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
		// Two games that the seat cannot tell apart: another key, other hands, no other drafts.
		seat := game.Seat(rapid.IntRange(-1, config.Players-1).Draw(t, "seat"))
		config.Start = played.Position()
		real := mustStart(t, config)
		config.Start, config.Key = played.View(seat).Position(), game.KeyOf("another")
		other := mustStart(t, config)

		var want, got []byte
		everythingReachable(&want, reflect.ValueOf(real.View(seat)))
		everythingReachable(&got, reflect.ValueOf(other.View(seat)))
		if string(got) != string(want) {
			t.Fatal("the views differ")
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
			_ = g.Apply(s, action)
			for _, e := range g.Events() {
				secret, keeper := drafting, s
				if e.Cards != nil && e.Kind != game.EventTrade {
					secret, keeper = true, g.View(s).Turn()
					if e.Other == game.Nobody { // drawn as the turn passed on
						keeper = s
					}
				}
				for other := game.Nobody; int(other) < config.Players; other++ {
					if secret && other != keeper && e.VisibleTo(other) {
						t.Fatalf("seat %d is told of %+v", other, e)
					}
				}
			}
		}
	})
}
