package page_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// Territories of the classic map.
const alaska, kamchatka, argentina, peru = 0, 37, 12, 10

type box struct{ Left, Top, Right, Bottom float64 }

func (b box) middle() point { return point{X: (b.Left + b.Right) / 2, Y: (b.Top + b.Bottom) / 2} }

func (b box) holds(p point) bool {
	return b.Left <= p.X && p.X <= b.Right && b.Top <= p.Y && p.Y <= b.Bottom
}

func (b *browser) counterAt(t int) point {
	return inspect[box](b, "boxOf", territory(t)+" .halo").middle()
}

// shows reports whether a territory's counter is within the map's window.
func (b *browser) shows(t int) bool { return inspect[box](b, "boxOf", ".board").holds(b.counterAt(t)) }

// dealt returns a new classic game whose opening is as wanted.
func (s *site) dealt(wanted func(state) bool) (seat, state) {
	for {
		in := s.create(object{"players": []string{"human", passive}, "rules": object{"neutral": "off"}})
		if opening := s.state(in); wanted(opening) {
			return in, opening
		}
	}
}

func TestAPhoneOpensOnThePlayersFrontAndNoSheetCoversTheMap(t *testing.T) {
	s := newSite(t)
	p := s.sit(screen{390, 844, true}, s.create(object{"players": []string{"human", passive, passive, passive}}))
	now := p.settle()
	view := inspect[[]float64](p.browser, "viewBox")
	if view[2] > 700 || view[3] > 760 || p.text(".captions") == "" {
		t.Errorf("the map, which is 1210 by 712, is seen through %v, with the names %q", view, p.text(".captions"))
	}
	own := 0
	for land, owner := range now.Position.Owners {
		if owner == 0 && p.shows(land) {
			own++
		}
	}
	if own < 3 {
		t.Errorf("only %d of the player's territories are in view", own)
	}

	p.click("Continents", "South America")
	eventually(t, "South America is in view", func() bool { return p.shows(argentina) && p.shows(peru) })
	if board, sheet := inspect[box](p.browser, "boxOf", ".board"), inspect[box](p.browser, "boxOf", ".tab-body"); sheet.Top < board.Bottom {
		t.Errorf("the sheet at %v covers the map at %v", sheet, board)
	}
	p.accessible("a phone's sheet")
}

func TestABadgeDoesNotTakeTheTapOfItsNeighbour(t *testing.T) {
	s := newSite(t)
	in, _ := s.dealt(func(o state) bool { return o.Position.Owners[argentina] == 0 && o.Position.Owners[peru] == 0 })
	p := s.sit(phone, in)
	p.settle()
	p.click("Whole map")
	for _, land := range []int{argentina, peru} {
		inspect[bool](p.browser, "painted")
		at := p.counterAt(land)
		p.do(chromedp.TapXY(at.X, at.Y))
		p.sees(fmt.Sprintf(`.badge[data-territory="%d"]`, land), "+1")
	}
}

func TestATargetBeyondThePhonesEdgeIsSignpostedAndThenKeptInView(t *testing.T) {
	s := newSite(t)
	in, opening := s.dealt(func(o state) bool { return o.Position.Owners[alaska] == 0 && o.Position.Owners[kamchatka] != 0 })
	s.submit(in, placing(alaska, opening.You.ToPlace))
	p := s.sit(phone, in)
	p.settle()
	p.pick(alaska)
	p.sees(".signpost", "Kamchatka")
	p.accessible("a signpost")
	p.click(".signpost")
	p.sees(".prompt", "Attack Kamchatka from Alaska")
	eventually(t, "Kamchatka is in view, and Alaska signposted", func() bool {
		return p.shows(kamchatka) && strings.Contains(p.text(".signpost"), "Alaska")
	})
}

func TestAPhoneShowsEveryColumnOfAHint(t *testing.T) {
	s := newSite(t)
	p := s.sit(phone, s.create(object{"players": []string{"human", passive, passive}, "rules": object{"mode": "simultaneous"}}))
	p.settle()
	p.click("Hint")
	p.locate("Do it")
	eventually(t, "every column is in view", func() bool {
		return inspect[bool](p.browser, `(() => all(".arrow-body").every((arrow) => {
			const { left, right } = arrow.getBoundingClientRect();
			return right > 0 && left < innerWidth;
		}))`)
	})
}
