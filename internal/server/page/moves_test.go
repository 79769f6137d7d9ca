package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/sortie/sortie/odds"
)

const numberField = `.stepper input`

func TestANumberThatIsNotAllowedIsNeverReplacedByAnother(t *testing.T) {
	s := newSite(t)
	ann, _, attack := s.duel(object{})
	taken := s.submit(ann, object{"type": "attack", "from": attack.From, "to": attack.To, "stop_at": 0})
	p := s.sit(desktop, ann)
	p.settle()
	p.retype(numberField, "1")
	p.press("c" + kb.Enter)
	p.pick(attack.To)
	p.sees(".problem", "from 3 to")
	if shown := inspect[string](p.browser, "valueOf", numberField); shown != "1" || s.state(ann).Version != taken.Version {
		t.Fatalf("the field shows %q, and the game is at version %d, from %d", shown, s.state(ann).Version, taken.Version)
	}
	p.retype(numberField, "12"+kb.Enter)
	p.sees(".prompt", "Pick")
	if moved := p.settle().Position.Armies[attack.To]; moved != 12 {
		t.Errorf("%d moved in", moved)
	}
}

func TestNoButtonIgnoresTheOptionsBesideIt(t *testing.T) {
	s := newSite(t)
	ann, _, attack := s.duel(object{})
	p := s.sit(phone, ann)
	before := p.settle()
	p.aim(attack)
	if shown := p.text(".controls"); strings.Contains(shown, "All in") || strings.Contains(shown, "Stop at") {
		t.Errorf("before they are wanted the controls are %q", shown)
	}
	p.click("Options")
	p.retype(numberField, "6")
	p.sees(".detail", "before you are down to 6")
	p.fits("the finer controls")
	p.press("a")
	p.click("1")
	p.sees(".detail", "one roll of 1 die")
	p.press("b")
	if p.settle().Version != before.Version {
		t.Errorf("All in fought on past the stop, or Blitz with more dice than chosen: %s", asJSON(s.events(ann, "battle")))
	}
}

func TestTheOddsOfABlitzThatStopsCountAThirdDefenceDie(t *testing.T) {
	s := newSite(t)
	ann, bob, attack := s.duel(object{"defence-dice": "3"})
	attack.To = s.state(bob).strongest() // about as large, so that two dice would give an even chance and three give hardly any
	p := s.sit(desktop, ann)
	armies := p.settle().Position.Armies
	attackers, defenders := armies[attack.From]-1, armies[attack.To]
	p.aim(attack)
	p.click("Options")
	p.retype(numberField, "2")
	want, err := odds.BattleAgainst(attackers, defenders, 2, 3)
	if err != nil {
		t.Fatal(err)
	}
	shown := fmt.Sprintf("%.1f%%", 100*want.Win)
	if want.Win < 0.001 {
		shown = "<0.1%"
	}
	p.sees(".detail", ": "+shown+" to win before")
}

func TestAPickUnderAHintSendsNothingAndTheHintSaysItsStop(t *testing.T) {
	s := newSite(t)
	ann, _, attack := s.duel(object{})
	p := s.sit(desktop, ann)
	before := p.settle()
	p.aim(attack)
	p.click("Hint")
	p.sees(".detail", "until it falls or you")
	p.pick(attack.To)
	p.sees(".detail", " against ")
	if p.settle().Version != before.Version {
		t.Error("the pick attacked")
	}
}

func TestAPlacingHintGoesOnFromTheArmiesPlaced(t *testing.T) {
	s := newSite(t)
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive, passive}}))
	before := p.settle()
	mine := slices.Index(before.Position.Owners, 0)
	p.pick(mine)
	p.click("Hint")
	p.locate("Do it")
	shown := inspect[[]string](p.browser, "holdings")
	p.click("Do it")
	after := p.settle().Position
	if after.Phase != "attack" || after.Armies[mine] == before.Position.Armies[mine] || !slices.Equal(holdings(after), shown) {
		t.Errorf("with one army on territory %d the hint showed %v, and led to %v", mine, shown, holdings(after))
	}
}

func TestBlitzLeavesEachRollToADefenderWhoAsks(t *testing.T) {
	s := newSite(t)
	ann, bob, attack := s.duel(object{})
	attack.To = s.submit(bob, object{"type": "defend_most", "always": false}).strongest()
	p := s.sit(desktop, ann)
	p.settle()
	p.aim(attack)
	p.click("Options")
	p.sees(".detail", "Bob chooses dice for each roll, but not against All in")
	answer := func() {
		eventually(t, "Bob is asked", func() bool { return s.state(bob).Position.Phase == "defend" })
		s.submit(bob, object{"type": "defend", "dice": 1})
	}

	// A roll against one die costs one army at most, so the blitz ends exactly at its stop.
	stop := s.state(ann).Position.Armies[attack.From] - 3
	p.retype(numberField, fmt.Sprint(stop)+"b")
	for s.state(ann).Position.Armies[attack.From]-1 > stop {
		answer()
	}
	p.sees(".detail", fmt.Sprintf("%d against", stop))
	if phase := p.settle().Position.Phase; phase != "attack" {
		t.Fatalf("after its stop the blitz is in the phase %s", phase)
	}

	p.retype(numberField, "0b")
	p.sees(".prompt", "Waiting for Bob")
	p.click("Stop after this roll")
	answer()
	p.sees(".detail", " against ")
	if phase := p.settle().Position.Phase; phase != "attack" {
		t.Errorf("once stopped the blitz is in the phase %s", phase)
	}
}

func TestALevelLeavesTheDiceToAPersonWhoTicksTheBox(t *testing.T) {
	s := newSite(t)
	game := s.onHexagon(object{})
	game["players"] = []string{"human", "hard"}
	ann := s.create(game)
	p := s.sit(desktop, ann)
	p.click("Game", "Instant", "Let me choose my defence dice")
	eventually(t, "the server knows", func() bool { return !s.state(ann).Position.Seats[0].DefendsMost })
	for now := s.atRest(ann); now.Position.Phase != "defend"; {
		if now.Status == "over" {
			t.Fatal("the game is over, and Ann was never asked")
		}
		now = s.submit(ann, placing(now.strongest(), now.You.ToPlace), object{"type": "end_turn"})
	}
	earlier := len(s.events(ann, "battle"))
	p.settle()
	p.click("One die")
	eventually(t, "the roll is made", func() bool { return len(s.events(ann, "battle")) > earlier })
	if rolls := s.events(ann, "battle")[earlier].Rolls; len(rolls) != 1 || len(rolls[0].Defence) != 1 {
		t.Errorf("the rolls are %s", asJSON(rolls))
	}
}

func TestTheKeyboardsFocusIsNeverLost(t *testing.T) {
	s := newSite(t)
	ann, bob, attack := s.duel(object{})
	p := s.sit(desktop, ann).hurry()
	p.settle()
	enter := func(control, next string) {
		t.Helper()
		if inspect[string](p.browser, "focused") != control {
			p.reach(control, kb.Tab)
		}
		p.press(kb.Enter)
		eventually(t, "after "+control+" the ring is on "+next, func() bool { return p.has(next + ":focus-visible") })
		p.settle()
	}
	p.aim(attack)
	enter("BlitzB", ".controls .primary[aria-keyshortcuts=c]")
	enter("Move inC", ".piece.choice")
	enter("End attacksE", ".piece.choice")
	enter("End turnE", ".prompt")
	now := s.state(bob)
	s.submit(bob, placing(now.strongest(), now.You.ToPlace), object{"type": "end_turn"})
	eventually(t, "the ring is back on the map", func() bool { return p.has(".piece.choice:focus-visible") })
	p.press(strings.Repeat(kb.Enter, p.settle().You.ToPlace))
	p.reach("ConfirmC", kb.Tab)
	p.press(kb.Enter)
	p.sees(".stages [aria-current]", "Attack")
	eventually(t, "the ring shows after Confirm", func() bool { return p.has(".piece.choice:focus-visible") })
}
