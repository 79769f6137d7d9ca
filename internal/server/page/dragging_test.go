package page_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

func (b *browser) dragAlong(path ...point) {
	b.t.Helper()
	b.do(chromedp.MouseEvent("mousePressed", path[0].X, path[0].Y, chromedp.ButtonLeft))
	for _, at := range path[1:] {
		b.do(chromedp.MouseEvent("mouseMoved", at.X, at.Y, chromedp.ButtonLeft))
	}
	last := path[len(path)-1]
	b.do(chromedp.MouseEvent("mouseReleased", last.X, last.Y, chromedp.ButtonLeft))
}

// gesture is a run of touches. They carry their own times, so a busy machine makes it no slower.
type gesture struct {
	*browser
	when time.Time
}

// fingers are where each finger is, by its number.
type fingers map[int]point

// touch puts down, moves or lifts fingers.
func (g *gesture) touch(kind input.DispatchTouchEventType, which fingers) {
	g.t.Helper()
	g.when = g.when.Add(4 * time.Millisecond)
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}, Timestamp: input.TimeSinceEpoch(g.when.UnixMicro()) / 1e6}
	for i, at := range which {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	if _, err := chromedp.Call(g.ctx, input.DispatchTouchEvent, event); err != nil {
		g.t.Fatal(err)
	}
}

// sweep moves the first finger along a path, and lifts it at speed.
func (g *gesture) sweep(path ...point) {
	g.t.Helper()
	const steps = 4
	for i, to := range path[1:] {
		for from, step := path[i], 1.0; step <= steps; step++ {
			g.touch("touchMove", fingers{1: {X: from.X + (to.X-from.X)*step/steps, Y: from.Y + (to.Y-from.Y)*step/steps}})
		}
	}
	g.touch("touchEnd", nil)
}

func (b *browser) flick(path ...point) {
	b.t.Helper()
	g := gesture{b, time.Now()}
	g.touch("touchStart", fingers{1: path[0]})
	g.sweep(path...)
}

// pinchAndFlick spreads two fingers on the map, slowly at first, lifts one, and flicks with the other.
func (b *browser) pinchAndFlick() {
	b.t.Helper()
	middle := inspect[box](b, "boxOf", ".surface").middle()
	beside := func(dx float64) point { return point{X: middle.X + dx, Y: middle.Y} }
	g := gesture{b, time.Now()}
	g.touch("touchStart", fingers{1: beside(-20)})
	g.touch("touchStart", fingers{1: beside(-20), 2: beside(20)})
	g.touch("touchMove", fingers{1: beside(-22), 2: beside(22)})
	g.touch("touchMove", fingers{1: beside(-24), 2: beside(24)})
	g.touch("touchMove", fingers{1: beside(-26), 2: beside(26)})
	g.touch("touchMove", fingers{1: beside(-60), 2: beside(60)})
	g.touch("touchEnd", fingers{2: beside(60)})
	g.sweep(beside(-60), beside(60))
}

// flickAcross flicks through the middle of an element, from right to left.
func (b *browser) flickAcross(selector string) {
	b.t.Helper()
	b.locate(selector)
	area := inspect[box](b, "boxOf", selector)
	y, inset := area.middle().Y, (area.Right-area.Left)/5
	b.flick(point{X: area.Right - inset, Y: y}, point{X: area.Left + inset, Y: y})
}

func TestTheTapAfterAFlickIsNotLost(t *testing.T) {
	s := newSite(t)
	in, _ := s.shortGame()
	b := s.open(phone, "#/replay/"+in.ID)
	b.click("Charts")
	pressed := false
	tapAfter := func(flicked string) {
		b.click("Colour by continent")
		pressed = !pressed
		eventually(t, "the tap after a flick of "+flicked+" has counted", func() bool {
			return pressed == (inspect[*point](b, "locate", `.board-tools [aria-pressed="true"]`) != nil)
		})
	}
	for _, flicked := range []string{".surface", ".chart", ".scrubber [type=range]"} {
		b.flickAcross(flicked)
		tapAfter(flicked)
	}
	b.pinchAndFlick()
	tapAfter("a pinched map")
}

func TestAFingerMovesAReplaySidewaysButNotByScrolling(t *testing.T) {
	s := newSite(t)
	in, _ := s.shortGame()
	b := s.open(phone, "#/replay/"+in.ID)
	start := b.locate("Moment in the game")
	track := inspect[box](b, "boxOf", ".scrubber [type=range]")
	b.flick(start, point{X: track.Right + 5, Y: start.Y + 20})
	b.sees(".caption", "after the full 4 rounds")
	b.flick(start, point{X: track.Left, Y: start.Y})
	b.sees(".caption", "about to begin")

	b.click("Charts")
	b.click(".chart")
	eventually(t, "a tap on the chart has moved the replay", func() bool { return !strings.Contains(b.text(".caption"), "about to begin") })
	b.flick(b.locate(".chart"), point{X: 1, Y: b.locate(".chart").Y})
	b.sees(".caption", "about to begin")
	chart := b.locate(".chart")
	b.flick(chart, point{X: chart.X + 10, Y: chart.Y - 60})
	eventually(t, "the charts have scrolled", func() bool { return inspect[box](b, "boxOf", ".chart").middle().Y < chart.Y-20 })
	if caption := b.text(".caption"); !strings.Contains(caption, "about to begin") {
		t.Errorf("scrolling has moved the replay to %q", caption)
	}
}
