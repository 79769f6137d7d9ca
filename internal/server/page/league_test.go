package page_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/internal/league"
)

// leagueSite shows a league in which ann prints, bob prints and crashes, and "cy d" has failed the check.
func leagueSite(t *testing.T) *site {
	s := newSite(t)
	s.stop()
	s.config.League = t.TempDir()
	if err := os.CopyFS(filepath.Join(s.config.League, league.Home), os.DirFS("../../league/testdata/v1")); err != nil {
		t.Fatal(err)
	}
	s.start()
	return s
}

func (s *site) privateLink(name string, renew bool) string {
	secret, err := league.Secret(s.config.League, name, renew)
	if err != nil {
		s.t.Fatal(err)
	}
	return "#/league/private/" + strings.ReplaceAll(name, " ", "%20") + "/" + secret
}

func TestAVisitorGoesFromTheStandingsToAGamesReviewOnTheSmallestPhone(t *testing.T) {
	b := leagueSite(t).open(smallest, "")
	b.click("League")
	b.sees(".ladder tbody tr", "1518")
	b.audit("the standings")
	if shown, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.body.innerText")); err != nil || strings.Contains(shown, "Each bar") {
		t.Errorf("a phone shows no bars, but says %q: %v", shown, err)
	}
	b.click("History")
	b.sees(".rounds", "Changed: ann.")
	b.audit("the history")
	b.click("Games", "Forfeits")
	b.sees(".game-list h2", "4 games")
	b.audit("the games")
	b.click("Review game 12")
	b.sees(".tab-row [aria-pressed=true]", "Review")
	b.click("bob forfeited in round")
	b.sees(".caption", "bob resigns")
	b.sees(".prints .account", "Crash")
	if shown := b.text(".prints"); strings.Contains(shown, "Traceback") || strings.Contains(shown, "thinks") {
		t.Errorf("a visitor sees %q", shown)
	}
	b.fits("a game")
	const gap = `document.querySelector(".scrubber .controls").offsetTop - document.querySelector(".scrubber .stages").offsetTop`
	if pixels, err := chromedp.Run(b.ctx, chromedp.Evaluate[float64](gap)); err != nil || pixels > 60 {
		t.Errorf("the hidden caption keeps its room: the buttons are %v pixels below the slider: %v", pixels, err)
	}
}

func TestAPrivateLinkShowsItsBotsWordsUntilItIsReplaced(t *testing.T) {
	s := leagueSite(t)
	b := s.open(desktop, s.privateLink("cy d", false))
	b.sees(".trouble pre", `File "…/decoder.py"`)
	b.accessible("a rejected entrant")

	b.do(chromedp.Evaluate[chromedp.Void]("location.hash = " + asJSON(s.privateLink("bob", false))))
	b.sees(".trouble pre", "Expecting property name")
	b.accessible("an entrant")
	if address, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("location.hash")); address != "#/league/entrant/bob" {
		t.Errorf("the address is %s", address)
	}
	b.click("Replay the first")
	b.sees(".prints", "bob reads …/data.txt")
	b.sees(".prints li small", "Round 1 · place 3 on ")
	b.click("bob forfeited in round")
	b.sees(".prints [aria-current]", "Traceback")
	b.sees(".caption", "bob resigns")
	b.accessible("a bot's prints")
	if strings.Contains(b.text(".prints"), "ann thinks") {
		t.Error("bob sees what ann printed")
	}

	b.refusals = true
	s.privateLink("bob", true)
	b.click("More games")
	b.isTold("no longer works")
	b.sees(".trouble", "Its private link shows what went wrong")
}

func TestThePageOfARemovedEntrantSaysThatItLeft(t *testing.T) {
	s := leagueSite(t)
	log, err := os.ReadFile(league.LogPath(s.config.League))
	if err != nil {
		t.Fatal(err)
	}
	const withoutAnn = `{"draw":{"games":5,"field":[{"name":"bob","content":"c48fde3017cc"}]}}
{"round":{"time":"2026-12-26T00:00:00Z","games":0,"players":[{"name":"bob","rank":1,"version":1,"content":"c48fde3017cc"}]}}`
	s.stop()
	if err := os.WriteFile(league.LogPath(s.config.League), append(log, withoutAnn+"\n"...), 0o600); err != nil {
		t.Fatal(err)
	}
	s.start()
	b := s.open(desktop, "#/league/entrant/ann")
	b.sees(".league", "It left the league after round 2")
}
