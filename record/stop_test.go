package record_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/record"
)

func TestAStoppedGamesRecordSaysSoUnderFormat3(t *testing.T) {
	for ending, places := range map[game.Ending][8]int{game.Agreed: {1, 3, 1}, game.Cancelled: {1, 3, 2}} {
		config := game.Config{Map: must(board.Random(8, 1)), Players: 3}
		g, out := must(game.New(config)), new(bytes.Buffer)
		w := must(record.NewStoppableWriter(out, g, make([]record.Seat, 3)))
		play := func(s game.Seat, a game.Action) error {
			if err := g.Apply(s, a); err != nil {
				return err
			}
			return w.Applied(g, s, a)
		}
		if play(0, game.Stop(ending)) == nil || play(game.Nobody, game.Stop(game.Won)) == nil {
			t.Fatal("a player stopped the game, or the referee named a winner")
		}
		if play(1, game.Resign()) != nil || play(game.Nobody, game.Stop(ending)) != nil {
			t.Fatal("the game could not be stopped")
		}
		for _, data := range [][]byte{out.Bytes(), must(os.ReadFile("testdata/v3-" + ending.String() + ".jsonl"))} {
			r := must(record.Read(bytes.NewReader(data)))
			result := must(r.Replay(nil)).Referee().Result()
			if r.Verify() != nil || result.Ending != ending || result.Places != places || !bytes.Contains(data, []byte(`"version":3`)) {
				t.Errorf("%v: the result is %+v: %v", ending, result, r.Verify())
			}
		}

		g = must(game.New(config))
		w = must(record.NewWriter(out, g, make([]record.Seat, 3)))
		if err := play(game.Nobody, game.Stop(ending)); err == nil || !strings.Contains(err.Error(), "NewStoppableWriter") {
			t.Errorf("a record of format 1 took a stop: %v", err)
		}
	}
}
