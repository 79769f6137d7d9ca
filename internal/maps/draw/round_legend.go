package draw

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw/plane"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
)

// roundKeys explains the marks of a round.
func (p *picture) roundKeys() (keys []entry) {
	grey, sample := p.palette.Neutral.Colour, curve{plane.Pt(-9, 0), plane.Point{}, plane.Pt(15, 0)}
	if len(p.events(game.EventPlace)) > 0 {
		keys = append(keys, entry{detail: "deployed", icon: func() { p.drawBadge(plane.Pt(3, 0), "+3", grey) }})
	}
	addColumn := func(detail string, supports bool) {
		if slices.ContainsFunc(p.events(game.EventMarch), func(e game.Event) bool { return (e.Other != game.Nobody) == supports }) {
			keys = append(keys, entry{detail: detail, icon: func() { p.drawColumn(sample, grey, supports, true) }})
		}
	}
	addColumn("sent", false)
	addColumn("sent in support", true)
	return keys
}

// income is the end of a seat's entry in the legend.
func (p *picture) income(s game.Seat) string {
	if p.position.Round != nil {
		if income, known := p.position.Round.Incomes[s]; known {
			return ", income " + text.Number(income)
		}
	}
	return ""
}

// outcomes tells the round's battles, and who left the game or won it.
func (p *picture) outcomes() (entries []entry) {
	const mostBattles = 60
	battles := p.events(game.EventClash, game.EventBattle)
	for _, e := range battles[:min(len(battles), mostBattles)] {
		var names []string
		for _, t := range []board.Territory{e.From, e.To} {
			if t != board.None {
				names = append(names, p.m.Label(t))
			}
		}
		entries = append(entries, entry{name: strings.Join(names, " – "), detail: p.outcome(e), icon: func() { p.drawBurst(plane.Pt(5, 0), 8.5) }})
	}
	if len(battles) > mostBattles {
		entries = append(entries, entry{detail: "and " + text.Count(len(battles)-mostBattles, "more battle", "more battles")})
	}
	for _, e := range p.events(game.EventResign, game.EventEliminated, game.EventOver) {
		narrator := narrate.Narrator{Map: p.m, Rules: game.Rules{Teams: p.position.Teams}, Names: p.position.Players}
		entries = append(entries, entry{detail: narrator.Event(e)})
	}
	return entries
}

// outcome is "Ann 4 beats Bob 3", with each side's supporters after a plus.
func (p *picture) outcome(e game.Event) string {
	var winner string
	var losers []string
	for _, leader := range e.Forces {
		if leader.Ally != game.Nobody {
			continue
		}
		side := p.force(leader)
		for _, f := range e.Forces {
			if f.Ally != game.Nobody && f.Ally == leader.Seat {
				side += " + " + p.force(f)
			}
		}
		if leader.Seat == e.Seat && e.Seat != game.Nobody {
			winner = side
		} else {
			losers = append(losers, side)
		}
	}
	if winner == "" {
		return strings.Join(losers, " against ") + ": none is left"
	}
	verb := " beats "
	if e.Kind == game.EventBattle && slices.ContainsFunc(e.Forces, func(f game.Force) bool { return f.Defender && f.Seat == e.Seat }) {
		verb = " holds off "
	}
	return winner + verb + text.List(losers, "and")
}

func (p *picture) force(f game.Force) string {
	return p.ownerName(f.Seat) + " " + text.Number(f.Armies)
}
