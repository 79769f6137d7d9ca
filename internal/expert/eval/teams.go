package eval

import "github.com/sortie/sortie/board"

// member is what one seat brings to its team.
type member struct {
	land, toll, stack, active float32
}

// describeTeams adds the features that are lost where a team is taken for one player.
func (j *Judge) describeTeams(s *State) {
	var members [Unowned + 1]member
	var armies float32
	for i, owner := range s.Owner {
		m, t := &members[owner], board.Territory(i)
		m.land, m.toll, armies = m.land+1, m.toll+j.Toll(s, t), armies+s.Armies[t]
		if spare := s.Armies[t] - 1; spare > 0 && j.IsBorder(s, t) {
			m.stack, m.active = max(m.stack, spare), m.active+spare
		}
	}
	perArmy, setValue := 2*float32(len(j.players))/armies, j.SetValue(s.Traded)
	fresh := func(side Side) float32 { return max(3, members[side].land/3) + Mul(s.setChance(side), setValue) }
	for side := range Unowned {
		m, rank := &members[side], int(j.rank[side])
		if m.land == 0 {
			continue
		}
		f, cards := &j.features[rank], float32(min(s.Cards[side], 6))/4
		if f[fMembers] += 0.5; side == j.players[rank].side {
			f[fFirstStack], f[fFirstFresh], f[fFirstCards] = Mul(m.stack, perArmy), Mul(fresh(side), perArmy), cards
		} else {
			f[fLaterStack], f[fLaterCards] = max(f[fLaterStack], Mul(m.stack, perArmy)), max(f[fLaterCards], cards)
		}
		for i := range j.players {
			if hunter := j.players[i].side; i != rank {
				frailty := 2 * squash((members[hunter].active+fresh(hunter))/m.toll)
				f[fWeakest], f[fWeakestLure] = max(f[fWeakest], frailty), max(f[fWeakestLure], Mul(frailty, cards))
			}
		}
	}
}
