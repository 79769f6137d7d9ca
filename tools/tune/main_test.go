package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/arena"
	"github.com/sortie/sortie/game"
)

func TestTheSameRunGivesTheSameWeightsOnAnyNumberOfWorkers(t *testing.T) {
	for _, family := range familyNames {
		var drafts [][]byte
		for _, workers := range []string{"1", "3"} {
			dir := t.TempDir()
			weights, draft := filepath.Join(dir, "weights.json"), filepath.Join(dir, "draft.json")
			args := strings.Fields("-generations 2 -games 4 -effort 4 -trials 0 -family " + family + " -workers " + workers)
			if err := tune(append(args, "-weights", weights, "-draft", draft), io.Discard); err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat(weights); err == nil {
				t.Error("weights that passed no test were kept")
			}
			data, err := os.ReadFile(draft)
			if err != nil {
				t.Fatal(err)
			}
			drafts = append(drafts, data)
		}
		if !bytes.Equal(drafts[0], drafts[1]) {
			t.Errorf("%s: the weights depend on the workers", family)
		}
	}
}

func TestAnArchiveKeepsTheGamesOfEveryRun(t *testing.T) {
	archive := filepath.Join(t.TempDir(), "games")
	for range 2 {
		args := strings.Fields("-generations 2 -games 2 -effort 2 -trials 0 -weights none.json -archive")
		if err := tune(append(args, archive), io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	if games, err := readArchive(archive); err != nil || len(games) != 8 || len(games[7].moments) == 0 {
		t.Errorf("%d games, and the error %v", len(games), err)
	}
}

func TestTheCoachLearnsTheSameFromAnArchiveAsFromPlay(t *testing.T) {
	dir := t.TempDir()
	var learned [][]byte
	for _, run := range []string{"playing", "reading"} {
		weights := filepath.Join(dir, run)
		args := strings.Fields("-coach -generations 2 -games 40 -lapsing 30 -effort 3 -rate 0.1")
		if err := tune(append(args, "-weights", weights, "-archive", filepath.Join(dir, "games")), io.Discard); err != nil {
			t.Fatal(err)
		}
		learned = append(learned, must(os.ReadFile(weights)))
	}
	nets := must(load(filepath.Join(dir, "playing")))
	if !bytes.Equal(learned[0], learned[1]) || nets[0] == nets[1] {
		t.Errorf("the same weights: %t; nothing learned: %t", bytes.Equal(learned[0], learned[1]), nets[0] == nets[1])
	}
}

func TestTheCoachForetellsWinnersBetterThanTheArmiesDo(t *testing.T) {
	var log strings.Builder
	err := tune(strings.Fields("-weights ../../internal/coach/weights.json -calibrate medium -games 60"), &log)
	var games int
	var rounds, judge, armies float64
	if err == nil {
		_, err = fmt.Sscanf(log.String(), "%d games of %f rounds; Brier score %f, against %f", &games, &rounds, &judge, &armies)
	}
	if err != nil || judge >= 0.97*armies {
		t.Errorf("error %v after:\n%s", err, &log)
	}
}

func TestHoardedPositionsCanBePlayedOnEveryMap(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 1))
	for i := range 5 * len(maps()) {
		m, players := maps()[i/5], 2+i%5
		start := hoarded(&arena.Schedule{Map: m}, players, luck)
		g, err := game.New(game.Config{Map: m, Players: players, Start: start})
		if err != nil {
			t.Fatalf("map %d: %v", i/5, err)
		}
		for seat := range game.Seat(players) {
			if v := g.Referee(); v.TotalArmies(seat) < v.NextSet()/3 {
				t.Errorf("map %d: seat %d has only %d armies, where a set pays %d", i/5, seat, v.TotalArmies(seat), v.NextSet())
			}
		}
	}
}
