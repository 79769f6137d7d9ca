package page_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestTheFormFollowsTheRulesAndItsGameIsTheOneShown(t *testing.T) {
	s := newSite(t)
	b := s.open(desktop, "#/new")
	b.click("All the rules")
	b.choose("Cards", "Fixed")
	b.sees("details", "by their symbols")
	b.choose("Mode", "Simultaneous")
	b.sees("details", "armies may fight for another player")
	b.sees(".unmet", "Cards: None instead of Fixed")
	if shown := strings.Replace(b.text("details"), b.text(".unmet"), "", 1); strings.Contains(shown, "Cards") || strings.Contains(shown, "Dice") {
		t.Errorf("a simultaneous game is offered cards or dice: %s", shown)
	}
	b.fill("Rounds per income", "0")
	b.sees("details", "whole number from 1")
	if inspect[string](b, "styleOf", "[aria-invalid=true] + small", "color") == inspect[string](b, "styleOf", ".field > select + small", "color") {
		t.Error("a field's problem looks like another's help")
	}
	b.accessible("a refused rule")
	b.retype("Rounds per income", "5-")
	b.click("All the rules", "Start the game")
	b.isTold(`Rounds per income must be a whole number from 1`)
	if focused := inspect[string](b, "focused"); !strings.HasPrefix(focused, "Rounds per income") {
		t.Errorf("the refused field was folded away, and the focus has gone to %q", focused)
	}
	b.retype("Rounds per income", "3")
	b.click("Start the game")

	p := b.seated()
	if notice := p.text(".toast.bad"); notice != "" {
		t.Errorf("the game is still told %q", notice)
	}
	p.hurry()
	p.settle()
	played := ask[struct {
		Rules map[string]string
		Seats []struct{ Income int }
	}](s, "games/"+p.ID, p.Secret, nil)
	if r := played.Rules; r["mode"] != "simultaneous" || r["combat"] != "coalition" || r["cards"] != "none" || r["build-every"] != "3" {
		t.Errorf("the game has the rules %v", r)
	}
	for i, seat := range played.Seats {
		p.sees(fmt.Sprintf(".standings tr:nth-child(%d) [data-unit=income]", i+1), fmt.Sprint("+", seat.Income))
	}
	p.click("Game")
	p.sees(".facts", "Rounds per income3")
	p.sees(".proof", "A fair dealA secret key decides the deal.")
}
