package page_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/wire"
)

// player is a browser in a seat.
type player struct {
	*browser
	seat
}

func territory(t int) string { return fmt.Sprintf(`.piece[data-territory="%d"]`, t) }

// sit opens a seat's secret link.
func (s *site) sit(on screen, in seat) player {
	s.t.Helper()
	return s.open(on, "#/seat/"+in.ID+"/"+in.Secret).seated()
}

// seated waits until the browser has been given a seat.
func (b *browser) seated() player {
	b.t.Helper()
	var given *seat
	eventually(b.t, "the browser has a seat", func() bool {
		given = inspect[*seat](b, "lastSeat")
		return given != nil
	})
	return player{b, *given}
}

// hurry asks to be shown others' moves at once.
func (p player) hurry() player {
	p.t.Helper()
	p.click("Game", "Instant", "Log")
	if p.touch {
		p.click("Log")
	}
	return p
}

func holdings(position wire.Position) (held []string) {
	for t, owner := range position.Owners {
		held = append(held, fmt.Sprintf("%d:%d", owner, position.Armies[t]))
	}
	return held
}

// settle waits until the game is over or waits for a person, and the page shows
// the phase and every territory exactly as the server has them.
func (p player) settle() (s state) {
	p.t.Helper()
	eventually(p.t, "the page agrees with the server", func() bool {
		shown := inspect[string](p.browser, "board")
		s = p.state(p.seat)
		waits := s.Status == "over"
		for _, seat := range s.Seats {
			waits = waits || seat.MustAct && seat.Player == "human"
		}
		if battle := s.Position.Battle; s.Position.Phase == "occupy" && int(s.Position.Turn) == p.Seat {
			// The board previews the largest move.
			armies := slices.Clone(s.Position.Armies)
			armies[battle.From], armies[battle.To] = 1, armies[battle.From]-1
			s.Position.Armies = armies
		}
		return waits && shown == s.Position.Phase+" "+strings.Join(holdings(s.Position), " ")
	})
	return s
}

// bestTarget returns the attack most likely to win, and of those the one from the largest army.
func (s state) bestTarget() (target, bool) {
	if len(s.You.Targets) == 0 {
		return target{}, false
	}
	return slices.MaxFunc(s.You.Targets, func(a, b target) int {
		return cmp.Or(cmp.Compare(a.Win, b.Win), s.Position.Armies[a.From]-s.Position.Armies[b.From])
	}), true
}

// strongest returns the seat's territory with the most armies.
func (s state) strongest() (found int) {
	most := 0
	for t, owner := range s.Position.Owners {
		if int(owner) == s.You.Seat && s.Position.Armies[t] > most {
			found, most = t, s.Position.Armies[t]
		}
	}
	return found
}

// pick clicks a territory, first bringing the whole map into view if it is hidden.
func (p player) pick(t int) {
	p.t.Helper()
	if inspect[*point](p.browser, "locate", territory(t)) == nil {
		p.click("Whole map")
	}
	p.click(territory(t))
}

// aim chooses an attack. After a conquest its source may be chosen already.
func (p player) aim(at target) {
	p.t.Helper()
	p.letGo()
	p.pick(at.From)
	p.sees(".prompt", "Pick what to attack")
	p.pick(at.To)
	p.sees(".detail", " against ")
}

// letGo gives up the chosen territory.
func (p player) letGo() {
	p.press("\x1b")
	p.sees(".prompt", "Pick a territory")
}

func (p player) placeAll(on int) {
	p.t.Helper()
	if p.state(p.seat).You.ToPlace > 1 {
		p.click("All")
	}
	p.pick(on)
}

// move makes one decision of a turn by clicking, boldly.
func (p player) move(s state) {
	p.t.Helper()
	attack, possible := s.bestTarget()
	switch s.Position.Phase {
	case "trade":
		p.click("Trade", "Trade for")
	case "place":
		if !possible {
			attack.From = p.frontier(s)
		}
		p.placeAll(attack.From)
		p.click("Confirm")
	case "attack":
		if attack.Win < 0.5 {
			p.click("End attacks")
			return
		}
		p.aim(attack)
		p.click("Blitz")
	case "occupy":
		p.click("Move in")
	case "fortify":
		p.click("End turn")
	default:
		p.t.Fatalf("no move is known for the phase %s", s.Position.Phase)
	}
}

// frontier returns one of the seat's territories from which it can attack.
func (p player) frontier(s state) int {
	type served struct{ Map wire.Map }
	for t, land := range ask[served](p.site, "maps/"+s.Map, "", nil).Map.Territories {
		for _, neighbour := range land.Neighbours {
			if int(s.Position.Owners[t]) == p.Seat && int(s.Position.Owners[neighbour]) != p.Seat {
				return t
			}
		}
	}
	return s.strongest()
}

// playUntil makes moves until the state is as wanted.
func (p player) playUntil(wanted func(state) bool) state {
	p.t.Helper()
	for {
		s := p.settle()
		if wanted(s) {
			return s
		}
		if s.Status == "over" || s.Position.Round > 200 {
			p.t.Fatalf("the state wanted has not come by round %d, and the game is %s", s.Position.Round, s.Status)
		}
		p.move(s)
	}
}

func inPhase(phase string) func(state) bool {
	return func(s state) bool { return s.Position.Phase == phase }
}
