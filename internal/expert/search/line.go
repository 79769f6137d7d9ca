package search

import (
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/odds"
)

type stepKind uint8

const (
	trade stepKind = iota
	place
	attack
	fortify
)

// step is one move of a plan.
type step struct {
	kind     stepKind
	from, to board.Territory
	// amount is the armies to place, or the share of those that could move which stays behind.
	amount float32
}

// line is a plan for the rest of a turn, with the position that it is expected
// to leave if all of its attacks succeed.
type line struct {
	eval.State
	variance  []float32 // of each territory's armies
	steps     []step
	pool      float32 // armies yet to place
	conquered bool
	extras    float32         // its conquests beyond the one that earns the turn's card
	cashed    bool            // the last attack won cards that were traded at once
	head      board.Territory // the last conquest, or where the pool went, or None
	taken     uint64          // a hash of the conquests, in any order

	chance float32 // that every attack succeeds
	banked float32 // the worth of the ways to fail, each times its chance
	doubt  float32 // the chance of the ways to fail that are not yet in banked
	worth  float32 // of the position
}

// score is the worth to expect from following the line.
func (l *line) score() float32 { return l.banked + mul(l.chance+l.doubt, l.worth) }

func mul(a, b float32) float32 { return eval.Mul(a, b) }

// fork returns a copy of a line. Lines are reused once released.
func (s *search) fork(parent *line) *line {
	var l *line
	if last := len(s.free) - 1; last >= 0 {
		l, s.free = s.free[last], s.free[:last]
	} else {
		l = new(line)
	}
	state, variance, steps := l.State, append(l.variance[:0], parent.variance...), append(l.steps[:0], parent.steps...)
	state.Copy(&parent.State)
	*l = *parent
	l.State, l.variance, l.steps = state, variance, steps
	return l
}

func (s *search) release(lines ...*line) { s.free = append(s.free, lines...) }

// trading returns a line that begins a turn by trading a set.
func (s *search) trading(root *line, pays float32) *line {
	l := s.fork(root)
	l.steps, l.pool = append(l.steps, step{kind: trade}), l.pool+pays
	l.Cards[l.Mover] -= 3
	l.Traded, l.Ready = l.Traded+1, false
	return l
}

func (l *line) place(t board.Territory, armies float32) {
	if armies = min(armies, l.pool); armies > 0 {
		l.Armies[t] += armies
		l.pool, l.head = l.pool-armies, t
		l.steps = append(l.steps, step{kind: place, to: t, amount: armies})
	}
}

func (l *line) fortify(from, to board.Territory, stay float32) {
	moved := mul(l.Armies[from]-1, 1-stay)
	l.Armies[from] -= moved
	l.Armies[to] += moved
	l.steps = append(l.steps, step{fortify, from, to, stay})
}

// fight is what to expect of an attack.
type fight struct {
	win                 float32
	survivors, variance float32 // after a win
	defenders           float32 // left after a loss
}

// foresee weighs a fight to the end. Where earlier battles leave the attackers
// uncertain, it mixes the exact odds of three likely numbers of them.
func (s *search) foresee(attackers, variance, defenders float32, dice int) fight {
	if s.Rules.Combat != combat.Rolled {
		left, _ := combat.Duel(s.Rules.Combat, int(attackers), int(defenders))
		return fight{win: float32(min(left, 1)), survivors: float32(left)}
	}
	const tabled = 400 // larger battles are scaled down to the odds table
	spread := eval.Sqrt(1.5 * variance)
	scale := max(1, max(attackers+spread, defenders)/tabled)
	d := max(int(defenders/scale+0.5), int(min(defenders, 1)))
	var f fight
	var squares float32
	for _, a := range [...]float32{attackers - spread, attackers, attackers + spread} {
		a = max(a/scale, 0)
		low, high, part := odds.LookupAgainst(int(a), d, dice), odds.LookupAgainst(int(a)+1, d, dice), a-float32(int(a))
		mix := func(x, y float64) float32 { return (float32(x) + mul(part, float32(y-x))) / 3 }
		win, left := mix(low.Win, high.Win), mul(scale, mix(low.Attackers, high.Attackers))
		f.win, f.survivors, f.defenders = f.win+win, f.survivors+left, f.defenders+mul(scale, mix(low.Defenders, high.Defenders))
		squares += left * left / (win + 1e-9)
	}
	if f.win = min(f.win, 1); f.win > 0 {
		f.survivors = max(f.survivors/f.win, 1)
		own := min(mul(1.6, defenders)-0.8, f.survivors*f.survivors/3)
		f.variance = max(squares/f.win-mul(f.survivors, f.survivors), 0) + max(own, 0)
	}
	f.defenders = min(max(f.defenders/(1.000001-f.win), 1), defenders)
	return f
}

// leastChance is the chance below which an attack is not considered.
const leastChance = 0.12

// attack adds a conquest to a line, and reports whether it is possible. If the
// doubt then exceeds a tolerance, it is settled by judging the defeat.
func (s *search) attack(l *line, from, to board.Territory, stay, tolerance float32) bool {
	if l.Owner[from] != l.Mover || s.Allied(l.Owner[to], l.Mover) || l.Armies[from]+l.pool < 1.5 || !s.mayLead(from) {
		return false
	}
	l.place(from, l.pool)
	attackers, defenders := l.Armies[from]-1, l.Armies[to]
	f := s.foresee(attackers, l.variance[from], defenders, s.DefenceDice(to))
	if f.win < leastChance || mul(l.chance, f.win) < s.leastSuccess {
		return false
	}
	l.doubt += mul(l.chance, 1-f.win)
	l.chance = mul(l.chance, f.win)
	if l.doubt > tolerance {
		l.Armies[from], l.Armies[to] = 1, f.defenders
		l.banked += mul(l.doubt, s.appraise(l))
		l.doubt = 0
	}
	var forward, behind float32
	if s.Rules.Combat == combat.Rolled {
		forward = max(min(mul(f.survivors, 1-stay), f.survivors-float32(s.keep())), min(f.survivors, combat.MaxAttackDice))
		behind = f.survivors - forward
	} else {
		sent := s.commitment(int(attackers), int(defenders), stay)
		left, _ := combat.Duel(s.Rules.Combat, sent, int(defenders))
		forward, behind = float32(left), attackers-float32(sent)
	}
	l.variance[from], l.variance[to] = mul(f.variance, stay*stay), mul(f.variance, (1-stay)*(1-stay))
	l.Armies[from], l.Armies[to] = behind+1, forward
	l.steps = append(l.steps, step{attack, from, to, stay})
	s.conquer(l, to)
	return true
}

// keep returns how many spare armies the goal wants left on each territory.
func (s *search) keep() int { return max(s.Goals[s.side].Garrison-1, 0) }

// commitment returns the armies to send into a diceless battle that can be won.
func (s *search) commitment(attackers, defenders int, stay float32) int {
	cheapest := defenders + 1
	if s.Rules.Combat != combat.Rognlie {
		cheapest = max(2*defenders, 1)
	}
	left, _ := combat.Duel(s.Rules.Combat, attackers, defenders)
	return min(max(attackers-int(mul(float32(left), stay)), cheapest), attackers)
}

// conquer hands over a territory, and the cards of a player who had no other.
func (s *search) conquer(l *line, t board.Territory) {
	loser := l.Owner[t]
	if l.conquered {
		l.extras++
	}
	l.Owner[t], l.head, l.conquered, l.cashed = l.Mover, t, true, false
	l.taken += scramble(uint64(t) + 1)
	if loser == eval.Unowned || slices.Contains(l.Owner, loser) {
		return
	}
	hand := &l.Cards[l.Mover]
	*hand, l.Cards[loser] = *hand+l.Cards[loser], 0
	for l.cashed = *hand > 5; l.cashed && *hand > 4; *hand -= 3 {
		l.pool += s.SetValue(l.Traded)
		l.Traded, l.Ready, l.Unmatched = l.Traded+1, false, 0
	}
}

// appraise returns the worth of ending the turn where a line stands: the chance
// of winning, with a little for progress so that a decided game is still played well.
func (s *search) appraise(l *line) float32 {
	s.examined++
	cards, reserve := l.Cards[l.Mover], board.None
	if l.conquered && s.cardCounts {
		l.Cards[l.Mover]++
	}
	var before float32
	if l.pool > 0 {
		reserve = s.strongestBorder(&l.State)
		before = l.Armies[reserve]
		l.Armies[reserve] += l.pool
	}
	worth := s.worthOf(s.Weigh(&l.State, s.side)) - mul(s.restraint, min(l.extras, 3))
	if s.witness != nil {
		s.witness(l)
	}
	if l.Cards[l.Mover] = cards; reserve != board.None {
		l.Armies[reserve] = before
	}
	return worth
}

func (s *search) worthOf(v eval.Verdict) float32 {
	lead := min(max(v.Lead+s.blur(), -30), 6)
	if s.style.Blur > 0 {
		v.Chance = 0.5 + mul(0.5, lead/eval.Sqrt(mul(lead, lead)+8))
	}
	return v.Chance + mul(0.002, lead) + mul(0.1*v.Chance*v.Chance, v.Grip) + mul(s.impatience, v.Grip+mul(0.5, v.Gone))
}

// strongestBorder returns the mover's strongest territory, on a border if it has any.
func (s *search) strongestBorder(state *eval.State) board.Territory {
	best, border := board.None, false
	for i, owner := range state.Owner {
		t := board.Territory(i)
		if owner != state.Mover || border && state.Armies[t] <= state.Armies[best] {
			continue
		}
		if s.IsBorder(state, t) {
			best, border = t, true
		} else if best == board.None {
			best = t
		}
	}
	return best
}

// follow takes steps for as long as they are possible, and reports whether all
// were. While one stack marches on, its defeats are much alike, so the chance of
// them is judged only each time that it has grown by the tolerance.
func (s *search) follow(l *line, steps []step, tolerance float32) bool {
	for i, st := range steps {
		switch st.kind {
		case place:
			if s.Allied(l.Owner[st.to], l.Mover) {
				l.place(st.to, st.amount)
			}
		case attack:
			allowed := tolerance
			if marchesOn := i+1 < len(steps) && steps[i+1].kind == attack && steps[i+1].from == st.to; !marchesOn && tolerance < anyDoubt {
				allowed = finalDoubt
			}
			if !s.attack(l, st.from, st.to, st.amount, allowed) {
				return false
			}
		case fortify:
			if l.Owner[st.from] == l.Mover && s.Allied(l.Owner[st.to], l.Mover) {
				l.fortify(st.from, st.to, st.amount)
			}
		}
	}
	return true
}

// The tolerances of doubt: in the middle of a march, at its end, and where no worth is wanted.
const (
	passingDoubt = 0.05
	finalDoubt   = 0.005
	anyDoubt     = 2
)

// replay returns the judged line that those steps make, or nil if they are impossible.
func (s *search) replay(start *line, steps []step) *line {
	l := s.fork(start)
	if !s.follow(l, steps, passingDoubt) {
		s.release(l)
		return nil
	}
	l.worth = s.appraise(l)
	return l
}
