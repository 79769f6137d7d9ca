package episode

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

func TestARestoredStateGoesOnAsTheOriginalDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anyEpisode(t)
		wander(t, e, 1, rapid.IntRange(0, 60).Draw(t, "steps"))
		twin := started(t, e.setting, "another game")
		check(t, twin.Restore(e.State()))
		if twin.Over() != e.Over() || twin.mover != e.mover || twin.Settled != e.Settled {
			t.Fatalf("restored as %+v, not %+v", twin.Outcome, e.Outcome)
		}
		if wander(t, twin, 2, 200) != wander(t, e, 2, 200) || !bytes.Equal(twin.State(), e.State()) {
			t.Fatal("the games have parted")
		}
	})
}

func TestASampleShowsTheMoverTheSameAndPlaysOn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := anyEpisode(t)
		if wander(t, e, 1, rapid.IntRange(0, 60).Draw(t, "steps")); e.Over() {
			return
		}
		mover, seen, key := e.mover, e.setting.Observe(e.View()), e.game.Config().Key
		sample, err := e.Sample(game.KeyOf("sample"))
		check(t, err)
		check(t, e.Restore(sample))
		if e.mover != mover || !slices.Equal(e.setting.Observe(e.View()), seen) || e.game.Config().Key == key {
			t.Fatalf("seat %d saw\n%v, and now seat %d sees\n%v", mover, seen, e.mover, e.setting.Observe(e.View()))
		}
		wander(t, e, 2, 40)
		replayed(t, e)
	})
}

func TestASampleUnderFogKeepsTheCapitalsBeingNamed(t *testing.T) {
	e := started(t, settingOf(t, board.Classic(), game.Rules{Fog: true, Goal: game.GoalCapitals}, 8), "1")
	wander(t, e, 1, 7)
	twin := started(t, e.setting, "2")
	for i := range 20 {
		sample, err := e.Sample(game.Key{byte(i)})
		check(t, err)
		if check(t, twin.Restore(sample)); !slices.Equal(e.setting.Observe(twin.View()), e.setting.Observe(e.View())) {
			t.Fatal("the mover can tell the sample from the game")
		}
	}
}

func fixtureEpisode(t fataler) *Episode {
	return started(t, settingOf(t, board.Classic(), game.Rules{Fog: true}, 3, "random", "aggressive"), "fixture")
}

func TestStatesOfEveryVersionStillOpen(t *testing.T) {
	small, err := board.Random(12, 1)
	check(t, err)
	variants := settingOf(t, small, game.Rules{Mode: game.Simultaneous, Teams: 2, Goal: game.GoalCapitals, Fog: true, MaxRounds: 500}, 4)
	for name, c := range map[string]struct {
		e    *Episode
		want string
	}{
		"copied-1.state":   {fixtureEpisode(t), "4453bab98eb8ff6d"},
		"sampled-1.state":  {fixtureEpisode(t), "45abca05c7a08a15"},
		"variants-1.state": {started(t, variants, "fixture"), "609db8d9b9c18662"},
	} {
		state, err := os.ReadFile("testdata/" + name)
		check(t, err)
		check(t, c.e.Restore(state))
		if got := fmt.Sprintf("%.8x", c.e.game.Hash()); got != c.want {
			t.Errorf("%s opens as the position %s, not %s", name, got, c.want)
		}
	}
}

func TestABadStateIsRefusedAndChangesNothing(t *testing.T) {
	e := fixtureEpisode(t)
	wander(t, e, 1, 10)
	good := e.State()
	stateOf := func(m *board.Map, rules game.Rules, players int) []byte {
		return started(t, settingOf(t, m, rules, players), "1").State()
	}
	other, err := board.Random(20, 1)
	check(t, err)
	spec := other.Spec()
	spec.Name = board.Classic().Name()
	namesake, err := board.New(spec)
	check(t, err)
	for want, states := range map[string][][]byte{
		"damaged": {nil, []byte("{}"), good[:len(good)-1], sealed(good[:len(good)-5]), sealed(append(slices.Clone(good[:len(good)-4]), 18, 7, 1, 1, 0))},
		"upgrade": {bytes.Replace(good, []byte(`"version":1`), []byte(`"version":2`), 1)},
		"with the default for fog, and this environment has fog on": {stateOf(board.Classic(), game.Rules{}, 3)},
		"with 4 players and cards fixed, and this environment has 3 players and the default for cards": {
			stateOf(board.Classic(), game.Rules{Fog: true, Cards: game.CardsFixed}, 4),
		},
		"with the map " + text.Quote(other.Name()) + ", and": {stateOf(other, game.Rules{Fog: true}, 3)},
		"also named":                  {stateOf(namesake, game.Rules{Fog: true}, 3)},
		"another map, other rules or": {sealed([]byte(`{"version":1,"setting":1}` + "\n"))},
	} {
		for _, state := range states {
			if err := e.Restore(state); err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(e.State(), good) {
				t.Errorf("want %q and no change, got %v", want, err)
			}
		}
	}
}

func sealed(body []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func FuzzRestore(f *testing.F) {
	e := fixtureEpisode(f)
	wander(f, e, 1, 10)
	sample, err := e.Sample(game.Key{})
	check(f, err)
	for _, state := range [][]byte{e.State(), sample} {
		f.Add(state[:len(state)-crc32.Size])
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		if e := fixtureEpisode(t); e.Restore(sealed(body)) == nil {
			wander(t, e, 1, 10)
		}
	})
}
