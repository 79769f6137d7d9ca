package search

import (
	"cmp"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
)

// orders is one seat's deployments and then its columns.
type orders []game.Action

// temper is a rule of thumb for writing orders.
type temper struct {
	caution  float32 // armies kept home for each that the strongest neighbour could send
	overkill float32 // attackers sent for each defender
	push     bool    // what is left over joins the first attack
}

// orderWriter writes orders for the seat of one view, on top of any it has drafted.
type orderWriter struct {
	*search
	view  *game.View
	state *eval.State
	own   []board.Territory
	front []board.Territory
	depth []int
	// joinable are the territories beside its own that a teammate has sealed orders to enter.
	joinable []board.Territory
}

func (s *search) newOrderWriter(v *game.View, root *line) *orderWriter {
	l := s.fork(root)
	defer s.release(l)
	l.Mover = eval.Side(v.Seat())
	s.measureDepth(l)
	w := &orderWriter{search: s, view: v, state: &root.State, own: slices.Collect(v.Own()), depth: slices.Clone(s.distance)}
	w.front = slices.DeleteFunc(slices.Clone(w.own), func(t board.Territory) bool { return w.depth[t] > 0 })
	if len(w.front) == 0 {
		w.front = w.own
	}
	return w
}

// noteTeammate finds the attacks among a teammate's orders that the seat could join.
func (w *orderWriter) noteTeammate(theirs orders) {
	for _, a := range theirs {
		if w.view.Hostile(a.To()) && slices.ContainsFunc(w.In[a.To()], func(t board.Territory) bool { return w.view.Owner(t) == w.view.Seat() }) {
			w.joinable = append(w.joinable, a.To())
		}
	}
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.below(len(choices))] }

func (w *orderWriter) anyTemper() temper {
	return temper{oneOf[float32](&w.random, 0, 0, 0.3, 0.6, 1), oneOf[float32](&w.random, 1.2, 2, 2, 3), w.random.below(2) == 0}
}

// hotspot picks a border, most often a strong one or one that matters to a continent.
func (w *orderWriter) hotspot() board.Territory {
	best, most := board.None, float32(-1)
	for range 3 {
		t := oneOf(&w.random, w.front...)
		if use := w.interest(w.state, w.state.Owner[t], t) + 2*w.state.Armies[t]/(w.state.Armies[t]+5); use > most {
			best, most = t, use
		}
	}
	return best
}

// write returns a whole set of orders in one temper.
func (w *orderWriter) write(t temper) (o orders) {
	for left := w.view.ToPlace(); left > 0; {
		armies := oneOf(&w.random, left, left, (left+1)/2)
		o, left = append(o, game.Place(w.hotspot(), armies)), left-armies
	}
	// Each territory is shown only the deployments, so that the work does not grow with the square of the map.
	placed, scratch := len(o), slices.Clone(o)
	for _, from := range w.own {
		scratch = w.dispatch(scratch[:placed], from, t)
		o = append(o, scratch[placed:]...)
	}
	return o
}

// spare returns the armies that orders leave free to march from a territory.
func (w *orderWriter) spare(o orders, from board.Territory) int {
	spare := w.view.Spare(from)
	for _, a := range o {
		if a.From() == from {
			spare -= a.Amount()
		} else if a.Kind() == game.KindPlace && a.To() == from {
			spare += a.Amount()
		}
	}
	return spare
}

// dispatch adds the columns of one territory: attacks from a border, or else a step towards one.
func (w *orderWriter) dispatch(o orders, from board.Territory, t temper) orders {
	spare, side := w.spare(o, from), w.state.Owner[from]
	if spare < 1 {
		return o
	}
	targets, danger := w.candidates[:0], float32(0)
	for _, to := range w.Out[from] {
		switch armies := w.state.Armies[to]; {
		case !w.Allied(w.state.Owner[to], side):
			if w.state.Owner[to] != eval.Unowned {
				danger = max(danger, armies+1)
			}
			targets = append(targets, candidateAttack{to: to, promise: w.interest(w.state, side, to) + w.random.unit() - 2*armies/(armies+4)})
		case w.depth[to] < w.depth[from]:
			targets = append(targets, candidateAttack{to: to, promise: w.random.unit() + armies/(armies+4)})
		}
	}
	w.candidates = targets
	slices.SortStableFunc(targets, func(a, b candidateAttack) int { return cmp.Compare(b.promise, a.promise) })
	if len(targets) > 0 && w.depth[from] > 0 {
		return append(o, game.Send(from, targets[0].to, spare))
	}
	spare -= int(t.caution * danger)
	first := len(o)
	for _, target := range targets {
		if defenders := w.view.Armies(target.to); defenders < spare {
			armies := min(spare, max(int(t.overkill*float32(defenders)), defenders+1))
			o, spare = append(o, game.Send(from, target.to, armies)), spare-armies
		}
	}
	if t.push && len(o) > first {
		o[first] = game.Send(from, o[first].To(), o[first].Amount()+spare)
	}
	return o
}

// hasColumnLike reports whether an order is a column along a road that one of these already takes.
func (o orders) hasColumnLike(a game.Action) bool {
	return a.Kind() != game.KindPlace && slices.ContainsFunc(o, func(b game.Action) bool { return b.From() == a.From() && b.To() == a.To() })
}

func (o orders) withoutColumns(from board.Territory) orders {
	return slices.DeleteFunc(o, func(a game.Action) bool { return a.From() == from })
}

// vary returns orders that differ from o around one territory.
func (w *orderWriter) vary(o orders) orders {
	o = slices.Clone(o)
	if len(w.joinable) > 0 && w.random.below(6) == 0 {
		return w.converge(o, oneOf(&w.random, w.joinable...), game.Nobody)
	}
	from := w.hotspot()
	for range 4 {
		if w.spare(o.deployments(), from) > 0 {
			break
		}
		from = oneOf(&w.random, w.own...)
	}
	if len(w.Out[from]) == 0 {
		return o
	}
	to := oneOf(&w.random, w.Out[from]...)
	switch w.random.below(8) {
	case 0, 1:
		return w.redeploy(o, w.hotspot())
	case 2:
		return o.withoutColumns(from)
	case 3:
		return w.converge(o, to, w.ally(to))
	case 4:
		return w.converge(w.redeploy(o, from), to, game.Nobody)
	case 5:
		if w.spare(o, from) < 1 {
			o = o.withoutColumns(from)
		}
		if spare := w.spare(o, from); spare > 0 {
			o = append(o, game.Send(from, to, oneOf(&w.random, spare, 1+w.random.below(spare))))
		}
		return o
	}
	return w.dispatch(o.withoutColumns(from), from, w.anyTemper())
}

func (o orders) deployments() orders {
	count := 0
	for count < len(o) && o[count].Kind() == game.KindPlace {
		count++
	}
	return o[:count]
}

// redeploy moves all or part of one deployment, and rewrites the columns that this affects.
func (w *orderWriter) redeploy(o orders, to board.Territory) orders {
	if len(o.deployments()) == 0 {
		return o
	}
	i := w.random.below(len(o.deployments()))
	from, armies := o[i].To(), o[i].Amount()
	moved := oneOf(&w.random, armies, 1+w.random.below(armies))
	if o[i] = game.Place(to, moved); moved < armies {
		o = slices.Insert(o, i, game.Place(from, armies-moved))
	}
	if w.spare(o, from) < 0 {
		o = w.dispatch(o.withoutColumns(from), from, w.anyTemper())
	}
	if w.random.below(3) > 0 {
		o = w.dispatch(o.withoutColumns(to), to, w.anyTemper())
	}
	return o
}

// ally picks a player to support in a territory, or Nobody: its owner, or a neighbour who may attack it.
func (w *orderWriter) ally(t board.Territory) game.Seat {
	ally := w.view.Owner(oneOf(&w.random, t, oneOf(&w.random, w.In[t]...)))
	if w.Rules.Combat != combat.Coalition || w.view.Owner(t) == w.view.Seat() || ally == w.view.Seat() || !w.view.Alive(ally) ||
		w.Rules.Teams > 0 && !w.view.Allied(ally, w.view.Seat()) {
		return game.Nobody
	}
	return ally
}

// converge sends most of the armies around a territory into it, to fight for an ally or for themselves.
func (w *orderWriter) converge(o orders, to board.Territory, ally game.Seat) orders {
	o = slices.DeleteFunc(o, func(a game.Action) bool { return a.Kind() != game.KindPlace && a.To() == to })
	for _, from := range w.In[to] {
		if w.view.Owner(from) != w.view.Seat() {
			continue
		}
		if w.random.below(3) > 0 {
			o = o.withoutColumns(from)
		}
		switch spare := w.spare(o, from); {
		case spare < 1:
		case ally == game.Nobody:
			o = append(o, game.Send(from, to, spare))
		default:
			o = append(o, game.Support(from, to, spare, ally))
		}
	}
	return o
}
