package page_test

import (
	"strings"
	"testing"
)

func TestASharedGameIsListedOnceAndComesCoveredToAnotherDevice(t *testing.T) {
	s := newSite(t)
	first := s.shareDevice(desktop, "Simultaneous")
	first.wantCovered("Ann or Bob")
	first.visit("#/mine")
	first.click("Make my private link")
	second := s.open(phone, first.link("Your private link"))
	second.sees(".notice", "holds 1 game")
	second.click("Yes, they are mine")
	second.sees(".games", "Ann, Bob")
	if list := second.text(".games"); strings.Count(list, "Ann, Bob") != 1 {
		t.Errorf("My games is %q", list)
	}
	second.click(".games a")
	second.wantCovered("Ann or Bob")
	second.visit("#/")
	second.click("Remove from this list", "Yes, remove it")
	second.locate("Played here before?")
}

func TestABrowserThatHasForgottenItsSeatIsToldTheWayBackAndTakesAPastedLink(t *testing.T) {
	s := newSite(t)
	ann, _ := s.pair(object{"lobby": true})
	bob := s.open(phone, "#/game/"+ann.ID+"/1")
	bob.sees(".table-bar", "If you had one, bring your games to it, or ask Ann to free your seat")
	ask[state](s, "games/"+ann.ID+"/start", ann.Secret, object{})
	bob.sees(".table-bar", "If you are Bob, bring your games to it, or ask Ann to send you a new link")
	bob.fits("a forgotten seat")
	bob.click("Bring my games")
	issued := ask[struct {
		You struct{ Links []struct{ Invite string } }
	}](s, "games/"+ann.ID+"/manage", ann.Secret, object{"request": "new", "type": "link", "seat": 1})
	bob.fill("Paste a link", s.url("#/claim/"+ann.ID+"/1/"+issued.You.Links[0].Invite)+"\r")
	bob.click("Take the seat")
	bob.sees(".standings", "Bobyou")
}

func TestChatThatWasReadInTheLobbyIsNotUnreadInTheGame(t *testing.T) {
	s := newSite(t)
	host, bob := s.pair(object{"lobby": true})
	say := func(text string) {
		s.fetch("api/v1/games/"+bob.ID+"/chat", bob.Secret, object{"request": text, "text": text})
	}
	ann := s.open(desktop, "#/seat/"+host.ID+"/"+host.Secret)
	say("Hello")
	ann.sees(".said", "Hello")
	ann.click("Move Ann down")
	s.wantNames(host, "Bob, Ann")
	ann.click("Start the game")
	ann.sees(".standings", "Annyou")
	if ann.has(".unread") {
		t.Errorf("%s unread", ann.text(".unread"))
	}
	say("Good luck")
	ann.sees(".unread", "1")
}
