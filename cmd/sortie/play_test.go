//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"
)

// player sits at a real terminal in which sortie runs.
type player struct {
	t      *testing.T
	cmd    *exec.Cmd
	tty    *os.File
	output chan []byte
	unread string
}

func sitDown(t *testing.T, dir string, args ...string) *player {
	return sitDownAt(t, &pty.Winsize{Rows: 40, Cols: 200}, dir, args...)
}

func sitDownAt(t *testing.T, size *pty.Winsize, dir string, args ...string) *player {
	cmd := exec.Command("sortie", args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TERM=xterm-256color", "NO_COLOR=", "XDG_STATE_HOME="+dir)
	tty, err := pty.StartWithSize(cmd, size)
	if err != nil {
		t.Fatal(err)
	}
	p := &player{t: t, cmd: cmd, tty: tty, output: make(chan []byte, 1<<12)}
	go func() {
		defer close(p.output)
		for {
			chunk := make([]byte, 4096)
			n, err := tty.Read(chunk)
			if p.output <- chunk[:n]; err != nil {
				return
			}
		}
	}()
	t.Cleanup(func() {
		cmd.Process.Kill()
		cmd.Wait()
		tty.Close()
	})
	return p
}

// await returns all that is written, escapes included, until its plain text matches a pattern.
func (p *player) await(pattern string) string {
	p.t.Helper()
	for wanted := regexp.MustCompile(pattern); !wanted.MatchString(ansi.Strip(p.unread)); {
		select {
		case chunk, open := <-p.output:
			if p.unread += string(chunk); !open {
				p.t.Fatalf("sortie ended without %q, after:\n%s", pattern, p.unread)
			}
		case <-time.After(2 * time.Minute):
			p.t.Fatalf("no %q, after:\n%s", pattern, p.unread)
		}
	}
	seen := p.unread
	p.unread = ""
	return seen
}

func (p *player) press(keys, untilPattern string) string {
	p.t.Helper()
	if _, err := p.tty.WriteString(keys); err != nil {
		p.t.Fatal(err)
	}
	return p.await(untilPattern)
}

const (
	upArrow     = "\x1b[A"
	ctrlC       = "\x03"
	clearScreen = ansi.EraseEntireScreen + ansi.EraseEntireDisplay
	anyPrompt   = `\n[^\n]*> $`
)

var againstBots = []string{"play", "human", "defensive", "defensive", "defensive", "--seed", "1", "--save", "game.jsonl"}

func TestATerminalHasColourCompletionAndHistoryAndCtrlCSaves(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := sitDown(t, dir, againstBots...)
	if opening := p.await(`3 to place> $`); !strings.Contains(opening, "\x1b[48;5;") {
		t.Errorf("the board has no colour:\n%q", opening)
	}
	p.press("plac\teas\t1\r", `(?s)Red places 1 army on Eastern Australia.*2 to place> $`)
	p.press(upArrow+"\r", `1 to place> $`)
	p.press(ctrlC, `sortie play --resume game.jsonl`)
	if err := p.cmd.Wait(); err != nil {
		t.Errorf("leaving failed: %v", err)
	}
	sitDown(t, dir, "play", "--resume", "game.jsonl").await(`(?s)R  6 Eastern Australia.*1 to place> $`)
}

func TestAKilledGameKeepsItsLastRollAndOnlyOneProcessHasASave(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := sitDown(t, dir, againstBots...)
	p.await(anyPrompt)
	p.press("p brazil\r", `end> $`)
	p.press("a brazil peru\r", `(?s)6 against 4: 74.5% to win.*dice \[3\]> $`)
	odds := regexp.MustCompile(`(\d) against (\d): [\d.]+%`).FindStringSubmatch(ansi.Strip(p.press("\r", `(?s) v .*dice \[3\]> $`)))
	sitDown(t, dir, "play", "--resume", "game.jsonl").await(`game.jsonl is in use`)
	p.cmd.Process.Signal(syscall.SIGKILL)
	p.cmd.Wait()

	p = sitDown(t, dir, "play", "--resume", "game.jsonl")
	p.await(anyPrompt)
	p.press("a brazil peru\r", odds[1]+" against "+odds[2])
	if info, err := os.Stat(filepath.Join(dir, "game.jsonl")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the save is not private: %v, %v", info, err)
	}
}

func TestOrdersAndTypedLinesAreGoneBeforeTheNextPersonSitsDown(t *testing.T) {
	t.Parallel()
	p := sitDown(t, t.TempDir(), "play", "Ann=human", "Bob=human", "defensive", "defensive", "--mode", "simultaneous", "--seed", "1")
	p.await(`keyboard to Ann, then press Enter. $`)
	p.press("\r", `Ann, 3 to place> $`)
	p.press("place brazil\r", `seal> $`)
	p.press("send brazil peru\r", `(?s)send 6 from Brazil.*seal> $`)
	_, screen, cleared := strings.Cut(p.press("seal\r", `keyboard to Bob, then press Enter. $`), clearScreen)
	screen += p.press("\r", `Bob, 3 to place> $`)
	screen += p.press(upArrow+upArrow+"\r", `(?s)"seal".*Bob, 3 to place> $`)
	if screen = ansi.Strip(screen); !cleared || strings.Contains(screen, "brazil") || !strings.Contains(screen, "A  4 Brazil") {
		t.Errorf("cleared: %v; Bob sees:\n%s", cleared, screen)
	}
	p.press("place alaska\r", `seal> $`)
	_, screen, _ = strings.Cut(p.press("seal\r", `keyboard to Ann, then press Enter. $`), clearScreen)
	if !strings.Contains(screen, "Battle in Peru") {
		t.Errorf("Ann is not told what happened:\n%s", screen)
	}
}

func TestAPersonWhoHasSealedCanReopenTheirOrders(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := sitDown(t, dir, "play", "Ann=human", "Bob=human", "defensive", "defensive", "--mode", "simultaneous", "--seed", "1", "--save", "game.jsonl")
	p.await(`keyboard to Ann, then press Enter. $`)
	p.press("\r", `Ann, 3 to place> $`)
	p.press("reopen bob\r", `(?s)Bob has not sealed.*> $`)
	p.press("place brazil\r", `seal> $`)
	p.press("seal\r", `keyboard to Bob, then press Enter. $`)
	p.press("\r", `Bob, 3 to place> $`)
	p.press("place alaska\r", `seal> $`)
	if screen := p.press("reopen ann\r", `keyboard to Ann, then press Enter. $`); !strings.Contains(screen, clearScreen) {
		t.Errorf("Bob's orders are left on the screen:\n%q", screen)
	}
	p.press("\r", `(?s)1\. place 3 on Brazil.*seal> $`)
	p.press("send brazil peru\r", `(?s)send 6 from Brazil.*seal> $`)
	p.press("seal\r", `keyboard to Bob, then press Enter. $`)
	p.press("\r", `(?s)1\. place 3 on Alaska.*seal> $`)
	p.press("seal\r", `(?s)Battle in Peru.*press Enter. $`)
	sitDown(t, dir, "replay", "game.jsonl").await(`Every move so far follows the rules`)
}

func TestTheBoardTheLossesAndTheHelpFitAScreenOf24Lines(t *testing.T) {
	t.Parallel()
	p := sitDownAt(t, &pty.Winsize{Rows: 24, Cols: 80}, t.TempDir(), "play", "human", "aggressive", "aggressive", "aggressive", "--seed", "1")
	shows := func(output string, wanted ...string) {
		t.Helper()
		lines := strings.Split(ansi.Strip(output), "\n")
		screen := strings.Join(lines[max(0, len(lines)-24):], "\n")
		for _, want := range wanted {
			if !strings.Contains(screen, want) {
				t.Errorf("no %q on the screen:\n%s", want, screen)
			}
		}
	}
	p.await(`3 to place> $`)
	shows(p.press("help\r", `(?s)Shorten.*place> $`), "place TERRITORY [N]  ", "quit")
	p.press("place brazil\r", `end> $`)
	shows(p.press("defend always\rend\r", `to place> $`), "North America +5", "You lost ")
}

func TestCardsAreClearedAwayBeforeAnotherPersonDefends(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	position := "players: Ann, Bob\nturn: Ann attack\n[position]\nAlaska: Ann 9\n*: Bob 2\n[hands]\nAnn: Peru, Japan\n"
	if err := os.WriteFile(filepath.Join(dir, "position.txt"), []byte(position), 0o600); err != nil {
		t.Fatal(err)
	}
	p := sitDown(t, dir, "play", "human", "human", "--position", "position.txt")
	if before := p.await(`keyboard to Ann, then press Enter. $`); strings.Contains(before, "Your cards") {
		t.Errorf("the cards are shown before Ann sits down:\n%s", before)
	}
	p.press("\r", `(?s)Your cards: \[1\] Peru.*end> $`)
	if screen := p.press("attack kam 3\r", `Bob, defend with 1 or 2 dice \[2\]> $`); !strings.Contains(screen, clearScreen) {
		t.Errorf("Ann's cards are left on the screen:\n%q", screen)
	}
}

func TestWholeGamesArePlayedToTheirEndsAtATerminal(t *testing.T) {
	t.Parallel()
	for _, mode := range []string{"turns", "simultaneous"} {
		dir := t.TempDir()
		p := sitDown(t, dir, "play", "human", "aggressive", "--map", "random:9", "--mode", mode, "--max-rounds", "30", "--seed", "1", "--save", "game.jsonl")
		const promptOrEnd = anyPrompt + `|--verify`
		screen := p.await(promptOrEnd)
		for !strings.Contains(screen, "--verify") {
			if strings.Contains(screen, "Seed") {
				t.Fatalf("the seed is told before the end:\n%s", screen)
			}
			command := "follow\r"
			if strings.HasSuffix(screen, "seal> ") {
				command = "seal\r"
			} else if strings.HasSuffix(screen, "Watching> ") {
				command = "watch all\r"
			}
			screen = p.press(command, promptOrEnd)
		}
		if !strings.Contains(screen, "Seed: 1") {
			t.Errorf("the seed is not told at the end:\n%s", screen)
		}
		sitDown(t, dir, "replay", "game.jsonl", "--verify").await(`Verified`)
	}
}

func TestASavedCommandRunsOnlyIfThePersonAgrees(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := sitDown(t, dir, "play", "human", "exec:sortie bot run aggressive", "--save", "game.jsonl")
	p.await(anyPrompt)
	p.press("quit\r", `--resume game.jsonl 'exec:sortie bot run aggressive'`)
	p.cmd.Wait()
	for answer, outcome := range map[string]string{"\r": "never starts a program", "y\r": `to place> $`} {
		p = sitDown(t, dir, "play", "--resume", "game.jsonl")
		p.await(`Run that command\? \[y/N\] $`)
		p.press(answer, outcome)
		p.cmd.Process.Signal(syscall.SIGTERM)
		p.cmd.Wait()
	}
}

func TestAFailedWriteShowsNoRollAndLeavesASaveThatGoesOn(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	run := func(input, script string) (string, error) {
		cmd := exec.Command("sh", "-c", script)
		cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	os.WriteFile(filepath.Join(dir, "position.txt"), []byte("players: Ann, Bob\nturn: Ann attack\n[position]\nAlaska: Ann 900\n*: Bob 500\n"), 0o600)
	if out, err := run("", "sortie play --position position.txt --save game.jsonl"); err != nil {
		t.Fatal(err, out)
	}
	before, _ := os.ReadFile(filepath.Join(dir, "game.jsonl"))

	// The limit, in blocks of 512 or 1,024 bytes, falls inside the line of hundreds of rolls.
	out, err := run("all-in alaska kamchatka\n", "ulimit -f $(($(wc -c < game.jsonl) / 512 + 1)); exec sortie play --resume game.jsonl")
	if err == nil || !strings.Contains(out, "the game cannot be saved: game.jsonl: file too large") || strings.Contains(out, "loses") {
		t.Errorf("got %v and:\n%s", err, out)
	}
	if after, _ := os.ReadFile(filepath.Join(dir, "game.jsonl")); !bytes.Equal(after, before) {
		t.Errorf("the save went from %d to %d bytes", len(before), len(after))
	}
	if out, err = run("all-in alaska kamchatka\n", "sortie play --resume game.jsonl"); err != nil || !strings.Contains(out, "Ann takes Kamchatka") {
		t.Errorf("got %v and:\n%s", err, out)
	}
}
