package process

import (
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/game"
)

func TestOnlyTheFirstMapHasTheStartLimit(t *testing.T) {
	t.Parallel()
	b, v := start(t, scripted(t, "slow start 600ms"), Options{StartLimit: time.Minute, MoveLimit: 50 * time.Millisecond}), opening(t, nil)
	if err := b.Start(v, game.Key{}); err != nil {
		t.Fatal(err)
	}
	if err := b.Start(v, game.Key{}); err == nil || !strings.Contains(err.Error(), "within 50ms (--move-limit)") {
		t.Errorf("the second game: %v", err)
	}
}

func TestSlowMovesDrawOnTheBankWhichEachGameFills(t *testing.T) {
	t.Parallel()
	trace, v := new(transcript), opening(t, nil)
	b := start(t, scripted(t, "slow decide 110ms"), Options{StartLimit: time.Minute, MoveLimit: 10 * time.Millisecond, TimeBank: time.Minute, Trace: trace})
	for range 2 {
		if err := b.Start(v, game.Key{}); err != nil {
			t.Fatal(err)
		}
		if sent := trace.marked(">"); !strings.Contains(sent[len(sent)-1], `"time_bank_ms":60000,`) {
			t.Errorf("a game starts with %.100s", sent[len(sent)-1])
		}
		if _, err := b.Decide(v); err != nil || b.bank > time.Minute-100*time.Millisecond {
			t.Fatalf("%v is left: %v", b.bank, err)
		}
	}
	b = start(t, scripted(t, "slow decide 1m"), Options{StartLimit: time.Minute, MoveLimit: 10 * time.Millisecond, TimeBank: 90 * time.Millisecond})
	if _, err := b.Decide(v); err == nil || !strings.Contains(err.Error(), "within 10ms (--move-limit) and the 90ms left of --time-bank") {
		t.Errorf("with too little in the bank: %v", err)
	}
}
