package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// doubleClick clicks a control, and then whatever has taken its place. Both events are made beforehand, as no pair
// of real ones is sure to be quick on a busy machine.
func (b *browser) doubleClick(control string) {
	b.t.Helper()
	inspect[bool](b, `(async ({ X, Y }) => {
		for (const click of [1, 2].map((detail) => new MouseEvent("click", { detail, clientX: X, clientY: Y, bubbles: true, cancelable: true }))) {
			const hit = document.elementFromPoint(X, Y);
			hit.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
			hit.dispatchEvent(new PointerEvent("pointerup", { bubbles: true }));
			hit.dispatchEvent(click);
			await painted();
		}
		return true;
	})`, b.locate(control))
}

func TestADoubleClickRemovesOneGameFromTheList(t *testing.T) {
	s := newSite(t)
	b := s.open(screen{1100, 1400, false}, "")
	for range 3 {
		in := s.create(object{"players": []string{"human", passive}, "title": "Given up"})
		s.submit(in, object{"type": "resign"})
		b.visit("#/seat/" + in.ID + "/" + in.Secret)
		b.locate("Replay and charts")
		b.click("Sortie")
		b.locate("Play against bots")
	}
	listed := func() int { return strings.Count(b.text(".games"), "Given up") }
	eventually(t, "all three are listed", func() bool { return listed() == 3 })
	b.doubleClick("Remove from this list")
	if left := listed(); left != 2 {
		t.Errorf("%d of 3 games are left", left)
	}
}

func TestADoubleClickLeavesItsDialogOpenButCountsTwiceOnAStepper(t *testing.T) {
	b := newSite(t).open(desktop, "#/odds")
	b.doubleClick("Attackers: one more")
	if attackers := inspect[string](b, "valueOf", "Attackers"); attackers != "12" {
		t.Errorf("ten and two clicks make %s", attackers)
	}
	b.doubleClick("How to play")
	if !b.has("dialog[open]") {
		t.Error("the second click has closed the dialog")
	}
}

func TestADialogIsClosedByAClickOutsideButNotByADragThatEndsThere(t *testing.T) {
	b := newSite(t).open(desktop, "")
	b.click("How to play")
	inside, outside := b.locate(".lessons"), point{X: 20, Y: 300}
	b.do(chromedp.MouseEvent("mousePressed", inside.X, inside.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseReleased", outside.X, outside.Y, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	inspect[bool](b, "painted")
	if !b.has("dialog[open]") {
		t.Fatal("selecting text has closed the dialog")
	}
	b.do(chromedp.MouseClickXY(outside.X, outside.Y))
	eventually(t, "the dialog is closed", func() bool { return !b.has("dialog[open]") })
}
