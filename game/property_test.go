package game_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ground"
	"github.com/sortie/sortie/record"
)

// armiesTold is the change in armies on the board that the events account for.
func armiesTold(t *rapid.T, events []game.Event) (change int) {
	for _, e := range events {
		switch e.Kind {
		case game.EventClaim, game.EventPlace:
			change += e.Amount
		case game.EventStranded:
			change -= e.Amount
		case game.EventTrade:
			if e.To != board.None {
				change += 2
			}
		}
		for _, f := range e.Forces {
			if change -= f.Armies - f.Survivors; f.Survivors < 0 || f.Survivors > f.Armies {
				t.Fatalf("combat made armies: %+v", e)
			}
		}
		if e.Rolls != nil {
			attacker, defender := e.Forces[0].Armies, e.Forces[1].Armies
			for _, roll := range e.Rolls {
				a, d := roll.Losses()
				attacker, defender = attacker-a, defender-d
			}
			if attacker != e.Forces[0].Survivors || defender != e.Forces[1].Survivors {
				t.Fatalf("the dice shown do not give the losses: %+v", e)
			}
		}
	}
	return change
}

func checkChangesLeadToTheBoard(t *rapid.T, before *game.Position, events []game.Event, after *game.Position) {
	owners, armies := slices.Clone(before.Owners), slices.Clone(before.Armies)
	for _, e := range events {
		for _, c := range e.Changes {
			owners[c.Territory], armies[c.Territory] = c.Owner, c.Armies
		}
	}
	if !slices.Equal(owners, after.Owners) || !slices.Equal(armies, after.Armies) {
		t.Fatalf("the events' changes do not lead to the board: %+v", events)
	}
}

// checkSight holds a seat's view to the rule of fog, worked out afresh.
func checkSight(t *rapid.T, g *game.Game, s game.Seat) {
	v, all := g.View(s), g.Referee()
	m := v.Map()
	fogged := v.Rules().Fog && all.Phase() != game.PhaseOver && (!all.SettingUp() || all.NamingCapitals())
	for at := range board.Territory(m.Size()) {
		near := slices.Concat(m.Neighbours(at), m.Incoming(at), []board.Territory{at})
		seen := !fogged || slices.ContainsFunc(near, func(n board.Territory) bool { return all.Allied(s, all.Owner(n)) })
		owner, armies := game.Nobody, 0
		if seen {
			owner, armies = all.Owner(at), all.Armies(at)
		}
		if v.Sees(at) != seen || v.Owner(at) != owner || v.Armies(at) != armies || v.Hostile(at) == all.Allied(s, owner) {
			t.Fatalf("seat %d should see %d as %d with %d", s, at, owner, armies)
		}
	}
	if vacant := slices.DeleteFunc(v.Position().Owners, func(s game.Seat) bool { return s != game.Nobody }); v.Territories(game.Nobody) != len(vacant) {
		t.Fatalf("seat %d counts %d territories as nobody's, not %d", s, v.Territories(game.Nobody), len(vacant))
	}
	for other := range game.Seat(v.Players()) {
		if v.HandSize(other) != all.HandSize(other) {
			t.Fatalf("seat %d is misled about the hand of seat %d", s, other)
		}
	}
	if s != game.Nobody && (v.MustAct(s) != all.MustAct(s) && all.Phase() != game.PhaseDefend || v.Income(s) != all.Income(s)) {
		t.Fatalf("seat %d is misled about itself", s)
	}
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

func checkCardsAreAllThere(t *rapid.T, g *game.Game, pos *game.Position) {
	cards := slices.Concat(pos.Discards, g.Deck())
	for _, seat := range pos.Seats {
		cards = append(cards, seat.Cards...)
	}
	v := g.Referee()
	want := v.Map().DeckSize()
	if v.Rules().Cards == game.CardsNone {
		want = 0
	}
	if slices.Sort(cards); len(cards) != want || len(slices.Compact(cards)) != want {
		t.Fatalf("the deck has %d cards, and the game %v", want, cards)
	}
}

func checkCountsMatchTheBoard(t *rapid.T, v *game.View, pos *game.Position) {
	var own, sources []board.Territory
	for i, owner := range pos.Owners {
		if owner == v.Seat() {
			if own = append(own, board.Territory(i)); pos.Armies[i] > 1 {
				sources = append(sources, board.Territory(i))
			}
		}
	}
	if !slices.Equal(own, slices.Collect(v.Own())) || !slices.Equal(sources, slices.Collect(v.Sources())) || len(own) != v.Territories(v.Seat()) {
		t.Fatalf("seat %d holds %v, but its view says otherwise", v.Seat(), own)
	}
}

func checkWeakestTargets(t *rapid.T, v *game.View) {
	for from := range v.Own() {
		want := board.None
		for to := range v.Targets(from) {
			if want == board.None || v.Armies(to) < v.Armies(want) {
				want = to
			}
		}
		// The short cut is for one who attacks: it knows of no trenches, and of no conquest that awaits its move-in.
		if want == board.None || v.Armies(want) == 0 && v.Owner(want) != game.Nobody {
			continue
		}
		side := ground.Of(v)
		if got, _ := side.Weakest(side.Land().At(from)); got != want {
			t.Fatalf("the weakest target of %d is %d, not %d", from, want, got)
		}
	}
}

func TestRandomPlayKeepsEveryInvariant(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Simultaneous), newMover(t)
		g, quiet, restored := mustStart(t, config), mustStart(t, config), mustStart(t, config)
		quiet.KeepEvents(false)
		var written bytes.Buffer
		writer, err := record.NewWriter(&written, g, make([]record.Seat, config.Players))
		if err != nil {
			t.Fatal(err)
		}
		watcher := game.Seat(m.IntN(config.Players+1) - 1)
		for before := g.Position(); g.Next() != game.Nobody; {
			s, action := m.any(t, g)
			seen := g.View(watcher).Position()
			refusal := g.Apply(s, action)
			after := g.Position()
			if refusal != nil {
				if m.IntN(2) == 0 && quiet.Apply(s, action) == nil {
					t.Fatalf("without events %v is not refused: %v", action, refusal)
				}
				if !reflect.DeepEqual(before, after) {
					t.Fatalf("a refused action changed the game: %v", refusal)
				}
				continue
			}
			if err := quiet.Apply(s, action); err != nil || quiet.Hash() != g.Hash() {
				t.Fatalf("without events or refused actions the game goes otherwise: %v", err)
			}
			if quiet.Referee().Result() != g.Referee().Result() || !reflect.DeepEqual(quiet.View(watcher).Position(), g.View(watcher).Position()) {
				t.Fatalf("without events seat %d sees another game after %v", watcher, action)
			}
			if got, want := sum(after.Armies)-sum(before.Armies), armiesTold(t, g.Events()); got != want {
				t.Fatalf("armies changed by %d, and the events tell of %d: %+v", got, want, g.Events())
			}
			checkChangesLeadToTheBoard(t, before, g.Events(), after)
			checkChangesLeadToTheBoard(t, seen, slices.Collect(g.EventsFor(watcher)), g.View(watcher).Position())
			checkSight(t, g, watcher)
			checkSight(t, quiet, max(s, 0))
			checkWeakestTargets(t, g.View(max(watcher, 0)))
			checkCardsAreAllThere(t, g, after)
			checkCountsMatchTheBoard(t, g.View(max(s, 0)), after)
			config.Start = after
			if err := restored.Reset(config); err != nil || restored.Hash() != g.Hash() || restored.Next() != g.Next() {
				t.Fatalf("the position does not start the same game: %v\n%+v", err, after)
			}
			if want, got := g.Referee().Result(), restored.Referee().Result(); got.Places != want.Places || got.Winner != want.Winner || got.Winners != want.Winners ||
				restored.Fingerprint() != g.Fingerprint() {
				t.Fatalf("the position stands as %+v, and comes back as %+v", want, got)
			}
			if err := writer.Applied(g, s, action); err != nil {
				t.Fatal(err)
			}
			before = after
		}
		read, err := record.Read(&written)
		if err == nil {
			err = read.Verify()
		}
		if err != nil {
			t.Fatalf("the record does not replay: %v", err)
		}
	})
}

func TestACloneAffectsNeitherItsOriginalNorItsDice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Turns, game.Simultaneous), newMover(t)
		g, twin := mustStart(t, config), mustStart(t, config)
		for step := rapid.IntRange(0, 100).Draw(t, "steps before the copy"); g.Next() != game.Nobody; step-- {
			if step == 0 {
				twin = twin.Clone()
				for clone := g.Clone(); clone.Next() != game.Nobody; {
					_ = clone.Apply(m.sensible(t, clone))
				}
			}
			s, action := m.sensible(t, g)
			if g.Apply(s, action) != nil || twin.Apply(s, action) != nil || g.Hash() != twin.Hash() {
				t.Fatal("a game and a copy of its twin have parted")
			}
		}
	})
}

func TestTheOrderOfSubmissionChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config, m := drawConfig(t, game.Simultaneous), newMover(t)
		g, shuffled := mustStart(t, config), mustStart(t, config)
		for g.Next() != game.Nobody {
			drafts := map[game.Seat][]game.Action{}
			for round := g.View(0).Round(); g.View(0).Round() == round && g.Next() != game.Nobody; {
				s, action := m.sensible(t, g)
				if action.Kind() == game.KindClaim {
					_ = shuffled.Apply(s, action)
				}
				if action == game.Seal() {
					drafts[s] = g.View(s).Orders()
				}
				_ = g.Apply(s, action)
			}
			for _, s := range m.Perm(config.Players) {
				orders, living := drafts[game.Seat(s)]
				if !living {
					continue
				}
				m.Shuffle(len(orders), reflect.Swapper(orders))
				if faults := shuffled.View(game.Seat(s)).CheckOrders(orders); faults != nil {
					t.Fatal(faults)
				}
				slices.SortStableFunc(orders, func(a, b game.Action) int {
					return int(min(a.Kind(), game.KindSend)) - int(min(b.Kind(), game.KindSend))
				})
				for _, order := range append(orders, game.Seal()) {
					if err := shuffled.Apply(game.Seat(s), order); err != nil {
						t.Fatal(err)
					}
				}
			}
			if g.Hash() != shuffled.Hash() || !reflect.DeepEqual(g.Events()[1:], shuffled.Events()[1:]) {
				t.Fatalf("the round went otherwise:\n%+v\n%+v", g.Events(), shuffled.Events())
			}
		}
	})
}
