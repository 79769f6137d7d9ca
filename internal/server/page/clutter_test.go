package page_test

import "testing"

func (b box) encloses(inner box) bool {
	return b.holds(point{X: inner.Left, Y: inner.Top}) && b.holds(point{X: inner.Right, Y: inner.Bottom})
}

func (b *browser) boxOf(selector string) box { return inspect[box](b, "boxOf", selector) }

func TestTheSmallestPhoneHasRoomForTheMapAndForEveryWayOn(t *testing.T) {
	s := newSite(t)
	p := s.sit(smallest, s.create(object{"players": []string{"human", passive, passive, passive}}))
	p.settle()
	if first, second := p.boxOf(".standings tbody tr"), p.boxOf(".standings tbody tr + tr"); first.Top != second.Top {
		t.Errorf("the players take a line each: %v and %v", first, second)
	}
	p.click("Game", "Resign", "Yes, resign")
	p.sees(".farewell", "Watch on")
	eventually(t, "the last way on is in view without scrolling", func() bool {
		return p.boxOf(".farewell").encloses(p.boxOf(".farewell .button:last-child"))
	})
}

func TestTheSmallestPhoneHasRoomForAReplaysPlayButton(t *testing.T) {
	s := newSite(t)
	in, _ := s.shortGame()
	b := s.open(smallest, "#/replay/"+in.ID)
	b.locate(".scrubber .primary")
	if play := b.boxOf(".scrubber .primary"); play.Right-play.Left < 50 {
		t.Errorf("the button is squeezed into %v", play)
	}
	b.fits("a replay")
}

func TestTheDiceLeaveTheMapOnceThePlayerTurnsToSomethingElse(t *testing.T) {
	s := newSite(t)
	ann, _, attack := s.duel(object{})
	p := s.sit(desktop, ann)
	p.settle()
	p.aim(attack)
	p.click("Roll")
	p.sees(".tray", "Bob")
	shown := func() bool { return inspect[string](p.browser, "styleOf", ".tray", "visibility") == "visible" }
	if !shown() {
		t.Error("the dice of the battle in hand are not shown")
	}
	if p.settle().Position.Phase == "occupy" {
		p.click("Move in")
		p.settle()
	}
	p.letGo()
	eventually(t, "the dice uncover the counters under them", func() bool { return !shown() })
}

func TestTheMapStaysPutWhenATargetIsPickedWithTheOptionsShown(t *testing.T) {
	s := newSite(t)
	for _, width := range []int64{1024, 1280} {
		in := s.create(object{"players": []string{"human", passive, passive}})
		opening := s.state(in)
		p := s.sit(screen{width, 720, false}, in)
		attack, _ := s.submit(in, placing(p.frontier(opening), opening.You.ToPlace)).bestTarget()
		p.settle()
		p.aim(attack)
		p.click("Options")
		p.locate("All in")
		aimed := p.boxOf(".board")
		p.letGo()
		if idle := p.boxOf(".board"); idle != aimed {
			t.Errorf("the map goes from %v to %v", idle, aimed)
		}
	}
}
