package page_test

import (
	"strings"
	"testing"
)

// doubleClick clicks a control, and then whatever has taken its place. Both events are made beforehand, as no pair
// of real ones is sure to be quick on a busy machine.
func (b *browser) doubleClick(control string) {
	b.t.Helper()
	inspect[bool](b, `(async ({ X, Y }) => {
		for (const click of [1, 2].map((detail) => new MouseEvent("click", { detail, clientX: X, clientY: Y, bubbles: true }))) {
			document.elementFromPoint(X, Y).dispatchEvent(click);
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
