package page_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestPlacementsOutlastAReloadLeavingAndAnothersSetting(t *testing.T) {
	s := newSite(t)
	ann, bob := s.pair(s.onHexagon(object{}))
	p := s.sit(desktop, ann)
	before := p.settle()
	base, left := before.strongest(), fmt.Sprintf("Place %d arm", before.You.ToPlace-1)
	p.pick(base)
	p.sees(".prompt", left)
	p.do(chromedp.Reload())
	p.sees(".prompt", left)
	p.click("Sortie")
	p.locate("Play against bots")
	p.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	p.sees(".prompt", left)

	version := s.submit(bob, object{"type": "defend_most", "always": false}).Version
	eventually(t, "the page has heard of it", func() bool {
		return inspect[int](p.browser, `((id) => JSON.parse(localStorage["sortie.seen"])[id])`, ann.ID) == version
	})
	p.sees(".prompt", left)
	p.click("Undo")
	p.settle()
}

func TestPlacementsOutlastATrade(t *testing.T) {
	s := newSite(t)
	ann := s.create(object{"players": []string{"human", passive, passive}})
	now := s.atRest(ann)
	for len(now.You.Sets) == 0 || now.Position.Phase != "place" {
		attack, _ := now.bestTarget()
		switch phase := now.Position.Phase; {
		case phase == "trade":
			now = s.submit(ann, object{"type": "trade", "cards": now.You.Sets[0].Cards})
		case phase == "place":
			now = s.submit(ann, placing(player{&browser{site: s}, ann}.frontier(now), now.You.ToPlace))
		case attack.Win > 0.4 && !now.Position.Conquered:
			now = s.submit(ann, object{"type": "attack", "from": attack.From, "to": attack.To, "all_in": true})
		default:
			now = s.submit(ann, object{"type": "end_turn"})
		}
	}
	p := s.sit(desktop, ann)
	p.settle()
	p.pick(now.strongest())
	p.click("Trade", "Trade for")
	p.sees(".log", "trades")
	p.sees(".prompt", fmt.Sprintf("Place %d armies", now.You.ToPlace+now.You.Sets[0].Pays-1))
}

func TestAMoveMadeOfflineSaysSoAndIsSentLater(t *testing.T) {
	s := newSite(t)
	ann, _ := s.pair(s.onHexagon(object{}))
	p := s.sit(desktop, ann)
	p.placeAll(p.settle().strongest())
	p.cutOff("/actions")
	p.click("Confirm")
	p.sees(".problem", "Your move is not sent yet. The server cannot be reached.")
	p.cutOff("")
	if phase := p.settle().Position.Phase; phase != "attack" || p.has(".problem") {
		t.Errorf("back online the phase is %s, and the dock says %q", phase, p.text(".dock"))
	}
}

func TestAPageOpenAcrossARestorePlaysOn(t *testing.T) {
	s := newSite(t)
	ann, _ := s.pair(s.onHexagon(object{}))
	backup := t.TempDir()
	s.stop()
	if err := os.CopyFS(backup, os.DirFS(s.data)); err != nil {
		t.Fatal(err)
	}
	s.start()
	p := s.sit(desktop, ann)
	p.offline = true
	p.placeAll(p.settle().strongest())
	p.click("Confirm")
	p.settle()
	p.click("End attacks")
	p.settle()

	s.stop()
	s.data = backup
	s.start()
	p.isTold("gone back")
	p.click("Confirm")
	p.sees(".stages [aria-current]", "Attack")
}
