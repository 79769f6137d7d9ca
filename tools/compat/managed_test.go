//go:build release

package compat_test

import (
	"context"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// refuses demands that a command fail with those words.
func (s sortie) refuses(t *testing.T, dir, words string, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute) // in case it serves after all
	defer cancel()
	cmd := exec.CommandContext(ctx, s.command(t, dir).Path, args...)
	if said, err := cmd.CombinedOutput(); err == nil || !strings.Contains(string(said), words) {
		t.Errorf("the %s program said %q, want a refusal saying %q", s.name, said, words)
	}
}

func TestAReleasedGameCanBeMendedAndTheReleaseThenAsksForAnUpgrade(t *testing.T) {
	released, present := both(t)
	data := t.TempDir()
	old := released.serve(t, data)
	game := old.create(1, object{"players": []string{"human", "human", "easy"}})
	old.play(game, 4)
	old.stop()

	s := present.serve(t, data)
	ann, bob := game.people[0], game.people[1]
	s.ask(ann, "/manage", object{"request": "1", "type": "bot", "seat": 2, "player": "random"})
	s.ask(bob, "/manage", object{"request": "2", "type": "draw"})
	s.ask(ann, "/manage", object{"request": "3", "type": "draw"})
	record := write(t, data, "drawn.jsonl", s.ask(ann, "/record", nil))
	present.verify(t, record, "--commitment", s.state(ann).Commitment)
	s.stop()

	released.refuses(t, data, "upgrade Sortie", "replay", record)
	released.refuses(t, data, "use a newer Sortie", "serve", "--addr", "127.0.0.1:0", "--data", data)
}
