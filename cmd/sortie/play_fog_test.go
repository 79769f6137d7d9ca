//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestFogFallsBehindACoverAndEachRivalIsCoveredFromTheNext(t *testing.T) {
	t.Parallel()
	p := sitDown(t, t.TempDir(), "play", "defensive", "Ann=human", "Bob=human", "--fog", "on", "--setup", "deal", "--map", "random:18", "--seed", "1")
	setUp := p.await(`(Ann|Bob), \d+ to place> $`) + p.press("quick\r", `(Ann|Bob), \d+ to place> $`)
	if strings.Contains(setUp, "Pass the keyboard") {
		t.Errorf("the set-up is public, and needs no cover:\n%s", setUp)
	}
	if shared := p.press("quick\r", `keyboard to Ann, then press Enter. $`); strings.Contains(shared, "Round 1") {
		t.Errorf("the first turn is told while both are looking:\n%s", shared)
	}
	p.press("\r", `(?s)Round 1.*Ann, \d+ to place> $`)
	passed := p.press("auto defensive\r", `keyboard to Bob, then press Enter. $`)
	if _, left, cleared := strings.Cut(passed, clearScreen); !cleared || strings.Contains(left, "Ann") {
		t.Errorf("Ann's game is left on the screen:\n%q", passed)
	}
	p.press("\r", `(?s)Round 1.*Ann is now played by defensive.*Bob, \d+ to place> $`)
}
