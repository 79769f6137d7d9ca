package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/expert/eval"
)

// Priorities describe a player who judges no position, as most bots and many people do not.
// It does the first thing that it can: eliminate a rival, guard its continents, break a rival's,
// take one, win a card. Such players cost little, and are sparring partners in tuning.
type Priorities struct {
	Nerve  float32 // the least chance at which it sets out on a campaign
	Guard  float32 // the share of the largest stack outside a gate that it matches
	Spite  float32 // the armies that it pays to break a continent, for each army of bonus
	Envy   float32 // how much readier it is to attack a rival who leads, from 0 to 1
	Brawl  float32 // how much it likes to attack stacks, on slim odds too, from 0 to 1
	Hoards float32 // the share of turns in which it keeps a set that it need not trade
	Sprawl float32 // how many times the defenders it wants for an attack that only gains land
}

// byPriority returns the first plan that the priorities call for. The last root is the one that trades.
func (s *search) byPriority(roots []*line) *line {
	s.router.wanted = resized(s.router.wanted, s.Map.Size())
	for _, root := range roots {
		if kill := s.easiestKill(root); kill != nil {
			return kill
		}
	}
	l := s.fork(roots[len(roots)-1])
	if len(roots) > 1 && s.random.unit() < s.style.Priorities.Hoards {
		s.release(l)
		l = s.fork(roots[0])
	}
	if s.random.unit() < mul(0.5, s.style.Priorities.Brawl) && s.wearDown(l) {
		return l
	}
	s.manGates(l)
	home := s.nextContinent(l)
	campaign := s.raid(l)
	if campaign == nil && home != nil {
		campaign = s.annex(l, home)
	}
	if campaign != nil {
		s.release(l)
		return campaign
	}
	s.skirmish(l, home)
	return l
}

// grudges returns how keen the mover is to attack each side: 1, or more for one that is well ahead of all others.
func (s *search) grudges(l *line) (keenness [eval.Unowned + 1]float32) {
	var might [eval.Unowned + 1]float32
	for t, owner := range l.Owner {
		might[owner] += l.Armies[t] + 0.5
	}
	for side := range keenness {
		keenness[side] = 1
	}
	leader := slices.Index(might[:eval.Unowned], slices.Max(might[:eval.Unowned]))
	most := might[leader]
	if might[leader] = 0; most > mul(1.2, slices.Max(might[:eval.Unowned])) {
		keenness[leader] += mul(2, s.style.Priorities.Envy)
	}
	return keenness
}

// venture returns the line that takes so many of the wanted territories, or nil if it lacks the nerve.
func (s *search) venture(from *line, count int) *line {
	route := s.route(from, count, 0)
	if route == nil {
		return nil
	}
	l := s.fork(from)
	if !s.follow(l, route, anyDoubt) || l.chance < s.style.Priorities.Nerve {
		s.release(l)
		return nil
	}
	return l
}

func (s *search) easiestKill(l *line) (best *line) {
	var tolls [eval.Unowned + 1]float32
	for t, owner := range l.Owner {
		tolls[owner] += s.Toll(&l.State, board.Territory(t))
	}
	force, _ := s.force(l)
	for prey := range eval.Unowned {
		loot := mul(float32(l.Cards[prey]), s.SetValue(l.Traded)/3)
		if s.Allied(prey, l.Mover) || tolls[prey] == 0 || tolls[prey] > force || tolls[prey] > mul(2, loot)+mul(0.5, force) {
			continue
		}
		for t, owner := range l.Owner {
			s.router.wanted[t] = owner == prey
		}
		if kill := s.venture(l, len(l.Owner)); kill != nil {
			kill.worth = loot / tolls[prey]
			best = s.better(kill, best)
		}
	}
	return best
}

// wearDown adds an attack on the largest stack that the mover can nearly match, and reports whether there is one.
func (s *search) wearDown(l *line) bool {
	from, to, most := board.None, board.None, float32(3.5)
	for t, owner := range l.Owner {
		if owner != l.Mover {
			continue
		}
		for _, next := range s.Out[t] {
			armies := l.Armies[next]
			if !s.Allied(l.Owner[next], owner) && armies > most && l.Armies[t]+l.pool-1 > max(mul(0.7, armies), 3) {
				from, to, most = board.Territory(t), next, armies
			}
		}
	}
	return to != board.None && s.attack(l, from, to, 0.3, anyDoubt)
}

// manGates places armies on the gates of the mover's continents, and keeps them from attacking with no more than that.
func (s *search) manGates(l *line) {
	for i := range s.Regions {
		if s.Holder(&l.State, &s.Regions[i]) != l.Mover {
			continue
		}
		for _, gate := range s.Regions[i].Gates {
			var need float32
			for _, from := range s.In[gate] {
				if !s.Allied(l.Owner[from], l.Mover) {
					need = max(need, mul(s.style.Priorities.Guard, l.Armies[from])+1)
				}
			}
			if l.Owner[gate] != l.Mover || l.Armies[gate] > need+3 {
				continue
			}
			l.place(gate, float32(int(need-l.Armies[gate]+0.5)))
			for len(s.sources) < len(l.Owner) {
				s.sources = append(s.sources, true)
			}
			s.sources[gate] = s.sources[gate] && l.pool > 2
		}
	}
}

// nextContinent returns the one that is worth most for what it would cost, or nil if none is left.
func (s *search) nextContinent(l *line) (best *eval.Region) {
	var most float32
	for i := range s.Regions {
		var own, toll float32
		for _, t := range s.Regions[i].Members {
			if s.Allied(l.Owner[t], l.Mover) {
				own += l.Armies[t]
			} else {
				toll += s.Toll(&l.State, t)
			}
		}
		if merit := s.Regions[i].Worth * (own + 2) / (toll + own + 4) / (toll + 4); toll > 0 && merit > most {
			best, most = &s.Regions[i], merit
		}
	}
	return best
}

// raid breaks the rival's continent that costs least for its bonus.
func (s *search) raid(l *line) (best *line) {
	keenness := s.grudges(l)
	for i := range s.Regions {
		region := &s.Regions[i]
		holder := s.Holder(&l.State, region)
		if holder == eval.Unowned || s.Allied(holder, l.Mover) {
			continue
		}
		s.want(region.Members...)
		result := s.venture(l, 1)
		if result == nil {
			continue
		}
		var toll float32
		for _, st := range result.steps {
			if st.kind == attack {
				toll += s.Toll(&l.State, st.to)
			}
		}
		if result.worth = region.Bonus * keenness[holder] / toll; mul(result.worth, s.style.Priorities.Spite) < 1 {
			s.release(result)
		} else {
			best = s.better(result, best)
		}
	}
	return best
}

// annex takes the rest of a continent.
func (s *search) annex(l *line, home *eval.Region) *line {
	clear(s.router.wanted)
	for _, t := range home.Members {
		s.router.wanted[t] = !s.Allied(l.Owner[t], l.Mover)
	}
	return s.venture(l, len(home.Members))
}

// skirmish adds one attack to a line, for a card or for land, in the continent that it wants if it can.
func (s *search) skirmish(l *line, home *eval.Region) {
	var best candidateAttack
	keenness := s.grudges(l)
	for _, o := range s.promising(l, 20) {
		wanted, defence := home != nil && slices.Contains(home.Members, o.to), s.Defence(&l.State, o.to)
		liking := mul(s.style.Priorities.Brawl, (defence-1)/defence)
		var least float32 // the attackers that it asks for each defender
		switch {
		case !l.conquered:
			least = 1.15
		case wanted:
			least = 1.8
		default:
			least = s.style.Priorities.Sprawl / keenness[l.Owner[o.to]]
		}
		if (l.Armies[o.from]+l.pool-1)/(defence+0.6) < max(mul(least, 1-liking), 1.15-mul(0.4, liking)) {
			continue
		}
		if o.promise += keenness[l.Owner[o.to]] - 1 + mul(4, liking); wanted {
			o.promise++
		}
		if o.promise > best.promise {
			best = o
		}
	}
	if best.promise > 0 {
		var stay float32
		if c := s.Map.ContinentOf(best.from); s.interest(&l.State, l.Mover, best.from) >= 1.5 && c != s.Map.ContinentOf(best.to) {
			stay = 0.6
		}
		s.attack(l, best.from, best.to, stay, anyDoubt)
	}
	l.place(s.strongestBorder(&l.State), l.pool)
}

// march returns the move of the largest idle stack towards the front, if there is one.
func (s *search) march(l *line) (best step, found bool) {
	s.measureDepth(l)
	most := float32(1)
	for i, owner := range l.Owner {
		if t := board.Territory(i); owner == l.Mover && s.distance[t] > 0 && l.Armies[t] > most {
			if to := s.destinations(l, t, 1); len(to) > 0 {
				best, found, most = step{kind: fortify, from: t, to: to[0]}, true, l.Armies[t]
			}
		}
	}
	return best, found
}
