package page_test

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheHostSwapsABotFromTheStandings(t *testing.T) {
	s := newSite(t)
	ann := s.sit(phone, s.create(object{"players": []string{"human", "easy", "easy"}, "name": "Ann"}))
	ann.click("Change the bot of Yellow")
	ann.choose("Bot", "Defensive bot")
	ann.fill("Ratio", "2.5")
	ann.fits("the choice of a bot")
	ann.click("Change the bot")
	ann.isTold("Ann changes the bot of Yellow from easy to defensive:ratio=2.5")
	ann.accessible("swapped")
}

func TestABotPlaysForMeOnlyAsIWatchAndItsWinIsNotMine(t *testing.T) {
	s := newSite(t)
	b := s.open(desktop, "")
	b.click("Play against bots")
	p := b.seated()
	p.click("Game", "Let a bot play")
	p.choose("Bot", "Defensive bot")
	p.click("Hand over", "Slow")
	p.click("Pause")
	p.accessible("watching")
	p.click("Take my seat back")
	eventually(t, "the seat is back", func() bool { return s.state(p.seat).Seats[0].Player == "human" })
	if round := s.state(p.seat).Position.Round; round > 2 {
		t.Errorf("the game ran on to round %d unseen", round)
	}
	p.click("Instant", "Skip")
	round := p.settle().Position.Round
	p.click("Let a bot play")
	p.choose("For how long", "2 turns")
	p.click("Hand over")
	p.isTold("more turn")
	p.do(chromedp.Reload())
	eventually(t, "the seat comes back after two turns", func() bool {
		now := s.state(p.seat)
		return now.Seats[0].Player == "human" && now.Position.Round == round+2
	})

	ann, bob := s.pair(object{})
	ask[state](s, "games/"+ann.ID+"/handover", ann.Secret, object{"player": "easy"})
	ask[object](s, "games/"+ann.ID+"/actions", bob.Secret, object{"request": "out", "version": 1, "actions": []object{{"type": "resign"}}})
	p.do(chromedp.Navigate(s.url("#/seat/" + ann.ID + "/" + ann.Secret)))
	p.sees(".podium h2", "Your bot wins")
	p.sees(".prompt", "Your bot wins")
	p.click("Sortie")
	p.sees(".games", "Your bot won")
}

func TestTheHostMendsAGameWhoseFriendHasLostTheirSeat(t *testing.T) {
	s := newSite(t)
	host := s.create(object{"players": []string{"human", "human", "human"}, "name": "Ann", "seat": 1})
	lost, cy := s.sit(desktop, s.join(host, "Bob")), s.sit(phone, s.join(host, "Cy"))
	ann := s.sit(desktop, host)
	lost.refusals = true

	ann.click("Game", "Pause the game")
	lost.sees(".prompt", "The game is paused")
	ann.click("Change the clock", "Live")
	ann.choose("Time bank", "A bank of 5 minutes")
	ann.click("Set the clock")
	ann.do(chromedp.Reload())
	ann.click("Let it go on")
	lost.sees(".dock .clock", "+ 5:00")

	ann.click("Mend the seat of Bob", "A new link")
	ann.click("Make the link")
	ann.sees(".table-bar", "once another player agrees")
	cy.locate("Agree")
	cy.fits("a question")
	cy.accessible("question")
	cy.click("Agree")
	lost.sees("h1", "no longer your seat")
	ann.click("Show the link")
	link := ann.link("The seat's new link")
	ann.click("Close")

	lost.do(chromedp.Navigate(s.url(link)))
	lost.click("Take the seat")
	lost.sees(".standings tbody tr:nth-child(1)", "Bobyou")
	cy.isTold("The new link for the seat of Bob has been used")
	ann.click("Mend the seat of Bob", "Finish the turn")
	ann.sees("title", "Your turn")

	ann.click("Game", "Offer a draw", "Offer it")
	ann.accessible("host")
	lost.click("Agree")
	cy.click("Agree")
	cy.sees(".podium", "A draw")
	cy.do(chromedp.Navigate(s.url(link)))
	cy.sees("h1", "That game is over")
}

func TestAGuestTakesOverFromTheHost(t *testing.T) {
	s := newSite(t)
	ann := s.create(object{"players": []string{"human", "human", "human"}, "name": "Ann"})
	bob, cy := s.join(ann, "Bob"), s.join(ann, "Cy")
	ask[state](s, "games/"+ann.ID+"/manage", ann.Secret, object{"request": "break", "type": "pause"})
	p := s.sit(desktop, bob)
	p.sees(".table-bar", "paused until Ann, the host, lets it go on")
	p.click("Game", "Take over as host", "Ask to be the host")
	p.sees(".table-bar", "can take over in 4:")
	ask[state](s, "games/"+cy.ID+"/manage", cy.Secret, object{"request": "yes", "type": "agree", "proposal": 1})
	p.sees(".table-bar", "paused until you let it go on")
	p.click("Cancel the game", "Yes, cancel it")
	p.sees(".prompt", "The host cancelled the game")
	if record := s.fetch("api/v1/games/"+ann.ID+"/record", "", nil); !strings.Contains(string(record), `"ending":"cancelled"`) {
		t.Error("the record does not say that the game was cancelled")
	}
}

func TestAGameMadeOnThePageWaitsForAPersonWhoHasMissedTwoTurns(t *testing.T) {
	s := newSite(t)
	b := s.open(phone, "")
	b.click("Play against bots")
	p := b.seated()
	ask[state](s, "games/"+p.ID+"/manage", p.Secret, object{"request": "quick", "type": "clock", "turn_seconds": 5})
	p.sees(".table-bar", "The game has waited")
	p.do(chromedp.Reload())
	p.locate("Let the bots play on")
	p.fits("a game that has waited")
	p.accessible("waited")
	if now := s.state(p.seat); now.Status != "playing" || now.Position.Round != 3 {
		t.Errorf("the game is %s in round %d", now.Status, now.Position.Round)
	}
	ask[state](s, "games/"+p.ID+"/manage", p.Secret, object{"request": "slow", "type": "clock", "turn_seconds": 0})
	p.click("Take my seat back")
	p.sees("title", "Your turn")
}
