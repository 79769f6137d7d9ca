package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// shareDevice starts a game of Ann and Bob on one device.
func (s *site) shareDevice(on screen, preset string) *browser {
	b := s.open(on, "#/new/friends")
	b.click(preset, "Remove seat 3")
	b.choose("Seat 2", "Someone on this device")
	b.fill("Name in seat 2", "Bob")
	b.fill("Your name", "Ann")
	b.click("Start the game")
	return b
}

func (b *browser) wantCovered(next string) {
	b.t.Helper()
	b.sees("dialog", "Pass the device to "+next)
	if shown := b.text(".hand, .you, .arrow"); shown != "" {
		b.t.Errorf("under the cover is %q", shown)
	}
}

// uncover opens a person's seat.
func (b *browser) uncover(name string, number int) player {
	b.t.Helper()
	b.click("I am " + name)
	b.sees(".table-bar", name+" has the device")
	return player{b, *inspect[*seat](b, "seatNumbered", number)}
}

func TestANameOfOneLongWordFitsTheCoverOnAPhone(t *testing.T) {
	name := strings.Repeat("W", 30)
	b := newSite(t).open(phone, "#/new/friends")
	b.click("Remove seat 3")
	b.choose("Seat 2", "Someone on this device")
	b.fill("Name in seat 2", "Bob")
	b.fill("Your name", name)
	b.click("Start the game")
	b.wantCovered(name)
	for _, part := range []string{"dialog h2", "dialog .icon-button", "dialog .button", ".bar-line > p", ".bar-line .button"} {
		if at := b.boxOf(part); at.Left < 0 || at.Right > float64(b.width) {
			t.Errorf("%s is at %v", part, at)
		}
	}
}

func TestTwoPeopleTakeTurnsOnOneDevice(t *testing.T) {
	s := newSite(t)
	b := s.shareDevice(desktop, "Classic")
	for seat, name := range []string{"Ann", "Bob"} {
		b.wantCovered(name)
		p := b.uncover(name, seat)
		p.placeAll(p.settle().strongest())
		p.click("Confirm")
		p.settle()
		p.click("End attacks")
		p.settle()
		p.click("End turn")
	}
	b.wantCovered("Ann")
	b.uncover("Ann", 0).click("Game", "Offer a draw", "Offer it")
	b.sees(".table-bar", "It needs Bob")
	b.do(chromedp.Reload())
	b.wantCovered("Ann")
	b.sees(".table-bar", "A question waits for Bob")

	b.click("Look at the map")
	b.uncover("Bob", 1)
	b.click("Game", "Resign", "Yes, resign")
	b.sees(".podium", "Ann wins")
	b.click("Rematch", "Start the game")
	b.wantCovered("Bob")
}

func TestTwoPeopleWriteSecretOrdersOnOneDevice(t *testing.T) {
	s := newSite(t)
	b := s.shareDevice(phone, "Simultaneous")
	b.wantCovered("Ann or Bob")
	b.fits("the cover")
	b.accessible("cover")
	bob := b.uncover("Bob", 1)
	bob.placeAll(bob.settle().strongest())
	bob.sees(".detail", "Your orders are saved")
	bob.fits("a shared game")
	bob.click("Seal orders")
	b.wantCovered("Ann")

	ann := b.uncover("Ann", 0)
	ann.settle() // so the board has nothing of Bob's draft
	ann.click("Seal orders", "Seal anyway")
	b.wantCovered("Ann or Bob")
	b.sees(".stages", "Round 2")
}

func TestACompanionTakesTheSeatThatAGuestLeavesAndKeepsItInARandomOrder(t *testing.T) {
	s := newSite(t)
	b := s.open(desktop, "#/new/friends")
	b.fill("Your name", "Ann")
	b.click("Remove seat 3", "Create and invite")
	guest := s.open(phone, b.link("Invitation link"))
	guest.refusals = true
	guest.click("Take a seat", "Leave", "Yes, leave")
	guest.locate("Play against bots")

	b.click("Random order of play", "Change who has seat 2")
	b.choose("Who gets it", "Someone on this device")
	b.fill("Their name", "Bob")
	b.click("Save")
	b.sees(".lobby-seats", "On this device")
	b.click("Move Ann down")
	b.sees(".lobby-seats li:nth-child(2)", "Ann")
	b.sees("h3", "drawn at the start")
	b.click("Start the game")
	b.sees("dialog", "Pass the device to ")
	first := s.state(b.seated().seat).Seats[0].Name
	b.wantCovered(first)
	b.click("I am " + first)
	b.sees(".standings tbody tr:nth-child(1)", first+"you")
	b.sees(".prompt", "Place ")
}
