package search

import (
	"github.com/sortie/sortie/game"
)

// lapses are the mistakes that a player is going to make in one turn.
type lapses struct {
	impulsive, forgets bool
	scatter            int // armies yet to be spread
	horizon            int // the most territories of a rival whom it would hunt
}

func (s *search) drawLapses(v *game.View) lapses {
	l := lapses{
		impulsive: s.random.unit() < s.style.Impulsive,
		forgets:   s.random.unit() < s.style.Forgets,
		scatter:   int(mul(s.style.Scatter, float32(v.Income(v.Seat()))) + s.random.unit()),
		horizon:   v.Map().Size(),
	}
	// In a long game even a beginner looks for the way to end it.
	if late := s.style.late(v); s.style.Horizon > 0 {
		l.horizon = s.style.Horizon + late*(1+v.Map().Size()/20)
	}
	return l
}

// scatter shores up a weak border, as a beginner does who wants to be safe everywhere.
func (p *Player) scatter(v *game.View) game.Action {
	weakest, least := p.strongestBorder(&p.root.State), float32(1e30)
	for t := range v.Own() {
		if strength := mul(p.root.Armies[t], 1+mul(2, p.random.unit())); v.IsBorder(t) && strength < least {
			weakest, least = t, strength
		}
	}
	armies := min(1+p.lapses.scatter/4, v.ToPlace())
	p.lapses.scatter -= armies
	return game.Place(weakest, armies)
}

// impulse returns an elimination or a goal that is plain to see, or else one attack: for
// the last of a continent, or any that has a fair chance. It gives no
// thought to what that costs, or leaves unguarded.
func (s *search) impulse(root *line) *line {
	s.hunts(root, 1)
	if s.pursue(root, 1); len(s.level.lines) > 0 {
		kill := s.level.lines[0]
		if s.release(s.level.lines[1:]...); kill.chance > 0.5 {
			return kill
		}
		s.release(kill)
	}
	l := s.fork(root)
	if attacks := s.promising(root, 20); len(attacks) > 0 {
		o := attacks[0]
		if s.interest(&root.State, root.Mover, o.to) < 1.5 {
			o = oneOf(&s.random, attacks...)
		}
		s.attack(l, o.from, o.to, 0, anyDoubt)
	}
	l.place(s.strongestBorder(&l.State), l.pool)
	return l
}
