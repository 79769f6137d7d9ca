//go:build unix

package terminal

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/creack/pty"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/positionfile"
)

// ttyBuffer is a buffer that passes for a terminal.
type ttyBuffer struct {
	*bytes.Buffer
	tty *os.File
}

func (b ttyBuffer) Fd() uintptr { return b.tty.Fd() }

func TestAConsoleThatRefusesEscapesGetsNoneAndStillHidesCards(t *testing.T) {
	const (
		rows     = 30
		position = "players: Ann, Bob\nturn: Ann attack\n[position]\nAlaska: Ann 9\n*: Bob 2\n[hands]\nAnn: Peru, Japan\n"
		wiped    = "<wiped>"
	)
	t.Setenv("TERM", "xterm")
	control, tty, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer control.Close()
	defer tty.Close()
	must(0, pty.Setsize(tty, &pty.Winsize{Rows: rows, Cols: 200}))

	for canWipe, cover := range map[bool]string{true: wiped, false: strings.Repeat("\n", rows)} {
		keyboard, screen := ttyBuffer{bytes.NewBufferString("\nattack kam 3\n"), tty}, ttyBuffer{new(bytes.Buffer), tty}
		old := platform{
			enableEscapes: func(int) bool { return false },
			wipe: func(int) bool {
				if canWipe {
					screen.WriteString(wiped)
				}
				return canWipe
			},
		}
		file := must(positionfile.Parse(must(positionfile.Open("-", strings.NewReader(position)))))
		options := Options{Console: old.newConsole(keyboard, screen, true), SavePath: t.TempDir() + "/game.jsonl"}
		must(0, Play(t.Context(), options, must(game.New(file.Config(game.KeyOf("1")))), playersOf("human", "human"), "1"))

		_, afterCards, _ := strings.Cut(screen.String(), "Your cards: [1] Peru")
		beforeDefence, _, asked := strings.Cut(afterCards, "defend with 1 or 2 dice")
		if !asked || !strings.Contains(beforeDefence, cover) || strings.Contains(screen.String(), "\x1b") {
			t.Errorf("with wiping %v, the screen got:\n%q", canWipe, screen)
		}
	}
}
