package layout

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/wire"
)

// pinned is a line of a fixture: a layout, and what it makes of some positions.
type pinned struct {
	Source  Source
	Tables  []Table
	Actions string // a digest of their description
	Scenes  []scene
}

type scene struct {
	Seat        game.Seat
	Position    wire.Position
	Observation string // a digest
	Legal       string // a digest of the numbers allowed, and of what each does
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

func sceneOf(t *testing.T, l *Layout, seat game.Seat, position wire.Position) scene {
	start, err := position.Position()
	check(t, err)
	g, err := game.New(game.Config{Map: l.Map, Rules: l.Rules, Players: l.Players, Start: start})
	check(t, err)
	v := g.View(seat)
	observation, err := binary.Append(nil, binary.LittleEndian, l.Observe(v))
	check(t, err)
	var legal []byte
	for _, number := range allowed(maskOf(l, v)) {
		a := l.Action(v, number)
		legal = fmt.Appendln(legal, number, int(a.Kind()), a.Cards(), a.Amount(), a.Ally())
	}
	return scene{seat, position, digest(observation), digest(legal)}
}

func pin(t *testing.T, l *Layout, scenes []scene) pinned {
	d := l.Describe()
	actions, err := json.Marshal(d.Actions)
	check(t, err)
	p := pinned{Source: d.Source, Tables: d.Tables, Actions: digest(actions)}
	for _, s := range scenes {
		p.Scenes = append(p.Scenes, sceneOf(t, l, s.Seat, s.Position))
	}
	return p
}

// A version's fixture is written by the first run that lacks it, and never again.
func TestEveryVersionStillGivesItsArrays(t *testing.T) {
	for version := 1; version <= Version; version++ {
		path := fmt.Sprintf("testdata/layout-%d.jsonl", version)
		data, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) && version == Version {
			check(t, os.WriteFile(path, newFixture(t), 0o666))
			t.Fatalf("wrote %s: commit it", path)
		}
		check(t, err)
		for line := range bytes.Lines(data) {
			var want pinned
			check(t, json.Unmarshal(line, &want))
			l, err := want.Source.Layout()
			check(t, err)
			ignoreStarts := cmp.Transformer("", func(t Table) []any { return []any{t.Name, t.Rows, t.Columns} })
			if diff := cmp.Diff(want, pin(t, l, want.Scenes), ignoreStarts); diff != "" {
				t.Errorf("layout %d has changed, which breaks trained policies:\n%s", version, diff)
			}
		}
	}
}

// newFixture keeps each position that is the first to use some column.
func newFixture(t *testing.T) (fixture []byte) {
	small, err := board.Random(14, 3)
	check(t, err)
	for _, l := range []*Layout{
		layoutOf(t, board.Classic(), game.Rules{}, 4),
		layoutOf(t, small, game.Rules{Setup: game.SetupDeal, Fortify: game.FortifyConnected, Advance: game.AdvanceTrench, Cards: game.CardsFixed}, 2),
		layoutOf(t, small, game.Rules{Setup: game.SetupClaim, Teams: 2, Goal: game.GoalCapitals, Fog: true}, 4),
		layoutOf(t, board.Classic(), game.Rules{Goal: game.GoalMissions, Combat: combat.Rognlie}, 5),
		layoutOf(t, small, game.Rules{Mode: game.Simultaneous, Teams: 2, BuildEvery: 2, Goal: game.GoalShare, Fog: true}, 4),
	} {
		var scenes []scene
		unused := map[string]bool{}
		for _, table := range l.Describe().Tables {
			for _, name := range table.Columns {
				unused[table.Name+" "+name] = true
			}
		}
		for seed := range uint64(20) {
			playOut(t, l, seed<<33, 1000, func(g *game.Game, v *game.View) {
				before, observation := len(unused), l.Observe(v)
				for _, table := range l.Describe().Tables {
					for i, x := range observation[table.start:table.end()] {
						if x != 0 {
							delete(unused, table.Name+" "+table.Columns[i%len(table.Columns)])
						}
					}
				}
				if len(unused) < before {
					scenes = append(scenes, scene{Seat: v.Seat(), Position: wire.FromStart(g.Position())})
				}
			})
		}
		t.Log("columns that no position uses:", slices.Sorted(maps.Keys(unused)))
		line, err := json.Marshal(pin(t, l, scenes))
		check(t, err)
		fixture = append(append(fixture, line...), '\n')
	}
	return fixture
}
