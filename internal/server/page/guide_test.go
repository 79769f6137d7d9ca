package page_test

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func TestANewcomerIsToldEachIdeaOnceWhenItMatters(t *testing.T) {
	s := newSite(t)
	s.remembered = object{"tips": nil}
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive, passive}})).hurry()
	p.sees(".tip", "Build up one army")
	p.accessible("a tip")
	p.do(chromedp.Reload())
	if p.settle(); p.text(".tip") != "" {
		t.Errorf("a tip is shown twice: %s", p.text(".tip"))
	}

	attack, _ := p.playUntil(inPhase("attack")).bestTarget()
	p.sees(".tip", "One army stays behind")
	p.click("Got it")
	eventually(t, "the tip is put away", func() bool { return p.text(".tip") == "" })
	p.aim(attack)
	p.sees(".tip", "Roll or blitz")
	p.click("Skip tips", "End attacks")
	if p.settle(); p.text(".tip") != "" {
		t.Errorf("a tip is shown after they were skipped: %s", p.text(".tip"))
	}

	p.click("How to play", "Show the tips again")
	p.sees(".tip", "One last move")
}

// listener counts the sources of sound that the page starts.
const listener = `window.sounds = 0;
for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
  const start = prototype.start;
  prototype.start = function (...when) { sounds++; start.apply(this, when) };
}`

func TestDiceSoundUntilTheyAreMuted(t *testing.T) {
	s := newSite(t)
	s.remembered = object{"muted": nil}
	p := s.sit(desktop, s.create(object{"players": []string{"human", passive, passive}}))
	p.beforeEachPage(listener)
	p.do(chromedp.Reload())
	sounds := func() int {
		n, err := chromedp.Run(p.ctx, chromedp.Evaluate[int]("sounds"))
		if err != nil {
			t.Fatal(err)
		}
		return n
	}
	roll := func() (made int) {
		attack, _ := p.hurry().playUntil(func(now state) bool { return now.Position.Phase == "attack" && len(now.You.Targets) > 0 }).bestTarget()
		p.aim(attack)
		before, version := sounds(), s.state(p.seat).Version
		p.click("Roll")
		eventually(t, "the roll is shown", func() bool { return p.settle().Version > version })
		return sounds() - before
	}
	if roll() == 0 {
		t.Error("the dice made no sound")
	}
	p.click("Mute")
	p.do(chromedp.Reload())
	p.locate("Turn sound on")
	if made := roll(); made > 0 {
		t.Errorf("%d sounds were made while muted", made)
	}
}

func TestAConquestHasWeightUnlessMotionIsReduced(t *testing.T) {
	for _, motion := range []string{"no-preference", "reduce"} {
		t.Run(motion, func(t *testing.T) {
			s := newSite(t)
			ann, _, attack := s.duel(object{})
			p := s.sit(desktop, ann)
			wish := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: motion}}}
			if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, wish); err != nil {
				t.Fatal(err)
			}
			p.settle()
			p.aim(attack)
			p.click("Blitz")
			eventually(t, "the territory is marked as taken", func() bool { return p.has(".taken") })
			for _, moving := range []string{".taken", ".tray .die"} {
				if name := inspect[string](p.browser, "styleOf", moving, "animationName"); (name == "none") != (motion == "reduce") {
					t.Errorf("%s has the animation %s", moving, name)
				}
			}
		})
	}
}
