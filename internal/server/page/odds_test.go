package page_test

import (
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestTheCalculatorGivesAMessageAndNoFigureForBadInput(t *testing.T) {
	b := newSite(t).open(desktop, "#/odds")
	b.sees(".figure", "%")
	b.accessible("the odds")
	for _, typed := range []string{"0", "-3", "abc", "20000", "2.5", ""} {
		b.retype("Attackers", kb.Backspace+typed)
		b.sees(".answer", "a whole number from 1 to 10,000")
		if shown := inspect[string](b, "valueOf", "Attackers"); shown != typed || b.text(".figure") != "" {
			t.Errorf("after typing %q the field shows %q, beside the figure %q", typed, shown, b.text(".figure"))
		}
	}
	b.accessible("bad input")

	// An answer that comes while a field is empty does not fill it.
	b.press("12" + kb.Backspace + kb.Backspace)
	b.sees(".answer", "Attackers: Type")
	b.press("8")
	b.sees(".figure", "%")
	if shown := inspect[string](b, "valueOf", "Attackers"); shown != "8" {
		t.Errorf("typing 8 gave %s", shown)
	}
	b.retype("Stop at", "8")
	b.sees(".answer", "Stop at: Type a whole number from 0 to 7")
}

func TestTheDicelessCalculatorSaysWhySupportIsVoid(t *testing.T) {
	b := newSite(t).open(desktop, "#/odds")
	b.click("Without dice")
	b.choose("Whom Attacker 1 fights for", "For defender")
	b.sees(".explanation", "Attacker 2 (1) does not fight: support counts only for a force that fights for itself, and Attacker 1 is a supporter too")
	b.accessible("the odds without dice")
	b.retype("Defender", "none")
	b.sees(".answer", "Defender: Type a whole number")
	if b.text(".answer h2") != "" {
		t.Error("a result stands beside bad input")
	}
}
