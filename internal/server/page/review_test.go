package page_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/internal/coach"
)

// reviewOf returns the review that the server has kept of a game.
func (s *site) reviewOf(in seat) *coach.Review {
	return ask[struct{ Review *coach.Review }](s, "games/"+in.ID+"/review", "", object{}).Review
}

func (s *site) finished(rules object, players ...string) seat {
	in := s.create(object{"players": players, "rules": rules})
	eventually(s.t, "the game is over", func() bool { return s.state(in).Status == "over" })
	return in
}

func TestAGameWithoutATurnHasNothingToReview(t *testing.T) {
	s := newSite(t)
	in := s.create(object{"players": []string{"human", "easy"}, "rules": object{"setup": "claim"}})
	s.submit(in, object{"type": "resign"})
	s.open(desktop, "#/review/"+in.ID+"/0").sees(".settings", "nothing to review")
}

func TestAPlayerReviewsTheGameAndTriesATurnAgain(t *testing.T) {
	s := newSite(t)
	in := s.create(object{"players": []string{"medium", "human", "medium"}, "rules": object{"max-rounds": "5"}, "name": "Ann"})
	s.fetch("api/v1/games/"+in.ID+"/handover", in.Secret, object{"player": "random"})
	eventually(t, "the game is over", func() bool { return s.state(in).Status == "over" })
	p := s.sit(desktop, in)
	p.locate("Review")
	p.click("Review")
	p.sees(".review h3", "Ann's costliest turns")
	p.sees(".review", "equal")
	review := s.reviewOf(in)
	worst := review.Seats[1].Costliest[0]
	p.sees(".verdicts", fmt.Sprintf("Annpoints lost a turn:%.1f", 100*review.Seats[1].Loss))
	p.accessible("a review")

	p.click(".moment")
	p.sees(".lesson", worst.Reason)
	p.sees(".steps", worst.Better.Steps[0])
	p.sees(".plot h3", fmt.Sprintf("Round %d, before Ann", worst.Round))
	p.accessible("a costly turn")
	p.click("Played")
	p.sees(".lesson", "what was played")
	p.click("Try it again from here")
	p.sees("dialog", "The same bots as before")
	p.click("Play")
	eventually(t, "another game begins", func() bool { return p.seated().ID != in.ID })
	p.sees(".prompt", "Place")
	again := s.state(p.seated().seat)
	if !slices.Equal(holdings(again.Position), holdings(worst.Position)) || again.You.Seat != 1 || again.Position.Round != worst.Round || again.Seats[0].Player != "medium" {
		t.Errorf("the game begins as %+v, and the turn was %+v", again, worst.Position)
	}
}

func TestAnOpenedRecordIsReviewedOnAPhoneByRoundAndTeam(t *testing.T) {
	s := newSite(t)
	in := s.finished(object{"mode": "simultaneous", "teams": "2", "fog": "on", "max-rounds": "4"}, "random", "medium", "random", "medium")
	b := s.open(phone, "#/replay")
	b.upload(string(s.fetch("api/v1/games/"+in.ID+"/record", "", nil)), "game.jsonl")
	b.locate("Review")
	b.fits("a replay")
	b.click("Review")
	b.sees(".review h3", "Orange's costliest rounds")
	b.sees(".review", "Teammates share")
	b.sees(".review", "Chance of coming first")
	if said := b.text(".review"); strings.Contains(said, "dice") || strings.Contains(said, "by luck") {
		t.Errorf("the review of a game without dice says %q", said)
	}
	b.accessible("a review on a phone")
	if lines := strings.Count(b.text(".readout li"), "%"); lines != 2 {
		t.Errorf("the chart has %d lines for two teams", lines)
	}
	b.click(".moment")
	b.sees(".lesson", s.reviewOf(in).Seats[0].Costliest[0].Reason)
	b.fits("a costly round")
	b.click(".lesson .extras .button")
	b.locate("Do it")
	b.sees(".plans", "go by what Orange can see")
	b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	b.sees(".plot h3", fmt.Sprint("Before round ", s.reviewOf(in).Seats[0].Costliest[0].Round))
}

func TestAMomentOfAReplayGoesToAFileAndToTheAnalysisBoard(t *testing.T) {
	s := newSite(t)
	in, record := s.shortGame()
	b := s.open(desktop, "#/replay/"+in.ID)
	b.click("On a round", "On a round", "On a move", "On a move")
	b.sees(".scrubber", "Round 3")
	shown := inspect[[]string](b, "holdings")
	b.click("This position")
	b.sees("dialog", "in round 3")
	b.accessible("a position's ways out")
	if file, _ := url.PathUnescape(inspect[string](b, "valueOf", "Save the position file")); !strings.Contains(file, "round: 3\n") {
		t.Errorf("the file is %s", file)
	}
	b.click("Open on the analysis board", "Edit")
	b.sees(".prompt", "Whose turn")
	if taken := inspect[[]string](b, "holdings"); !slices.Equal(taken, shown) {
		t.Errorf("the replay showed %v, and the board has %v", shown, taken)
	}

	b.do(chromedp.Evaluate[chromedp.Void]("history.back()"))
	b.sees(".scrubber", "Round 3")

	b.click("Replay")
	b.locate("Choose a record")
	b.upload(strings.Join(strings.SplitAfter(record, "\n")[:12], ""), "unfinished.jsonl")
	b.click("Review")
	b.sees(".tab-body", "can be reviewed once it is over")
}

func TestAReviewShowsItsProgressAndIsAskedForAgainIfTheServerForgetsIt(t *testing.T) {
	s := newSite(t)
	in := s.finished(object{"max-rounds": "2"}, "random", "aggressive")
	b := s.open(smallest, "")
	// Until the test lets go, every answer about the review says that it has come as far as turn 3.
	b.beforeEachPage(`const real = fetch
		window.fetch = async (path, options) => !/review/.test(path) || sessionStorage.letGo ? real(path, options)
			: Response.json({ id: "forgotten", ahead: 0, done: 3, total: 4, caveat: "" })`)
	b.do(chromedp.Navigate(s.url("?again#/review/" + in.ID)))
	b.sees(".tab-body", "Turn 3 of 4")
	b.audit("a review's progress")
	b.mistaken = true
	b.do(chromedp.Evaluate[chromedp.Void]("void (sessionStorage.letGo = 'yes')"))
	b.sees(".review", "Chance of coming first")
	b.audit("a review")
	b.click(".moment")
	b.locate("Try it again from here")
	b.audit("a costly turn")
}

func TestAnOpenedRecordAndItsReviewOutlastAReload(t *testing.T) {
	s := newSite(t)
	_, record := s.shortGame()
	b := s.open(desktop, "#/replay")
	b.locate("Choose a record")
	b.upload(record, "game.jsonl")
	b.click("On a round", "On a round", "On a move", "Review")
	b.sees(".scrubber", "Round 3")
	eventually(t, "the place is marked", func() bool {
		marked, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("history.state.bookmark?.reviewed === true"))
		return marked
	})
	b.do(chromedp.Reload())
	b.sees(".scrubber", "Round 3")
	b.sees(".review", "Chance of coming first")

	for n := range 5 {
		b.upload(record, fmt.Sprintf("game%d.jsonl", n))
		eventually(t, "the next file is open", func() bool {
			title, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.title"))
			return strings.Contains(title, fmt.Sprint("game", n))
		})
		b.locate("Open another")
	}
	count := `new Promise((done) => { indexedDB.open("sortie.records").onsuccess = ({ target: { result: kept } }) => {
		kept.transaction("files").objectStore("files").count().onsuccess = (e) => done(e.target.result); kept.close() } })`
	if kept, err := chromedp.Run(b.ctx, chromedp.Evaluate[int](count, chromedp.EvalAwaitPromise)); kept != 5 {
		t.Errorf("of six files the browser keeps %d (%v)", kept, err)
	}

	b.do(chromedp.Evaluate[chromedp.Void](`new Promise((done) => { indexedDB.deleteDatabase("sortie.records").onsuccess = () => done() })`, chromedp.EvalAwaitPromise), chromedp.Reload())
	b.sees(".warning", "game4.jsonl cannot be replayed. This browser no longer has it")

	b.beforeEachPage(`indexedDB.open = () => { throw new Error("storage is refused") }`)
	b.do(chromedp.Reload())
	b.locate("Choose a record")
	b.upload(record, "game.jsonl")
	b.sees(".caption", "about to begin")
}

func TestAReloadInAReviewKeepsThePlayerAndTheTurnShown(t *testing.T) {
	s := newSite(t)
	in := s.finished(object{"max-rounds": "4"}, "aggressive", "random", "random")
	b := s.open(desktop, "#/review/"+in.ID)
	b.click(".verdicts button:nth-of-type(2)")
	b.sees(".review h3", "Blue's")
	b.click(".moment")
	b.sees(".lesson", "Blue")
	lesson := b.text(".lesson")
	eventually(t, "the turn is marked", func() bool {
		marked, _ := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("history.state?.bookmark?.turn >= 0"))
		return marked
	})
	b.do(chromedp.Reload())
	b.sees(".review h3", "Blue's")
	b.sees(".lesson", lesson)
}
