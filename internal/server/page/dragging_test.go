package page_test

import (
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

// flick draws a finger along a path and lifts it at speed. The events carry their own times, so a busy machine flicks no slower.
func (b *browser) flick(path ...point) {
	b.t.Helper()
	const steps, pause = 4, 4 * time.Millisecond
	when := time.Now()
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		when = when.Add(pause)
		event := input.DispatchTouchEventParams{Type: kind, TouchPoints: append([]*input.TouchPoint{}, points...),
			Timestamp: input.TimeSinceEpoch(when.UnixMicro()) / 1e6}
		if _, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, event); err != nil {
			b.t.Fatal(err)
		}
	}
	touch("touchStart", &input.TouchPoint{X: path[0].X, Y: path[0].Y})
	for i, to := range path[1:] {
		for from, step := path[i], 1.0; step <= steps; step++ {
			touch("touchMove", &input.TouchPoint{X: from.X + (to.X-from.X)*step/steps, Y: from.Y + (to.Y-from.Y)*step/steps})
		}
	}
	touch("touchEnd")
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
	for i, flicked := range []string{".surface", ".chart", ".scrubber [type=range]"} {
		b.flickAcross(flicked)
		b.click("Colour by continent")
		eventually(t, "the tap after a flick across "+flicked+" has counted", func() bool {
			return (inspect[*point](b, "locate", `.board-tools [aria-pressed="true"]`) != nil) == (i%2 == 0)
		})
	}
}

func TestAFingerMovesASliderAndScrollsPastAChart(t *testing.T) {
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
	chart := b.locate(".chart")
	b.flick(chart, point{X: chart.X + 10, Y: chart.Y - 60})
	eventually(t, "the charts have scrolled", func() bool { return inspect[box](b, "boxOf", ".chart").middle().Y < chart.Y-20 })
}
