package page_test

import "testing"

// The browser is a newcomer's, with tips and sound.
func TestAWholeGameIsPlayedInFirefox(t *testing.T) {
	b := newSiteFor(t, "firefox-esr", "firefox").openFirefox("#/new")
	b.click("Remove seat 4", "Remove seat 3", "All the rules")
	b.choose("Seat 2", "Random bot")
	b.choose("Neutral side", "Off")
	b.choose("Map", "Random, 12 territories")
	b.sees(".map-chooser", "12 territories in")
	b.fill("Your name", "Ann")
	b.click("Start the game")
	p := b.seated().hurry()
	p.sees(".tip", "Build up one army")

	end := p.playUntil(inPhase("over"))
	p.sees(".podium li:first-child", end.Seats[end.Result.Winner].Name)
	p.click("Replay and charts", "On a round")
	p.sees(".scrubber", "Round 1")
	t.Logf("the game took %d rounds", end.Position.Round)
}
