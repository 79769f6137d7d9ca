package recording_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/table/recording"
	"github.com/sortie/sortie/record"
)

// talker prints each action before it plays it, and fails at its last move.
type talker struct {
	bot.Strategy
	padding, unread string
	moves           int
}

func (t *talker) Decide(v *game.View) (game.Action, error) {
	if t.moves--; t.moves == 0 {
		t.unread += "last words"
		return game.Action{}, errors.New("crash")
	}
	action, err := t.Strategy.Decide(v)
	t.unread += fmt.Sprint(action) + t.padding
	return action, err
}

func (t *talker) Printed() (printed string) {
	printed, t.unread = t.unread, ""
	return printed
}

func entriesOf(t *testing.T, first bot.Strategy) []record.Entry {
	g, err := game.New(game.Config{Players: 3, Key: game.KeyOf("1"), Rules: game.Rules{MaxRounds: 20}})
	if err != nil {
		t.Fatal(err)
	}
	recorder, startErr := recording.Start(g, make([]record.Seat, 3))
	table := bot.Table{Watcher: recorder, Players: []*bot.Player{bot.NewPlayer(first), bot.NewPlayer(bot.Random()), bot.NewPlayer(bot.Random())}}
	_, playErr := table.Play(t.Context(), g)
	data, bytesErr := recorder.Bytes()
	data, packErr := recording.Unpack(recording.Pack(data))
	r, readErr := record.Read(bytes.NewReader(data))
	if err := errors.Join(startErr, playErr, bytesErr, packErr, readErr); err != nil || r.Verify() != nil {
		t.Fatal(err, r.Verify())
	}
	return r.Entries
}

func TestEachPrintStandsBesideItsOwnMove(t *testing.T) {
	printed := 0
	for _, e := range entriesOf(t, &talker{Strategy: bot.Aggressive(), moves: 30}) {
		want := ""
		if e.Fault != "" {
			want = "last words"
		} else if e.Seat == 0 && e.Action != game.Resign() {
			want = fmt.Sprint(e.Action)
		}
		if e.Printed != want {
			t.Errorf("line %d has the print %q, want %q", e.Line, e.Printed, want)
		}
		printed += min(len(want), 1)
	}
	if printed != 30 {
		t.Errorf("%d prints", printed)
	}
}

func TestAFloodIsCutButTheLastWordsAreKept(t *testing.T) {
	var all strings.Builder
	for _, e := range entriesOf(t, &talker{Strategy: bot.Aggressive(), moves: 30, padding: strings.Repeat(".", 20_000)}) {
		all.WriteString(e.Printed)
	}
	if got := all.String(); len(got) > 257<<10 || !strings.HasSuffix(got, "of what one bot prints.)last words") {
		t.Errorf("%d bytes, ending in %q", len(got), got[len(got)-80:])
	}
}
