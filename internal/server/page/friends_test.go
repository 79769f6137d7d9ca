package page_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/sortie/sortie/internal/wire"
)

// On this map every territory borders every other, so whatever is dealt, anyone can support anyone.
const hexagon = `[Continents]
Ring=0

[Territories]
Ash,200,60,Ring,Birch,Cedar,Elm,Fir,Oak
Birch,320,130,Ring,Ash,Cedar,Elm,Fir,Oak
Cedar,320,270,Ring,Ash,Birch,Elm,Fir,Oak
Elm,200,340,Ring,Ash,Birch,Cedar,Fir,Oak
Fir,80,270,Ring,Ash,Birch,Cedar,Elm,Oak
Oak,80,130,Ring,Ash,Birch,Cedar,Elm,Fir
`

// weakest returns the territory with the fewest armies of the last seat that has any.
func (s state) weakest() int {
	prey, found := slices.Max(s.Position.Owners), -1
	for t, owner := range s.Position.Owners {
		if owner == prey && (found < 0 || s.Position.Armies[t] < s.Position.Armies[found]) {
			found = t
		}
	}
	return found
}

func (p player) march(from, to int) {
	p.t.Helper()
	p.pick(from)
	p.sees(".prompt", "Pick where to march from ")
	p.pick(to)
	p.sees(".prompt", "Send ")
}

func TestThreeBrowsersPlayASimultaneousGameWithSupportToItsEnd(t *testing.T) {
	s := newSite(t)
	host := s.open(desktop, "")
	host.click("Play with friends", "Simultaneous")
	host.fill("Your name", "Ann")
	host.upload(hexagon, "hexagon.map")
	host.sees(".map-chooser", "6 territories in")
	host.click("Create and invite")
	host.sees(".warning", "only on this computer")
	invitation := strings.TrimPrefix(inspect[string](host, "valueOf", "Invitation link"), s.url(""))
	join := func(on screen, name string) player {
		b := s.open(on, invitation)
		b.fill("Your name", name)
		b.click("Take a seat")
		return b.seated()
	}
	ann, bob, cy := host.seated(), join(desktop, "Bob"), join(phone, "Cy")
	ann.click("Start the game")
	for _, p := range []player{bob, cy} {
		p.hurry()
	}

	bob.click("Chat")
	bob.choose("To whom", "Only to Ann")
	bob.fill("Message", "I am with you\r")
	bob.sees(".said", "I am with you")
	bob.choose("To whom", "To everyone")
	bob.fill("Message", "<b>Good luck</b>\r")
	ann.click("Chat")
	ann.sees(".private", "I am with you")
	cy.click("Chat")
	cy.sees(".said", "<b>Good luck</b>")
	if strings.Contains(cy.text(".chat"), "with you") {
		t.Error("Cy can read what Bob told Ann")
	}
	cy.click("Chat")

	// Bob backs Ann against Cy. His orders outlast a reload, and can be reopened once sealed.
	opening := ann.settle()
	prey, base := opening.weakest(), bob.settle().strongest()
	bob.placeAll(base)
	bob.march(base, prey)
	bob.choose("Whom they fight for", "Support Ann")
	bob.click("Done")
	bob.sees(".detail", "Your orders are saved")
	bob.do(chromedp.Reload())
	bob.click("Seal orders")
	bob.sees(".prompt", "Waiting for Ann and Cy")
	bob.click("Edit orders", "List the orders")
	bob.sees("dialog", ", for Ann")
	bob.click("Seal")
	ann.locate(".standings tr:nth-child(2) .sealed")
	if ann.text(".arrow") != "" {
		t.Error("Ann is shown Bob's orders")
	}

	attack := func(now state) {
		ann.placeAll(now.strongest())
		ann.march(now.strongest(), now.weakest())
		ann.click("Done", "Seal orders")
	}
	hold := func(p player) {
		p.click("Seal orders", "Seal anyway")
		p.sees(".prompt", "Sealed")
	}
	hold(cy)
	attack(opening)
	eventually(t, "Ann is shown the battle and its explanation", func() bool {
		ann.press("w") // if it has gone by, shows the round again
		shown := ann.text(".tray, .detail")
		return strings.Contains(shown, "Bob for Ann") && strings.Contains(shown, "Battle in")
	})
	ann.press("s")
	ann.hurry()
	battle := s.events(ann.seat, "battle")[0]
	supported := slices.ContainsFunc(battle.Forces, func(f wire.Force) bool { return f.Seat == 1 && f.For != nil && *f.For == 0 })
	if !supported || *battle.Seat != 0 {
		t.Fatalf("Ann did not win with Bob's support: %s", asJSON(battle))
	}

	for now := ann.settle(); now.Status != "over"; now = ann.settle() {
		for _, p := range []player{bob, cy} {
			if p.settle().Seats[p.Seat].MustAct {
				hold(p)
			}
		}
		attack(now)
		eventually(t, "the round is resolved", func() bool {
			next := s.state(ann.seat)
			return next.Position.Round > now.Position.Round || next.Status == "over"
		})
	}
	ann.sees(".podium", "Victory")
	bob.sees(".podium", "Ann wins")
	cy.sees(".detail", "You came 3rd")
}

// pair starts a turn game of two people, Ann and Bob.
func (s *site) pair(game object) (ann, bob seat) {
	game["players"], game["name"] = []string{"human", "human"}, "Ann"
	ann = s.create(game)
	return ann, ask[seat](s, "games/"+ann.ID+"/join", "", object{"invite": s.state(ann).You.Invite, "name": "Bob"})
}

func TestADefenderWhoAsksChoosesItsDice(t *testing.T) {
	s := newSite(t)
	var ann, bob seat
	var attack target
	for found := false; !found; { // until the deal offers a defender with a choice
		ann, bob = s.pair(object{"rules": object{"neutral": "off"}})
		opening := s.state(ann)
		if i := slices.IndexFunc(opening.You.Targets, func(a target) bool { return opening.Position.Armies[a.To] > 1 }); i >= 0 {
			attack, found = opening.You.Targets[i], true
		}
	}
	attacker, defender := s.sit(desktop, ann), s.sit(desktop, bob)
	defender.click("Game", "Instant", "Let me choose my defence dice")
	eventually(t, "the server knows", func() bool { return !s.state(bob).Position.Seats[1].DefendsMost })
	attacker.settle()
	attacker.placeAll(attack.From)
	attacker.click("Confirm")
	attacker.settle()
	attacker.aim(attack)
	attacker.click("Roll")
	attacker.sees(".prompt", "Waiting for Bob to choose dice")
	defender.sees("title", "Your turn")
	defender.click("One die")
	attacker.sees(".tray", "Bob")
	if roll := s.events(ann, "battle")[0].Rolls[0]; len(roll.Defence) != 1 {
		t.Errorf("Bob rolled %v", roll.Defence)
	}
}

func TestHandoversAndResignationsAreToldToSpectators(t *testing.T) {
	s := newSite(t)
	_, bob := s.pair(object{"turn_seconds": 86400})
	p, spectator := s.sit(desktop, bob), s.open(desktop, "#/game/"+bob.ID)
	spectator.sees(".detail", "You are watching")
	spectator.sees(".standings .clock", "h")

	p.click("Game", "Let a bot play", "Hand over")
	spectator.sees(".standings", "medium")
	p.click("Take my seat back")
	eventually(t, "both handovers are in the log", func() bool { return strings.Count(spectator.text(".entry.handover"), "\n") == 1 })

	p.click("Resign", "Yes, resign")
	spectator.sees(".podium", "Ann wins")
}
