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

// general writes orders for the seat of one view, on top of any it has drafted.
type general struct {
	*search
	view  *game.View
	state *eval.State
	own   []board.Territory
	front []board.Territory
	depth []int
}

func (s *search) newGeneral(v *game.View, root *line) *general {
	l := s.fork(root)
	defer s.release(l)
	l.Mover = eval.Side(v.Seat())
	s.measureDepth(l)
	g := &general{search: s, view: v, state: &root.State, own: slices.Collect(v.Own()), depth: slices.Clone(s.distance)}
	g.front = slices.DeleteFunc(slices.Clone(g.own), func(t board.Territory) bool { return g.depth[t] > 0 })
	if len(g.front) == 0 {
		g.front = g.own
	}
	return g
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.below(len(choices))] }

func (g *general) anyTemper() temper {
	return temper{oneOf[float32](&g.random, 0, 0, 0.3, 0.6, 1), oneOf[float32](&g.random, 1.2, 2, 2, 3), g.random.below(2) == 0}
}

// hotspot picks a border, most often a strong one or one that matters to a continent.
func (g *general) hotspot() board.Territory {
	best, most := board.None, float32(-1)
	for range 3 {
		t := oneOf(&g.random, g.front...)
		if use := g.interest(g.state, g.state.Owner[t], t) + 2*g.state.Armies[t]/(g.state.Armies[t]+5); use > most {
			best, most = t, use
		}
	}
	return best
}

// write returns a whole set of orders in one temper.
func (g *general) write(t temper) (o orders) {
	for left := g.view.ToPlace(); left > 0; {
		armies := oneOf(&g.random, left, left, (left+1)/2)
		o, left = append(o, game.Place(g.hotspot(), armies)), left-armies
	}
	for _, from := range g.own {
		o = g.dispatch(o, from, t)
	}
	return o
}

// spare returns the armies that orders leave free to march from a territory.
func (g *general) spare(o orders, from board.Territory) int {
	spare := g.view.Spare(from)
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
func (g *general) dispatch(o orders, from board.Territory, t temper) orders {
	spare, side := g.spare(o, from), g.state.Owner[from]
	if spare < 1 {
		return o
	}
	targets, danger := g.sorties[:0], float32(0)
	for _, to := range g.Out[from] {
		switch armies := g.state.Armies[to]; {
		case g.state.Owner[to] != side:
			if g.state.Owner[to] != eval.Unowned {
				danger = max(danger, armies+1)
			}
			targets = append(targets, sortie{to: to, promise: g.interest(g.state, side, to) + g.random.unit() - 2*armies/(armies+4)})
		case g.depth[to] < g.depth[from]:
			targets = append(targets, sortie{to: to, promise: g.random.unit() + armies/(armies+4)})
		}
	}
	g.sorties = targets
	slices.SortStableFunc(targets, func(a, b sortie) int { return cmp.Compare(b.promise, a.promise) })
	if len(targets) > 0 && g.depth[from] > 0 {
		return append(o, game.Send(from, targets[0].to, spare))
	}
	spare -= int(t.caution * danger)
	first := len(o)
	for _, target := range targets {
		if defenders := g.view.Armies(target.to); defenders < spare {
			armies := min(spare, max(int(t.overkill*float32(defenders)), defenders+1))
			o, spare = append(o, game.Send(from, target.to, armies)), spare-armies
		}
	}
	if t.push && len(o) > first {
		o[first] = game.Send(from, o[first].To(), o[first].Amount()+spare)
	}
	return o
}

func (o orders) withoutColumns(from board.Territory) orders {
	return slices.DeleteFunc(o, func(a game.Action) bool { return a.From() == from })
}

// vary returns orders that differ from o around one territory.
func (g *general) vary(o orders) orders {
	o = slices.Clone(o)
	from := g.hotspot()
	for range 4 {
		if g.spare(o.deployments(), from) > 0 {
			break
		}
		from = oneOf(&g.random, g.own...)
	}
	if len(g.Out[from]) == 0 {
		return o
	}
	to := oneOf(&g.random, g.Out[from]...)
	switch g.random.below(8) {
	case 0, 1:
		return g.redeploy(o, g.hotspot())
	case 2:
		return o.withoutColumns(from)
	case 3:
		return g.converge(o, to, g.ally(to))
	case 4:
		return g.converge(g.redeploy(o, from), to, game.Nobody)
	case 5:
		if g.spare(o, from) < 1 {
			o = o.withoutColumns(from)
		}
		if spare := g.spare(o, from); spare > 0 {
			o = append(o, game.Send(from, to, oneOf(&g.random, spare, 1+g.random.below(spare))))
		}
		return o
	}
	return g.dispatch(o.withoutColumns(from), from, g.anyTemper())
}

func (o orders) deployments() orders {
	count := 0
	for count < len(o) && o[count].Kind() == game.KindPlace {
		count++
	}
	return o[:count]
}

// redeploy moves all or part of one deployment, and rewrites the columns that this affects.
func (g *general) redeploy(o orders, to board.Territory) orders {
	if len(o.deployments()) == 0 {
		return o
	}
	i := g.random.below(len(o.deployments()))
	from, armies := o[i].To(), o[i].Amount()
	moved := oneOf(&g.random, armies, 1+g.random.below(armies))
	if o[i] = game.Place(to, moved); moved < armies {
		o = slices.Insert(o, i, game.Place(from, armies-moved))
	}
	if g.spare(o, from) < 0 {
		o = g.dispatch(o.withoutColumns(from), from, g.anyTemper())
	}
	if g.random.below(3) > 0 {
		o = g.dispatch(o.withoutColumns(to), to, g.anyTemper())
	}
	return o
}

// ally picks a player to support in a territory, or Nobody: its owner, or a neighbour who may attack it.
func (g *general) ally(t board.Territory) game.Seat {
	ally := g.view.Owner(oneOf(&g.random, t, oneOf(&g.random, g.In[t]...)))
	if g.Rules.Combat != combat.Coalition || g.view.Owner(t) == g.view.Seat() || ally == g.view.Seat() || !g.view.Alive(ally) {
		return game.Nobody
	}
	return ally
}

// converge sends most of the armies around a territory into it, to fight for an ally or for themselves.
func (g *general) converge(o orders, to board.Territory, ally game.Seat) orders {
	o = slices.DeleteFunc(o, func(a game.Action) bool { return a.Kind() != game.KindPlace && a.To() == to })
	for _, from := range g.In[to] {
		if g.view.Owner(from) != g.view.Seat() {
			continue
		}
		if g.random.below(3) > 0 {
			o = o.withoutColumns(from)
		}
		switch spare := g.spare(o, from); {
		case spare < 1:
		case ally == game.Nobody:
			o = append(o, game.Send(from, to, spare))
		default:
			o = append(o, game.Support(from, to, spare, ally))
		}
	}
	return o
}
