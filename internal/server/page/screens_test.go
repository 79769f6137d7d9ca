package page_test

import "testing"

// audit checks that a screen is accessible and needs no scrolling sideways.
func (b *browser) audit(screen string) {
	b.t.Helper()
	b.fits(screen)
	b.accessible(screen)
}

var smallest = screen{320, 568, true}

func TestEveryPageIsAccessibleAndFitsTheSmallestPhone(t *testing.T) {
	s := newSite(t)
	b := s.open(smallest, "")
	b.locate("Expert")
	b.audit("the first page")
	b.click("How to play")
	b.audit("the help")
	b.click("Close", "Odds", "Go on to another territory")
	b.sees(".answer", "all 2 territories")
	b.audit("the odds")
	b.click("Without dice")
	b.sees(".explanation", "beats")
	b.audit("the odds without dice")
	b.click("Replay")
	b.locate("Choose a record")
	b.audit("opening a record")
	b.click("Sortie", "Play with friends", "All the rules", "By post")
	b.sees(".map-chooser", "42 territories in")
	b.audit("a new game")
	b.click("Create and invite")
	b.locate("Invitation link")
	b.audit("the lobby")
	b.click("Sortie")
	b.locate(".games a")
	b.audit("my games")

	in, _ := s.shortGame()
	b = s.open(smallest, "#/replay/"+in.ID)
	for _, tab := range []string{"Charts", "Luck", "Log", "Record"} {
		b.click(tab)
		b.audit("the replay's " + tab)
	}
	b = s.open(smallest, "#/nowhere")
	b.locate("Go to the start")
	b.audit("an error")
}

func TestEveryStageOfATurnIsAccessibleAndFitsTheSmallestPhone(t *testing.T) {
	s := newSite(t)
	p := s.sit(smallest, s.create(object{"players": []string{"human", passive, passive}, "turn_seconds": 86400})).hurry()
	checked := map[string]bool{}
	p.playUntil(func(now state) bool {
		if phase := now.Position.Phase; !checked[phase] {
			checked[phase] = true
			p.audit(phase)
		}
		return checked["occupy"] && now.Position.Phase == "attack" && len(now.You.Targets) > 0
	})
	attack, _ := p.settle().bestTarget()
	p.aim(attack)
	p.audit("a battle")
	p.click("End attacks")
	p.settle()
	p.audit("fortifying")
	for _, tab := range []string{"Log", "Cards", "Continents", "Game"} {
		p.click(tab)
		p.audit(tab)
	}
	p.click("Resign")
	p.audit("resigning")
}

func TestWritingOrdersIsAccessibleAndFitsTheSmallestPhone(t *testing.T) {
	s := newSite(t)
	ann, _ := s.pair(object{"rules": object{"mode": "simultaneous"}})
	p := s.sit(smallest, ann)
	now := p.settle()
	p.audit("deploying")
	from := p.frontier(now)
	p.placeAll(from)
	p.pick(from)
	p.audit("marching")
	p.click(".piece.choice")
	p.sees(".prompt", "Send ")
	p.audit("a column")
	p.click("Done", "List the orders")
	p.audit("the list of orders")
	p.click("Seal", "Chat")
	p.audit("the chat")
}
