package page_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/internal/server/hosted"
)

// startPreset begins a game against bots from the form, with others' moves shown at once.
func (s *site) startPreset(on screen, name string) player {
	s.t.Helper()
	s.remembered = object{"pace": 0}
	b := s.open(on, "#/new")
	b.click(name, "Start the game")
	return b.seated()
}

func (p player) full() hosted.State { return ask[hosted.State](p.site, "games/"+p.ID, p.Secret, nil) }

func (b *browser) count(selector string) int {
	b.t.Helper()
	return inspect[int](b, "((selector) => document.querySelectorAll(selector).length)", selector)
}

// finish has a bot play the seat to the end, and waits for the podium.
func (p player) finish() hosted.State {
	p.t.Helper()
	ask[object](p.site, "games/"+p.ID+"/handover", p.Secret, object{"player": "medium"})
	eventually(p.t, "the podium is shown", func() bool { return p.has(".podium") })
	return p.full()
}

// wantGoalTold demands the words of a goal on the podium, if the game was won by it.
func (p player) wantGoalTold(end hosted.State, words string) {
	p.t.Helper()
	if winner := end.Result.Winner; winner >= 0 && end.Standings[winner].Goal.Have >= end.Standings[winner].Goal.Need {
		p.sees(".podium", words)
	}
}

func TestCapitalsAreNamedMarkedAndWon(t *testing.T) {
	p := newSite(t).startPreset(desktop, "Capitals")
	capital := p.settle().strongest()
	p.sees(".prompt", "to be your capital")
	p.pick(capital)
	p.sees(".detail", "cannot be moved")
	p.click("Confirm")
	p.sees(".goal", "Hold every capital1 of 4")
	if named := p.settle().Position.Capitals; int(named[0]) != capital || p.count(".ramparts") != 4 || !p.has(territory(capital)+`[aria-label*="your capital"]`) {
		t.Errorf("the capitals are %v, and %d are marked", named, p.count(".ramparts"))
	}
	p.accessible("capitals")
	p.wantGoalTold(p.finish(), "holds every capital")
}

func TestAMissionIsShownWithItsProgressAndAllAtTheEnd(t *testing.T) {
	p := newSite(t).startPreset(phone, "Missions")
	p.settle()
	mine := p.full().Standings[0]
	p.sees(".goal", fmt.Sprintf("%s%d of %d", mine.Mission[1:], mine.Goal.Have, mine.Goal.Need))
	if shown := p.count(".goal-figure"); shown != 1 {
		t.Errorf("%d players' progress is shown", shown)
	}
	p.audit("a mission")
	end := p.finish()
	p.wantGoalTold(end, "carried out a secret mission")
	for _, standing := range end.Standings {
		p.sees(".podium ol", standing.Mission[1:])
	}
	if inspect[bool](p.browser, `(() => [...document.querySelectorAll(".podium .mission")].some((m) => m.scrollWidth > m.clientWidth))`) {
		t.Error("a mission is cut off on the podium")
	}
}

func TestAQuickGameShowsTheRaceToItsShare(t *testing.T) {
	p := newSite(t).startPreset(desktop, "Quick")
	p.settle()
	p.sees(".goal", "Hold 30 territories (70%)")
	for i, seat := range p.full().Seats {
		p.sees(fmt.Sprintf(".standings tr:nth-child(%d) .goal-figure", i+1), fmt.Sprint(seat.Territories, "/30"))
	}
	p.wantGoalTold(p.finish(), "and needed 30")
}

func TestDoublesNeedTheirSeatsAndAreWonByATeam(t *testing.T) {
	s := newSite(t)
	s.remembered = object{"pace": 0}
	b := s.open(desktop, "#/new")
	b.click("Doubles", "Add a seat")
	b.sees(".warning", "Doubles needs two equal teams")
	b.click("Add a seat", "Remove seat 6", "Remove seat 5")
	eventually(t, "four seats suit it again", func() bool { return b.count(".seats li") == 4 && b.text(".warning") == "" })
	b.click("All the rules")
	b.sees("details", "2 teams take turns")
	b.click("All the rules", "Add a seat", "Add a seat", "Start the game")
	p := b.seated()
	p.settle()
	p.sees(".prompt", "your team's territories")
	seats := p.full().Seats
	p.sees(".standings tr.team", fmt.Sprint("Team 1", seats[0].Territories+seats[2].Territories+seats[4].Territories))
	colours := inspect[int](b, `(() => new Set([...document.querySelectorAll(".land.held")].map((land) => land.style.cssText)).size)`)
	if colours != 2 {
		t.Errorf("the land of two teams has %d colours", colours)
	}
	switch end := p.finish(); end.Result.Winner % 2 {
	case 0:
		p.sees(".podium h2", "Your team wins")
	case 1:
		p.sees(".podium h2", fmt.Sprintf("%s, %s and %s win", end.Seats[1].Name, end.Seats[3].Name, end.Seats[5].Name))
		p.sees(".detail", "Your team came 2nd of 2")
	}
}

func TestFogHidesRemembersAndLiftsAndAReplayShowsASeatsSight(t *testing.T) {
	p := newSite(t).startPreset(desktop, "Fog")
	p.settle()
	p.sees(".standings tr:nth-child(2) [data-unit=income]", "?")
	for p.full().Position.LastSeen == nil { // a player who never attacks soon loses land
		now := p.atRest(p.seat)
		p.submit(p.seat, placing(now.strongest(), now.You.ToPlace), object{"type": "end_turn"})
	}
	p.settle()
	position := p.full().Position
	if fogged, ghosts := p.count(".land.fogged"), p.count(`.piece[aria-label*="last seen in round"] .ghost`); fogged != len(position.Unseen) || ghosts != len(position.LastSeen) {
		t.Errorf("%d territories are in the fog and %d remembered, in %+v", fogged, ghosts, position)
	}
	if grow := inspect[string](p.browser, `(() => document.querySelector(".balance .in-fog").style.flexGrow)`); grow != fmt.Sprint(len(position.Unseen)) {
		t.Errorf("the bar counts %s unseen territories of %d", grow, len(position.Unseen))
	}
	p.accessible("fog")
	if p.finish(); p.has(".fogged") {
		t.Error("the fog outlasts the game")
	}

	p.click("Replay and charts")
	p.sees(".sight", "Show everything")
	p.press("]]")
	caption := p.text(".scrubber .stages")
	p.choose("Whose sight", "What "+p.full().Seats[0].Name+" saw")
	p.sees(".standings tr:nth-child(2) [data-unit=income]", "?")
	p.choose("Whose sight", "Show everything")
	eventually(t, "the fog lifts at the same moment", func() bool {
		return !strings.Contains(p.text(".standings"), "?") && !p.has(".fogged") && p.text(".scrubber .stages") == caption
	})
}

func TestATeammatesDraftIsDrawnAndCountedAndTheTeamHasAChat(t *testing.T) {
	s := newSite(t)
	game := s.onHexagon(object{"mode": "simultaneous", "teams": "2", "goal": "share", "share": "90"})
	game["players"], game["name"] = []string{"human", passive, "human", passive}, "Ann"
	ann := s.create(game)
	cy := ask[seat](s, "games/"+ann.ID+"/join", "", object{"invite": s.state(ann).You.Invite, "name": "Cy"})
	p := s.sit(phone, ann)
	now := p.settle()
	target, base := slices.Index(now.Position.Owners, 3), s.state(cy).strongest()
	s.submit(cy, placing(base, 3), object{"type": "send", "from": base, "to": target, "armies": 7})
	p.sees(".arrow", "7")
	p.placeAll(now.strongest())
	p.sees(".prompt", "where to march from")
	p.pick(now.strongest())
	p.pick(target)
	p.sees(".detail", "counting Cy's 7")
	p.sees(".detail", fmt.Sprint(" with ", p.full().You.Forecasts[0].Armies, " arm"))

	p.sees(".detail", "survivors go home, and are lost if home has fallen")
	p.fits("a forecast with a supporter")

	ask[object](s, "games/"+ann.ID+"/chat", cy.Secret, object{"request": "plan", "text": "now?", "team": true})
	p.click("Chat")
	eventually(t, "the reply is for the team", func() bool { return p.has(`[placeholder="Privately to your team"]`) })
	p.fill("Message", "together")
	p.click("Send")
	p.sees(".said:nth-child(2)", "to the team")
	if heard := string(s.fetch("api/v1/games/"+ann.ID+"/poll", "", nil)); strings.Contains(heard, "together") {
		t.Error("a spectator hears the team")
	}
}

func TestThreeDiceDefendAndAreCountedInTheOdds(t *testing.T) {
	s := newSite(t)
	ann, bob := s.pair(s.onHexagon(object{"defence-dice": "3"}))
	s.submit(bob, object{"type": "defend_most", "always": false})
	for _, player := range []seat{ann, bob} { // whatever the deal, Bob then has three armies to defend with
		now := s.state(player)
		s.submit(player, placing(now.strongest(), now.You.ToPlace), object{"type": "end_turn"})
	}
	now := s.state(ann)
	s.submit(ann, placing(now.strongest(), now.You.ToPlace), object{"type": "attack", "from": now.strongest(), "to": s.state(bob).strongest(), "dice": 3})
	p := s.sit(phone, bob)
	p.sees(".prompt", "choose your dice")
	p.fits("a choice of three dice")
	p.click("Three dice")
	eventually(t, "the tray has three defending dice", func() bool { return p.count(".tray .die.defence") == 3 })

	b := s.open(phone, "#/odds")
	b.retype("Defenders 1", "10")
	b.click("Third die")
	b.sees(".figure", "19.0")
}

func TestATeamsRoundUnfoldsUnderFogAndAFallenMemberWatchesOn(t *testing.T) {
	s := newSite(t)
	s.remembered = object{"pace": endlessPace}
	rules := object{"mode": "simultaneous", "teams": "2", "fog": "on", "goal": "capitals"}
	ann := s.create(object{"players": []string{"human", "aggressive", "human", "aggressive"}, "rules": rules})
	cy := ask[seat](s, "games/"+ann.ID+"/join", "", object{"invite": s.state(ann).You.Invite, "name": "Cy"})
	for _, who := range []seat{ann, cy} {
		s.submit(who, object{"type": "claim", "to": s.state(who).strongest()})
	}
	p := s.sit(phone, ann)
	p.settle()
	p.sees(".goal", "2 of 4")
	s.submit(cy, object{"type": "seal"})
	s.submit(ann, object{"type": "seal"})
	p.sees(".prompt", "unfold")
	p.click("Skip")
	p.settle()
	p.click("Look back")
	p.sees(".detail", "You deployed")
	p.audit("a team's round under fog")
	p.click("Back to round")

	s.submit(ann, object{"type": "resign"})
	p.sees(".farewell", "Your team fights on")
	p.click("Watch on")
	p.sees(".detail", "You are out")

	watcher := s.open(desktop, "#/game/"+ann.ID)
	watcher.sees(".detail", "The fog lifts")
	if fogged, capitals := watcher.count(".land.fogged"), watcher.count(".ramparts"); fogged != 42 || capitals != 4 {
		t.Errorf("a spectator has %d territories in the fog, and sees %d capitals", fogged, capitals)
	}
}

func TestAFallenMemberIsToldWhenTheTeamHasLostSince(t *testing.T) {
	s := newSite(t)
	ann := s.create(object{"players": []string{"human", passive, "human", passive}, "rules": object{"teams": "2"}})
	cy := ask[seat](s, "games/"+ann.ID+"/join", "", object{"invite": s.state(ann).You.Invite, "name": "Cy"})
	p := s.sit(desktop, ann)
	p.settle()
	s.submit(ann, object{"type": "resign"})
	p.sees(".farewell", "Your team fights on")
	s.submit(cy, object{"type": "resign"})
	p.sees(".farewell", "Your team came 2nd of 2")
	p.sees(".farewell", "The game has since ended")
}

func TestUnderFogARivalsStageIsNotNamedEvenWithAllTheLandInSight(t *testing.T) {
	s := newSite(t)
	_, bob := s.pair(s.onHexagon(object{"fog": "on"}))
	s.sit(desktop, bob).sees(".prompt", "Waiting for Ann to play")
}

func TestALobbyAsksBeforeItsSeatsChangeItsRules(t *testing.T) {
	s := newSite(t)
	b := s.open(desktop, "#/new/friends")
	b.click("Doubles", "Create and invite")
	b.sees(".lobby-seats", "Team 2")
	b.click("Add a seat")
	b.sees("dialog", "Teams: None instead of 2")
	b.accessible("the question about the seats")
	b.click("Add 2 seats")
	b.sees(".lobby-seats li:nth-child(6)", "Team 2")

	b.click("Change who has seat 6")
	b.choose("Who gets it", "Nobody: remove the seat")
	b.click("Save")
	b.sees("dialog", "do not suit 5 players")
	b.sees(".lobby-seats li:nth-child(6)", "Team 2")
	b.click("Remove it and change the rules")
	eventually(t, "five seats play without teams", func() bool {
		return b.count(".lobby-seats li") == 5 && !strings.Contains(b.text(".lobby-seats"), "Team")
	})

	b.do(chromedp.Reload())
	b.click("Change who has seat 5")
	b.choose("Who gets it", "Nobody: remove the seat")
	b.click("Save")
	eventually(t, "there are four seats", func() bool { return b.count(".lobby-seats li") == 4 })
	if seats := b.text(".lobby-seats"); !strings.Contains(seats, "Team 2") {
		t.Errorf("the teams have not come back: %s", seats)
	}
}

func TestTheMissionsFitOnThePodiumOfALaptopAndABotLeavesMyNameWhole(t *testing.T) {
	for seats, laptop := range map[int]screen{6: {1366, 768, false}, 8: {1280, 800, false}} {
		t.Run(fmt.Sprint(seats), func(t *testing.T) {
			s := newSite(t)
			s.remembered = object{"pace": 0}
			players := append([]string{"human"}, slices.Repeat([]string{"easy"}, seats-1)...)
			p := s.sit(laptop, s.create(object{"players": players, "name": "Annabel", "rules": object{"goal": "missions"}}))
			p.finish()
			if inspect[bool](p.browser, `((podium = document.querySelector(".podium")) => podium.scrollHeight > podium.clientHeight)`) {
				t.Error("the podium scrolls")
			}
			// An ellipsis comes with a fraction of a pixel, which scrollWidth would round away.
			const cut = `((name = document.querySelector(".standings .name"), text = new Range()) =>
		(text.selectNodeContents(name), text.getBoundingClientRect().width > name.getBoundingClientRect().width))`
			if inspect[bool](p.browser, cut) {
				t.Error("the name is cut short")
			}
		})
	}
}
