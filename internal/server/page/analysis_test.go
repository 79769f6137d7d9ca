package page_test

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/board"
)

// lastStand has Ann next to Cy's last territory.
const lastStand = `players: Ann, Bob, Cy
turn: Ann start
[position]
*: neutral 2
Venezuela: Bob 4
Peru: Bob 2
Brazil: Bob 4
Argentina: Bob 2
Alaska: Ann 10
Alberta: Ann 1
Kamchatka: Cy 4
[hands]
Cy: 4
`

// holds waits until a territory shows "owner:armies".
func (b *browser) holds(t int, want string) {
	b.t.Helper()
	eventually(b.t, fmt.Sprintf("territory %d shows %s", t, want), func() bool {
		shown := inspect[[]string](b, "holdings")
		return len(shown) > t && shown[t] == want
	})
}

// analysing opens a position file on the analysis board.
func (s *site) analysing(on screen, file string) *browser {
	return s.analysingWithNotice(on, file, "Opened position.txt")
}

func (s *site) analysingWithNotice(on screen, file, notice string) *browser {
	b := s.open(on, "#/analysis")
	b.click("Share")
	b.locate("Open a position file")
	b.upload(file, "position.txt")
	b.isTold(notice)
	return b
}

func TestAWholeBoardIsEnteredOnAPhoneWithoutAimingAtTheMap(t *testing.T) {
	s := newSite(t)
	played := s.create(object{"players": slices.Repeat([]string{"medium"}, 4), "rules": object{"max-rounds": "6"}})
	eventually(t, "the game is over", func() bool { return s.state(played).Status == "over" })
	real, m := s.state(played).Position, board.Classic()

	b := s.open(phone, "#/analysis")
	b.sees(".prompt", "Alaska")
	b.fits("the keypad")
	b.accessible("the keypad")
	taps, owner := 0, 0
	tap := func(key string) {
		b.click(key)
		taps++
	}
	for c := range board.Continent(m.Continents()) {
		for _, land := range m.Members(c) {
			if land == kamchatka {
				b.do(chromedp.Reload())
			}
			b.sees(".prompt", m.Label(land))
			eventually(t, m.Label(land)+" is in view", func() bool { return b.shows(int(land)) })
			if holder := int(real.Owners[land]); holder != owner {
				owner = holder
				tap([]string{"Orange", "Blue", "Yellow", "Green"}[owner])
			}
			for range (real.Armies[land] - 1) / 10 {
				tap("+10")
			}
			tap(fmt.Sprint(real.Armies[land], " arm"))
		}
	}
	b.sees(".prompt", "Whose turn is it?")
	tap("Blue")
	tap("Get advice")
	b.locate("Do it")
	b.fits("the advice")
	b.click("Edit")
	if shown := inspect[[]string](b, "holdings"); !slices.Equal(shown, holdings(real)) {
		t.Errorf("the board shows %v, and the table has %v", shown, holdings(real))
	}
	if t.Logf("%d taps", taps); taps > 75 {
		t.Errorf("the board took %d taps", taps)
	}
}

func TestLandIsPaintedByDraggingAndUndoneAtOnce(t *testing.T) {
	const brazil = 11
	b := newSite(t).open(desktop, "#/analysis")
	b.click(territory(argentina), "Blue")
	b.press("t3")
	b.holds(argentina, "1:13")
	b.dragAlong(b.counterAt(argentina), b.counterAt(peru), b.counterAt(brazil))
	b.holds(peru, "1:1")
	b.holds(brazil, "1:1")
	b.click("Take back")
	b.holds(peru, "-1:0")
	b.holds(brazil, "-1:0")
	b.holds(argentina, "1:13")
	b.click("Redo")
	b.holds(peru, "1:1")

	b.click(territory(alaska), "Any number")
	b.choose("Owner", "Neutral")
	b.fill("Armies", "250\r")
	b.holds(alaska, "8:250")
}

func TestLandIsPaintedByAFinger(t *testing.T) {
	const brazil = 11
	b := newSite(t).open(phone, "#/analysis")
	b.click("Blue", "Whole map")
	b.flick(b.counterAt(argentina), b.counterAt(peru), b.counterAt(brazil))
	for _, land := range []int{argentina, peru, brazil} {
		b.holds(land, "1:1")
	}
	b.sees(".prompt", "Alaska")
	b.click("Take back")
	b.holds(argentina, "-1:0")
	b.holds(brazil, "-1:0")
	b.holds(alaska, "1:1")
}

func TestAdviceIsFollowedWithRealDiceUndoneAndPlayedOn(t *testing.T) {
	s := newSite(t)
	b := s.analysing(desktop, lastStand)
	b.click("Advice")
	b.sees(".plans", "equal")
	b.sees(".steps", "Kamchatka")
	b.sees(".arrow", "#1")
	b.accessible("the advice")

	b.click("Another move", "All", territory(alaska), "Confirm")
	b.holds(alaska, "0:13")
	b.sees(".prompt", "Pick a territory to attack from")
	b.click(territory(kamchatka), "Ann loses 1 and Cy loses 1")
	b.holds(kamchatka, "2:3")
	b.click("Follow the advice")
	b.sees(".detail", "11 against 3")
	b.accessible("real dice")
	b.click("Result")
	b.fill("Armies left in Alaska", "9")
	b.accessible("a battle's result")
	b.click("Kamchatka fell", "Log")
	b.sees(".log", "11 against 3, and loses 3; the defender loses 3")
	b.sees(".log", "eliminate")

	b.do(chromedp.Reload())
	b.locate("Do it")
	b.click("Take back")
	b.holds(kamchatka, "2:3")
	b.holds(alaska, "0:12")

	b.click("Play on against bots")
	b.accessible("playing on")
	b.click("Play")
	now := b.seated().settle()
	if p := now.Position; p.Armies[alaska] != 12 || p.Phase != "attack" || now.Seats[2].Name != "Cy" || p.Seats[2].HiddenCards != 4 {
		t.Errorf("the game begins as %+v", now)
	}
}

func TestTheWayToAGameStaysWhereItIsWhenAdviceArrives(t *testing.T) {
	s := newSite(t)
	for _, on := range []screen{desktop, phone} {
		b := s.analysing(on, lastStand)
		b.beforeEachPage(`const real = fetch, released = new Promise((release) => { window.release = release })
			window.fetch = async (path, options) => (/advice/.test(path) && await released, real(path, options))`)
		b.do(chromedp.Reload())
		b.sees(".prompt", "Thinking")
		b.click("Advice")
		b.locate("Play on against bots")
		before := inspect[map[string]float64](b, "boxOf", ".plans > .button")
		b.do(chromedp.Evaluate[chromedp.Void]("release()"))
		b.sees(".steps", "Kamchatka")
		if after := inspect[map[string]float64](b, "boxOf", ".plans > .button"); !maps.Equal(after, before) {
			t.Errorf("%d wide, the button has moved from %v to %v", on.width, before, after)
		}
	}
}

func TestCardsPlayersAndRulesTravelByLinkAndByFile(t *testing.T) {
	s := newSite(t)
	b := s.analysing(desktop, lastStand)
	b.click("Players", "Ann's cards", "Add infantry", "Add cavalry")
	b.choose("Add a card by its territory", "Alaska (infantry)")
	b.click("Remove Infantry", "Add artillery")
	b.accessible("a hand")
	b.click("Done", "Cy plays earlier")
	b.choose("Ann's colour", "Pink")
	b.accessible("the players")
	b.click("Rules")
	b.choose("Cards", "Fixed")
	b.accessible("the rules")
	b.click("Share")
	var file string
	eventually(t, "the file has the rules", func() bool {
		file, _ = url.PathUnescape(inspect[string](b, "valueOf", "Save the position file"))
		return strings.Contains(file, "cards: fixed")
	})
	if !strings.Contains(file, "players: Ann, Cy, Bob") || !strings.Contains(file, "Ann: cavalry, Alaska, artillery\nCy: 4") {
		t.Errorf("the file is %s", file)
	}
	b.click("Link to this position", "Show it as a QR code")
	b.accessible("sharing")
	link := strings.TrimPrefix(inspect[string](b, "valueOf", "Link to this position"), s.url(""))

	friend := s.open(phone, link)
	friend.sees(".detail", "trade Alaska, cavalry and artillery")
	friend.holds(kamchatka, "1:4")
	friend.click("Players")
	if colour := inspect[string](friend, "valueOf", "Ann's colour"); colour != "4" {
		t.Errorf("Ann has colour %s", colour)
	}
	friend.click("Players", "Do it")
	friend.sees(".detail", "place")
	friend.click("Do it")
	friend.locate("Result")
	friend.fits("real dice")
	friend.do(chromedp.Navigate(s.url(link[:60])))
	friend.sees(".notice", "damaged or cut short")
	friend.do(chromedp.Navigate(s.url(link + "%3")))
	friend.holds(kamchatka, "1:4")

	b.mistaken = true
	b.upload(lastStand+"Di: 1\n", "typo.txt")
	b.sees(".warning", "typo.txt cannot be opened.\nLine 14: unknown player")
	b.holds(kamchatka, "1:4")
}

func TestASimultaneousRoundIsAdvisedAndResolvedOnTheBoard(t *testing.T) {
	s := newSite(t)
	b := s.analysing(desktop, "players: Ann, Bob\n[position]\nAlaska: Ann 9\nKamchatka: Bob 2\nPeru: Bob 3\n")
	b.click("Advice")
	b.sees(".plans", "tried against guessed orders")
	b.locate("Do it")
	b.click("Do it", "Seal orders")
	eventually(t, "Bob is advised", func() bool { return inspect[string](b, "valueOf", "Orders for") == "1" })
	b.click("Do it", "Seal orders")
	b.sees(".stages", "Round 2")
	b.click("Log")
	b.sees(".log", "Ann places 3 armies on Alaska")
}
