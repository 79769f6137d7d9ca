package page_test

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/sortie/sortie/internal/text"
)

func TestANewcomerIsPlayingAfterTwoClicks(t *testing.T) {
	b := newSite(t).open(desktop, "")
	b.click("Medium", "Play against bots")
	p := b.seated()
	s := p.settle()
	if s.Seats[1].Player != "medium" {
		t.Errorf("the opponent is %s", s.Seats[1].Player)
	}
	p.sees("title", "Your turn")
	p.sees(".prompt", "Place 3 armies")

	p.pick(s.strongest())
	p.sees(".prompt", "Place 2 armies")
	p.click("Undo")
	p.sees(".prompt", "Place 3 armies")
	if p.settle().Version != s.Version {
		t.Error("a placement was sent before it was confirmed")
	}

	p.click("Hint")
	p.sees(".hint", "Place")
	p.click("Do it")
	if p.settle().You.ToPlace >= s.You.ToPlace {
		t.Error("following the hint placed nothing")
	}

	p.playUntil(inPhase("attack"))
	p.click("Game", "Slow", "Log", "End attacks")
	p.settle()
	p.click("End turn", "Pause")
	p.sees(".prompt", "is playing")
	p.click("Skip")
	if round := p.settle().Position.Round; round < 2 {
		t.Errorf("skipping the bots' turns led to round %d", round)
	}

	p.click("Sortie")
	p.sees(".games", "Your turn")
}

func TestATurnGameIsPlayedToItsEndAndReplayed(t *testing.T) {
	b := newSite(t).open(desktop, "#/new")
	b.click("Remove seat 4", "Remove seat 3", "All the rules")
	b.choose("Seat 2", "Random bot")
	b.choose("Neutral side", "Off")
	b.choose("Map", "Random, 12 territories")
	b.sees(".map-chooser", "12 territories in")
	b.fill("Your name", "Ann")
	b.click("Start the game")
	p := b.seated().hurry()

	end := p.playUntil(inPhase("over"))
	if end.Result.Ending != "won" {
		t.Fatalf("the game is %s", end.Result.Ending)
	}
	p.sees(".podium li:first-child", end.Seats[end.Result.Winner].Name)

	p.click("Game")
	p.sees(".proof", end.Key)
	key, _ := hex.DecodeString(end.Key)
	p.sees(".proof", fmt.Sprintf("%x", sha256.Sum256(key)))
	download := inspect[string](b, "valueOf", "Download the record")
	record := p.fetch(download, "", nil)
	head, err := http.Head(p.url(download))
	if err != nil {
		t.Fatal(err)
	}
	head.Body.Close()
	_, saved, _ := mime.ParseMediaType(head.Header.Get("Content-Disposition"))
	if command := inspect[string](b, "valueOf", "The command that checks the record"); !strings.HasPrefix(command, "sortie replay "+saved["filename"]+" --verify") {
		t.Errorf("the record is saved as %q, and the command is %q", saved["filename"], command)
	}

	replayEndsAsTheGameDid := func() {
		t.Helper()
		b.sees(".chart", "Round")
		if slices.Equal(inspect[[]string](b, "holdings"), holdings(end.Position)) {
			t.Error("the replay begins at its end")
		}
		b.click("Moment in the game")
		b.press(kb.End)
		b.sees(".caption", "wins after")
		if got := inspect[[]string](b, "holdings"); !slices.Equal(got, holdings(end.Position)) {
			t.Errorf("the replay ends with %v, and the game with %v", got, holdings(end.Position))
		}
		b.click("Luck")
		b.sees(".luck", "expected")
	}
	p.click("Replay and charts")
	replayEndsAsTheGameDid()

	b.click("Replay")
	b.upload(string(record), "game.jsonl")
	replayEndsAsTheGameDid()

	b.click("Sortie", ".games a", "Rematch")
	eventually(t, "the rematch begins", func() bool { return b.seated().ID != p.ID })
	b.seated().settle()
	b.sees(".prompt", "Place")
}

func TestAConquestSurvivesAReloadAndARestart(t *testing.T) {
	s := newSite(t)
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive, passive}})).hurry()
	taken := p.playUntil(inPhase("occupy"))
	question := p.text(".prompt")

	p.do(chromedp.Reload())
	p.sees(".prompt", question)
	p.sees(".log", "attacks")

	p.offline = true
	s.stop()
	p.sees(".offline", "Reconnecting")
	s.start()
	eventually(t, "the page has reconnected", func() bool { return p.text(".offline") == "" })
	p.click("Armies to move in: one fewer", "Move in")
	to := taken.Position.Battle.To
	if got, want := p.settle().Position.Armies[to], taken.Position.Armies[to]-1; got != want {
		t.Errorf("%d moved in, want %d", got, want)
	}
}

func TestTargetsShowTheirOddsAndADoubleClickRollsOnce(t *testing.T) {
	s := newSite(t)
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive, passive}}))
	before := p.playUntil(inPhase("attack"))
	attack, _ := before.bestTarget()
	p.pick(attack.From)
	p.sees(fmt.Sprintf(`.badge[data-territory="%d"]`, attack.To), text.PercentRounded(attack.Win, 0))
	p.pick(attack.To)
	p.click("Options", "1")
	at := p.locate("Roll")
	// Two clicks in one task, as no pair of real ones is sure to be quick on a busy machine.
	p.do(chromedp.Evaluate[chromedp.Void](fmt.Sprintf(
		`{const b = document.elementFromPoint(%g, %g).closest("button"); b.click(); b.click()}`, at.X, at.Y)))
	p.settle()
	battles := s.events(p.seat, "battle")
	if len(battles) != 1 || len(battles[0].Rolls[0].Attack) != 1 {
		t.Fatalf("want one roll of one die, got %s", asJSON(battles))
	}
	roll := battles[0].Rolls[0]
	if shown := inspect[string](p.browser, "labelAt", ".tray .dice"); !strings.HasPrefix(shown, fmt.Sprintf("%d against %d", roll.Attack[0], roll.Defence[0])) {
		t.Errorf("the dice shown are %s, and those rolled %v", shown, roll)
	}
}

func TestCardsAreTraded(t *testing.T) {
	s := newSite(t)
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive, passive}})).hurry()
	now := p.settle()
	for len(now.You.Sets) == 0 || !now.Position.MayTrade {
		if now.Position.Phase == "attack" && now.Position.Conquered {
			p.click("End attacks")
		} else {
			p.move(now)
		}
		now = p.settle()
	}
	p.click("Trade")
	p.accessible("trading")
	p.click("Trade for 4 armies")
	p.sees(".prompt", fmt.Sprintf("Place %d armies", now.You.ToPlace+4))
}

func TestADicelessGameIsClaimedAndFought(t *testing.T) {
	s := newSite(t)
	rules := object{"setup": "claim", "combat": "rognlie", "neutral": "off"}
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive}, "map": "random:6:1", "rules": rules})).hurry()
	now := p.settle()
	for ; now.Position.Phase != "attack"; now = p.settle() {
		switch now.Position.Phase {
		case "claim":
			p.pick(slices.Index(now.Position.Owners, -1))
		case "setup":
			p.pick(p.frontier(now))
		default:
			p.move(now)
		}
	}
	attack, _ := now.bestTarget()
	p.aim(attack)
	left := now.Position.Armies[attack.From] - 1 - now.Position.Armies[attack.To]
	p.sees(".detail", fmt.Sprintf("you take it with %d arm", left))
	p.click("Attack")
	if after := p.settle().Position; after.Owners[attack.To] != 0 || after.Armies[attack.To] != left {
		t.Errorf("the forecast was %d left, and the board is %v", left, holdings(after))
	}
}

func TestTheCalculatorGivesExactOdds(t *testing.T) {
	b := newSite(t).open(desktop, "#/odds")
	b.fill("Attackers", "1")
	b.fill("Defenders 1", "1")
	b.sees(".figure", "41.7%") // 15 throws of 36
	b.fill("Attackers", "20")
	b.fill("Defenders 1", "3")
	b.sees(".figure", "99.99")
	b.click("Without dice")
	b.sees("h2", "Attacker 1 takes the territory")
	b.choose("Combat", "Rognlie")
	b.sees("[role=status] li:nth-child(2)", "4 →1")
}

func TestOnAPhoneTheClockStaysInSightAndSaysWhoseItIs(t *testing.T) {
	s := newSite(t)
	s.remembered = object{"pace": endlessPace}
	p := s.sit(phone, s.create(object{"players": []string{"human", "easy", "easy", "easy"}, "turn_seconds": 600}))
	p.settle()
	p.click("Log")
	p.locate(".map-clock")
	p.click("Log")
	p.locate(".dock .clock")

	s.passTurn(p.seat)
	p.click("Pause")
	p.sees(".prompt", "is playing")
	p.sees(".dock .extras", "Your time")
	p.fits("the others' moves under a clock")
}
