package page_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// shortGame returns a finished game of bots, and its record.
func (s *site) shortGame() (seat, string) {
	in := s.create(object{"players": []string{"aggressive", "aggressive", "aggressive"}, "rules": object{"max-rounds": "4"}})
	eventually(s.t, "the game is over", func() bool { return s.state(in).Status == "over" })
	return in, string(s.fetch("api/v1/games/"+in.ID+"/record", "", nil))
}

// forge lowers a defender's only die that has lost anyway, and returns the line of it.
func forge(t *testing.T, record string) (forged string, line int) {
	beaten := regexp.MustCompile(`"attack":\[6[,\d]*\],"defence":\[([2-5])\]`).FindStringSubmatchIndex(record)
	if beaten == nil {
		t.Fatal("the record has no die to forge")
	}
	return record[:beaten[2]] + "1" + record[beaten[3]:], 1 + strings.Count(record[:beaten[2]], "\n")
}

func TestAForgedDieIsToldFromAnUnfinishedGameAndAnotherFileOpens(t *testing.T) {
	s := newSite(t)
	_, record := s.shortGame()
	forged, line := forge(t, record)
	b := s.open(desktop, "#/replay")
	b.upload(forged, "forged.jsonl")
	b.sees(".forgery", fmt.Sprintf("At line %d: the dice or the card are not those that the key gives", line))
	b.click("Show the move")
	b.sees(".caption", "attacks")
	b.accessible("a forged record")

	b.locate("Open another")
	b.upload(strings.Join(strings.SplitAfter(record, "\n")[:12], ""), "unfinished.jsonl")
	eventually(t, "the other file is shown", func() bool { return strings.Contains(b.text(".caption"), "about to begin") })
	b.click("Record")
	b.sees(".warning", "The game is unfinished")
	if b.text(".forgery") != "" {
		t.Error("an honest record is called forged")
	}
}

func TestTheChartsKeepUpWithTheBoardAndGiveNumbers(t *testing.T) {
	s := newSite(t)
	in, _ := s.shortGame()
	b := s.open(desktop, "#/replay/"+in.ID)
	b.sees(".caption", "about to begin")
	b.accessible("a replay")
	marker := func() float64 { return inspect[box](b, "boxOf", ".chart .cursor").middle().X }
	start := marker()
	b.click("Moment in the game")
	b.press(kb.End)
	b.sees(".caption", "after the full 4 rounds")
	quarter := (marker() - start) / 4

	b.press(kb.Home)
	b.press("]")
	b.sees(".scrubber", "Round 1")
	if behind := start + quarter - marker(); behind > quarter/5 || behind < -1 {
		t.Errorf("with round 1 played, the marker is %.2f rounds behind", behind/quarter)
	}

	type replay struct{ Series []struct{ Armies []int } }
	armies := ask[replay](s, "games/"+in.ID+"/replay", "", nil).Series[3].Armies
	b.do(chromedp.MouseEvent("mouseMoved", start+3*quarter, inspect[box](b, "boxOf", ".chart").middle().Y))
	b.sees(".plot h3", "After round 3")
	b.sees(".plot:first-child .readout li", fmt.Sprintf("%d\n%d\n%d", armies[0], armies[1], armies[2]))
}
