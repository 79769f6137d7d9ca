package page_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// drafting seats Ann in a simultaneous game on the hexagon, with her income deployed on the base.
func (s *site) drafting(on screen) (p player, base int, enemies []int) {
	ann, _ := s.pair(s.onHexagon(object{"mode": "simultaneous"}))
	now := s.state(ann)
	s.submit(ann, placing(now.strongest(), now.You.ToPlace))
	p = s.sit(on, ann)
	p.sees(".prompt", "Pick where to march")
	return p, now.strongest(), now.others()
}

// columns returns the sizes of the columns that the server has, by their targets.
func (p player) columns() map[int]int {
	sizes := map[int]int{}
	for _, order := range p.state(p.seat).Position.Seats[p.Seat].Orders {
		if order.Type == "send" {
			sizes[int(*order.To)] = *order.Armies
		}
	}
	return sizes
}

func TestColumnsAreDraggedSplitAndChangedByTheirArrows(t *testing.T) {
	p, base, enemies := newSite(t).drafting(desktop)
	drag := func(target, columns int) {
		from, to := p.locate(territory(base)), p.locate(territory(target))
		p.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
		eventually(t, "the column is saved", func() bool { return len(p.columns()) == columns })
	}
	drag(enemies[0], 1)
	all := p.columns()[enemies[0]]
	drag(enemies[1], 2)
	want := map[int]int{enemies[0]: all - all/2, enemies[1]: all / 2}
	if got := p.columns(); !maps.Equal(got, want) {
		t.Fatalf("%d armies are split as %v", all, got)
	}

	p.click("Done", ".arrow rect")
	p.sees(".prompt", fmt.Sprintf("Send %d armies", want[enemies[0]]))
	p.retype(".stepper input", "0c")
	p.sees(".problem", "from 1 to")
	p.retype(".stepper input", "2\r")
	p.sees(".detail", "Your orders are saved")
	now := p.state(p.seat)
	home := now.Position.Armies[base] + *now.Position.Seats[0].Orders[0].Armies - 2 - all/2
	if shown := p.text(territory(base)); shown != fmt.Sprint(home) {
		t.Errorf("%d stay at home, and the counter shows %s", home, shown)
	}
	if want[enemies[0]] = 2; !maps.Equal(p.columns(), want) {
		t.Errorf("the columns are %v, want %v", p.columns(), want)
	}
}

func TestAColumnToATeammateIsNoAttack(t *testing.T) {
	s := newSite(t)
	game := s.onHexagon(object{"mode": "simultaneous", "teams": "2"})
	game["players"] = []string{"human", passive, passive, passive}
	ann := s.create(game)
	now := s.atRest(ann)
	s.submit(ann, placing(now.strongest(), now.You.ToPlace))
	p := s.sit(desktop, ann)
	p.sees(".prompt", "Pick where to march")
	p.march(now.strongest(), slices.Index(now.Position.Owners, 2))
	p.sees(".detail", "They become Yellow's")
}

func TestUnsavedOrdersSaySoAreTriedAgainAndOutlastAReload(t *testing.T) {
	p, base, enemies := newSite(t).drafting(desktop)
	drawOffline := func(target int) {
		p.cutOff("/actions")
		p.march(base, target)
		p.click("Done")
		p.sees(".problem", "Your orders are not saved yet")
		if shown := p.text(".dock"); strings.Contains(shown, "orders are saved") {
			t.Errorf("the dock says %q", shown)
		}
	}
	saved := func(columns int) {
		p.sees(".detail", "Your orders are saved")
		if got := p.columns(); len(got) != columns {
			t.Fatalf("the server has the columns %v, want %d", got, columns)
		}
	}
	drawOffline(enemies[0])
	p.cutOff("")
	saved(1)
	drawOffline(enemies[1])
	p.do(chromedp.Reload())
	saved(2)
}

func TestOldOrdersAreNotSealedOverNewerOnes(t *testing.T) {
	s := newSite(t)
	p, base, enemies := s.drafting(phone)
	p.march(base, enemies[0])
	p.click("Done")
	p.sees(".detail", "Your orders are saved")
	income := *s.state(p.seat).Position.Seats[0].Orders[0].Armies
	elsewhere := func(armies int) {
		s.submit(p.seat, object{"type": "clear_orders"}, placing(base, income), object{"type": "send", "from": base, "to": enemies[1], "armies": armies})
	}
	elsewhere(1)
	p.isTold("changed elsewhere")

	// Now the page hears nothing, as when a phone has been asleep.
	p.offline, p.outdated = true, true
	p.cutOff("/stream")
	s.stop()
	s.start()
	elsewhere(2)
	p.click("Seal orders")
	p.sees(".prompt", "changed elsewhere")
	p.fits("the choice of orders")
	p.click("Keep these", "Seal orders")
	p.sees(".prompt", "Sealed")
	if got := p.columns(); !maps.Equal(got, map[int]int{enemies[1]: 2}) {
		t.Errorf("the columns sealed are %v", got)
	}
}

func TestAPauseKeepsTheSavedOrdersOnTheMapAndTellsOfThoseItRefused(t *testing.T) {
	p, base, enemies := newSite(t).drafting(desktop)
	p.offline, p.outdated = true, true
	deployed := p.text(territory(base))
	p.cutOff("/actions")
	p.march(base, enemies[0])
	ask[state](p.site, "games/"+p.ID+"/manage", p.Secret, object{"request": "break", "type": "pause"})
	p.sees(".prompt", "The game is paused")
	p.cutOff("")
	p.sees(".detail", "Your changes were not saved")
	if shown := p.text(territory(base)); shown != deployed {
		t.Errorf("the counter shows %s, and before the pause %s", shown, deployed)
	}
	p.click("Let it go on", "Use mine")
	eventually(t, "the column is saved", func() bool { return len(p.columns()) == 1 })
}
