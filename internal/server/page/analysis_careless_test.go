package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheAnalysisBoardFitsTheSmallestPhone(t *testing.T) {
	b := newSite(t).analysing(smallest, "defence-dice: 3\n"+strings.NewReplacer("Ann start", "Ann attack", "Ann 10", "Ann 30").Replace(lastStand))
	b.audit("sharing")
	b.click("Share")
	b.locate("Ann loses 3")
	b.audit("a roll of three dice against three")
	b.click("Result")
	b.fits("a battle's result")
	b.click("Close", "Edit", "Whole map")
	b.click(territory(peru))
	for range 5 {
		b.click("Add a player")
	}
	b.holds(peru, "7:2")
	b.audit("the keypad of eight players")
	for _, tab := range []string{"Advice", "Players", "Log", "Rules"} {
		b.click(tab)
		b.fits(tab)
	}
	b.click("Another map")
	b.choose("Map", "Random, 12 territories")
	b.sees(".map-chooser", "12 territories in")
	b.audit("choosing a map")
	b.click("Use this map")
	b.sees(".detail", "12 to go")
	b.click("Take back")
	b.holds(peru, "7:2")
}

func TestAPositionThatTheRulesRefuseIsMendedAndNothingIsLost(t *testing.T) {
	s := newSite(t)
	b := s.analysing(desktop, lastStand)
	b.mistaken, b.offline = true, true
	b.click("Rules")
	b.choose("Goal", "Capitals")
	b.sees(".problem", "Ann needs a capital")
	b.accessible("a refused position")
	b.click("See the players")
	b.choose("Ann's capital", "Alaska")
	b.choose("Bob's capital", "Peru")
	b.choose("Cy's capital", "Kamchatka")
	b.locate("Do it")

	b.click("Rules")
	b.choose("Goal", "Missions")
	b.click("Advice")
	b.sees(".warning", "Give Ann a mission")
	b.click("Players")
	b.choose("Ann's mission", "Hold 24 territories")
	b.click("Advice")
	eventually(t, "the advice knows the mission", func() bool { return b.text(".warning") == "" && b.text(".moment") != "" })

	b.click("Players")
	b.choose("Whose turn", "Cy")
	b.click("Cy's cards", "Unknown cards: one more", "Done")
	b.sees(".prompt", "Which cards does Cy hold?")
	b.click("Name the cards", "Add cavalry", "Add cavalry", "Add wild", "Done")
	b.sees(".detail", "trade")

	s.stop()
	b.click("Edit", territory(peru))
	b.press("7")
	b.holds(peru, "1:7")
	s.start()
	b.do(chromedp.Reload())
	b.holds(peru, "1:7")
	b.click("Get advice", "Do it", "Log")
	b.sees(".log", "Cy trades")
}

func TestAdviceThatCannotBeHadIsSaidToBeMissingAndCanBeAskedForAgain(t *testing.T) {
	s := newSite(t)
	b := s.analysing(desktop, lastStand)
	b.offline = true
	b.click("Do it", "Log")
	b.sees(".log", "Ann")
	s.stop()
	b.click("Take back")
	b.sees(".dock .problem", "There is no advice")
	s.start()
	b.click("Try again")
	b.locate("Do it")
}

func TestAdviceOnAnEmptyBoardSaysHowToFillIt(t *testing.T) {
	b := newSite(t).open(desktop, "#/analysis")
	b.click("Get advice")
	b.sees(".prompt", "The board is empty")
	b.click("Edit")
	b.sees(".detail", "42 to go")
}

func TestTheLastFileOfACappedGameByMailOpensAsFinished(t *testing.T) {
	const file = "players: Ann, Bob\nmax-rounds: 2\nround: 3\n[position]\n*: Bob 1\nAlaska: Ann 50\n"
	b := newSite(t).analysingWithNotice(desktop, file, "Line 3: round 3 is past the limit")
	b.sees(".prompt", "Bob comes first after the full 2 rounds")
	b.sees(".detail", "to play on from this board")
	eventually(t, "the chances are certain", func() bool { return b.text(".standings .chance") == "0%\n100%" })
}

func TestWhatIsTypedAsARuleIsNoHotkey(t *testing.T) {
	b := newSite(t).open(desktop, "#/analysis")
	b.mistaken = true
	b.click("Rules")
	b.fill("Round limit", "2.5-x")
	b.sees(".tab-body", `Round limit must be a whole number from 1 to 1,000,000,000, not "2.5-x"`)
	if prompt, detail := b.text(".prompt"), b.text(".detail"); !strings.Contains(prompt, "Alaska") || !strings.Contains(detail, "42 to go") {
		t.Errorf("the keys have reached the board: %s %s", prompt, detail)
	}
}
