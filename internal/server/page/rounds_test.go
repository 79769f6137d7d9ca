package page_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestEarlierRoundsAreSteppedThroughDuringASimultaneousGame(t *testing.T) {
	s := newSite(t)
	s.remembered = object{"pace": endlessPace}
	in := s.create(object{"players": []string{"human", "aggressive", "aggressive", "aggressive"}, "rules": object{"mode": "simultaneous"}})
	states := []state{s.atRest(in)}
	for round := 1; round <= 2; round++ {
		now := states[round-1]
		s.submit(in, placing(now.strongest(), now.You.ToPlace), object{"type": "seal"})
		eventually(t, "the round is resolved", func() bool { return s.state(in).Position.Round > round })
		states = append(states, s.atRest(in))
	}
	p := s.sit(screen{1280, 720, false}, in)
	p.settle()
	p.click("Look back")
	for round := 2; round > 0; round-- {
		p.sees(".prompt", fmt.Sprint("Looking back at round ", round))
		p.sees(".detail", fmt.Sprintf("You deployed %d armies", states[round-1].You.ToPlace))
		before, after := states[round-1].Position, states[round].Position
		if shown := inspect[[]string](p.browser, "holdings"); !slices.Equal(shown, holdings(after)) {
			t.Errorf("round %d is shown as %v, and left %v", round, shown, holdings(after))
		}
		for land, owner := range before.Owners {
			if lost := owner == 0 && after.Owners[land] != 0; lost != (p.text(fmt.Sprintf(`.badge[data-territory="%d"]`, land)) == "lost") {
				t.Errorf("round %d: territory %d passed from %d to %d, which its badge does not say", round, land, owner, after.Owners[land])
			}
		}
		p.press("[")
	}
	if !p.has(".arrow") {
		t.Error("the picture has no columns")
	}
	p.accessible("an earlier round")
	p.click("Watch it", "Pause")
	p.sees(".prompt", "Watch round 1 unfold")

	// The longest explanations are several sentences.
	cut, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](`{
		const detail = document.querySelector(".detail"), more = document.createTextNode("A long explanation. ".repeat(30));
		detail.append(more);
		const cut = detail.scrollHeight > detail.clientHeight + 1 || detail.getBoundingClientRect().bottom > innerHeight;
		more.remove();
		cut }`))
	if cut || err != nil {
		t.Errorf("a long explanation is cut off (%v)", err)
	}
	p.click("Skip", "Back to round 3")
	p.sees(".prompt", "Deploy")
}
