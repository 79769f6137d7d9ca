package page_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func (b *browser) fits(screen string) {
	b.t.Helper()
	if cut := inspect[[]string](b, "overflow"); len(cut) > 0 {
		b.t.Errorf("%s: %q does not fit %d by %d", screen, cut, b.width, b.height)
	}
}

func TestATurnIsPlayedByTouchOnAPhone(t *testing.T) {
	s := newSite(t)
	game := object{"players": []string{"human", passive, passive, passive, passive}, "name": "Ann of the Long Name", "turn_seconds": 86400}
	p := s.sit(phone, s.create(game)).hurry()
	p.playUntil(func(now state) bool {
		p.fits(now.Position.Phase)
		return now.Position.Conquered
	})
	attack, _ := p.playUntil(inPhase("attack")).bestTarget()
	p.aim(attack)
	p.fits("a battle")
	p.click("End attacks")
	p.settle()
	p.fits("fortifying")
	p.click("End turn")
	p.settle()
	for _, tab := range []string{"Log", "Cards", "Continents", "Game"} {
		p.click(tab)
		p.fits(tab)
	}
	p.click("Resign", "Yes, resign", "Replay and charts")
	p.locate("Play")
	p.fits("the replay")
	for page, sign := range map[string]string{"New game": "Start the game", "Odds": "Attackers", "Sortie": ".games a"} {
		p.click(page)
		p.locate(sign)
		p.fits(page)
	}
}

// reach presses a key until the focus is on a control or a territory.
func (b *browser) reach(wanted, key string) {
	b.t.Helper()
	for range 60 {
		if b.press(key); inspect[string](b, "focused") == wanted {
			return
		}
	}
	b.t.Fatalf("the key %q never reaches %s", key, wanted)
}

func TestATurnIsPlayedByKeyboardAlone(t *testing.T) {
	b := newSite(t).open(desktop, "")
	b.locate("Play against bots")
	b.reach("Play against bots", kb.Tab)
	b.press(kb.Enter)
	p := b.seated()
	now := p.settle()
	pick := func(t int, options ...chromedp.KeyOption) {
		p.reach(strconv.Itoa(t), "n")
		p.press(kb.Enter, options...)
	}

	p.reach("0", kb.Tab)
	if p.press(kb.ArrowRight); inspect[string](b, "focused") == "0" {
		t.Error("the right arrow does not leave Alaska")
	}
	attack, _ := now.bestTarget()
	pick(attack.From, chromedp.KeyModifiers(kb.ModifierShift))
	p.press("c")
	p.settle()
	pick(attack.From)
	pick(attack.To)
	p.press("b")
	if p.settle().Position.Phase == "occupy" {
		p.press(",c")
		p.settle()
	}
	if len(p.events(p.seat, "battle")) != 1 {
		t.Fatal("no battle was fought")
	}
	p.press("e")
	for _, way := range p.settle().You.Fortify {
		if len(way.To) > 0 {
			pick(way.From)
			pick(way.To[0])
			p.press("c")
			p.sees(".log", "moves")
			return
		}
	}
	p.press("e")
	p.sees(".prompt", "is playing")
}

func TestOwnersAreToldApartInGreyscale(t *testing.T) {
	s := newSite(t)
	type counter struct {
		Owner, Shape string
		Face, Number float64
	}
	var counters []counter
	for _, rivals := range []int{7, 1} { // all eight seats, and then the neutral side
		p := s.sit(desktop, s.create(object{"players": strings.Fields("human" + strings.Repeat(" random", rivals))}))
		p.settle()
		counters = append(counters, inspect[[]counter](p.browser, "counters")...)
	}
	owners := map[string]bool{}
	for _, a := range counters {
		owners[a.Owner] = true
		if contrast := (max(a.Face, a.Number) + 0.05) / (min(a.Face, a.Number) + 0.05); contrast < 4.5 {
			t.Fatalf("seat %s's number has a contrast of only %.1f", a.Owner, contrast)
		}
		for _, b := range counters {
			differing := 0
			for i := range a.Shape {
				if a.Shape[i] != b.Shape[i] {
					differing++
				}
			}
			share := float64(differing) / float64(strings.Count(a.Shape, "1"))
			if a.Owner == b.Owner && share > 0 || a.Owner != b.Owner && share < 0.08 {
				t.Fatalf("the counters of seats %s and %s differ in %.0f%% of their shape", a.Owner, b.Owner, 100*share)
			}
		}
	}
	if len(owners) != 9 {
		t.Errorf("%d owners were compared, want 9", len(owners))
	}
}

func TestTheThemeIsRememberedAndTheMapZoomsAndPans(t *testing.T) {
	s := newSite(t)
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive}}))
	before := p.settle()
	light := inspect[string](p.browser, "styleOf", "body", "backgroundColor")
	p.click("Dark theme")
	p.do(chromedp.Reload())
	p.settle()
	if inspect[string](p.browser, "styleOf", "body", "backgroundColor") == light {
		t.Error("the page is light again after a reload")
	}

	whole := inspect[[]float64](p.browser, "viewBox")
	at := p.locate(territory(before.strongest()))
	p.do(chromedp.DragAndDropXY(at.X, at.Y, at.X+30, at.Y))
	p.settle() // a drag places no army
	p.click("Zoom in", "Zoom in")
	near := inspect[[]float64](p.browser, "viewBox")
	p.do(chromedp.DragAndDropXY(400, 300, 300, 300))
	if moved := inspect[[]float64](p.browser, "viewBox"); near[2] >= whole[2] || moved[0] <= near[0] {
		t.Errorf("the view went from %v to %v, and then to %v", whole, near, moved)
	}
}
