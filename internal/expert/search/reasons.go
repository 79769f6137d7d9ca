package search

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/odds"
)

func (c coach) name(side eval.Side) string {
	if int(side) < len(c.names) && c.names[side] != "" {
		return c.names[side]
	}
	return fmt.Sprintf("player %d", side+1)
}

func (c coach) label(t board.Territory) string { return c.view.Map().Label(t) }

func (c coach) explain(a game.Action) string {
	v := c.view
	switch a.Kind() {
	case game.KindDefend:
		return fmt.Sprintf("Defend with %s: each roll then costs the attacker most, and ties go to you", text.Count(a.Amount(), "die", "dice"))
	case game.KindClaim:
		if v.NamingCapitals() {
			return fmt.Sprintf("Make %s your capital: your strongest stack will guard it", c.label(a.To()))
		}
		return fmt.Sprintf("Claim %s: %s", c.label(a.To()), c.whyClaim(a.To()))
	case game.KindTrade:
		return c.explainTrade(a)
	case game.KindPlace:
		return fmt.Sprintf("Place an army on %s, %s", c.label(a.To()), c.whyThere(a.To()))
	case game.KindBlitz:
		return fmt.Sprintf("Attack %s from %s%s, %s", c.label(a.To()), c.label(a.From()), c.terms(a), c.marchAim(c.chain(a.To())))
	case game.KindAssault:
		left, _ := combat.Duel(c.Rules.Combat, a.Amount(), v.Armies(a.To()))
		return fmt.Sprintf("Attack %s from %s with %s (%s will survive), %s",
			c.label(a.To()), c.label(a.From()), text.Armies(a.Amount()), text.Number(left), c.marchAim(c.chain(a.To())))
	case game.KindOccupy:
		b := v.Battle()
		why := c.whyAfterBattle(b.To)
		mission, _ := v.Mission(v.Seat()) // one that counts armies could be undone by the move
		if have, need := v.Progress(v.Seat()); need > 0 && have >= need && mission.Armies <= v.Armies(b.From)-a.Amount() {
			why = "and win the game"
		} else if 2*a.Amount() < v.Spare(b.From) {
			why = fmt.Sprintf("and keep the rest on %s, %s", c.label(b.From), c.whyAfterBattle(b.From))
		}
		return fmt.Sprintf("Move %s into %s, %s", text.Armies(a.Amount()), c.label(b.To), why)
	case game.KindFortify:
		verb := "End your turn by moving"
		if c.Rules.Fortify == game.FortifyUnlimited {
			verb = "Move"
		}
		return fmt.Sprintf("%s %s from %s to %s, %s",
			verb, text.Armies(a.Amount()), c.label(a.From()), c.label(a.To()), c.whyThere(a.To()))
	}
	if v.Phase() == game.PhaseFortify {
		return "End your turn: your armies already stand where they do most"
	}
	return "End your turn: no attack now gains as much as it would cost"
}

// terms gives a blitz's stop, and its chance with that stop.
func (c coach) terms(blitz game.Action) (terms string) {
	if blitz.Amount() > 0 {
		terms = ", stopping if you are down to " + text.Count(blitz.Amount(), "attacker", "attackers")
	}
	v, to := c.view, blitz.To()
	if battle, err := odds.BattleAgainst(v.Spare(blitz.From()), v.Armies(to), blitz.Amount(), v.DefenceDice(to)); err == nil {
		terms += fmt.Sprintf(" (%s to win the battle)", text.PercentRounded(battle.Win, 0))
	}
	return terms
}

func (c coach) explainTrade(a game.Action) string {
	set := a.Cards()
	_, pays, _ := c.bestSet(c.view)
	trade := fmt.Sprintf("Trade %s for %s", narrate.Narrator{Map: c.Map}.Cards(set[:]), text.Armies(pays))
	if c.view.Phase() == game.PhaseTrade {
		return trade + ": your hand is too large to keep, and no other set serves you better"
	}
	if taken := c.conquests(); len(taken) > 1 || c.mainGain(taken).kind != noGain {
		return trade + ", " + c.aim(taken)
	}
	return trade + ": they do more on the board than the cards in your hand"
}

// explainPlaces lists placements, and says what the largest one that attacks is for.
func (c coach) explainPlaces(places []game.Action) string {
	parts := []string{fmt.Sprintf("%s on %s", text.Armies(places[0].Amount()), c.label(places[0].To()))}
	for _, a := range places[1:] {
		parts = append(parts, fmt.Sprintf("%s on %s", text.Number(a.Amount()), c.label(a.To())))
	}
	list := "Place " + text.List(parts, "and")
	for _, a := range places {
		taken := c.chain(a.To())
		if len(taken) == 0 {
			continue
		}
		if first := c.conquests()[0]; first != taken[0] {
			return fmt.Sprintf("%s, then attack %s, and later %s, %s", list, c.label(first), c.label(taken[0]), c.marchAim(taken))
		}
		return fmt.Sprintf("%s, then attack %s, %s", list, c.label(taken[0]), c.marchAim(taken))
	}
	why := c.whyThere(places[0].To())
	if len(places) > 1 {
		why = "the first " + why
	}
	if i := slices.IndexFunc(c.plan, func(st step) bool { return st.kind == attack }); i >= 0 {
		first := c.plan[i]
		why += fmt.Sprintf("; then attack %s from %s, %s", c.label(first.to), c.label(first.from), c.marchAim(c.chain(first.to)))
	}
	return list + ", " + why
}

// chain returns what the plan takes with the armies on a territory, or with those that take it.
func (c coach) chain(start board.Territory) (taken []board.Territory) {
	for _, st := range c.plan {
		if st.kind == attack && (st.from == start || st.to == start || slices.Contains(taken, st.from)) {
			taken = append(taken, st.to)
		}
	}
	return taken
}

// marchAim is [coach.aim] for a sentence that has named the first of a chain, which may only be on the way.
func (c coach) marchAim(chain []board.Territory) string {
	if g := c.mainGain(chain); g.kind != noGain && g.at != chain[0] {
		return fmt.Sprintf("and march on to %s, %s%s", c.label(g.at), g.words, c.sequel(chain))
	}
	return c.aim(chain) + c.sequel(chain)
}

// sequel names a greater gain that the plan makes elsewhere than in a chain, or is "".
func (c coach) sequel(chain []board.Territory) string {
	rest := slices.DeleteFunc(c.conquests(), func(t board.Territory) bool { return slices.Contains(chain, t) })
	if later := c.mainGain(rest); later.beats(c.mainGain(chain)) {
		return fmt.Sprintf("; later in the turn attack %s, %s", c.label(later.at), later.words)
	}
	return ""
}

const lastRoundAim = "since this is the last round and the most land comes first"

// aim says what part some conquests play in the plan.
func (c coach) aim(targets []board.Territory) string {
	continent := c.Map.ContinentName(c.Map.ContinentOf(targets[len(targets)-1]))
	lacking, _ := c.Short(&c.root.State, c.root.Mover)
	switch g := c.mainGain(targets); {
	case g.kind != noGain:
		return g.words
	case c.lastRound:
		return lastRoundAim
	case lacking > 0:
		return fmt.Sprintf("to gain %s of the %s that you still need to win", text.Number(min(len(targets), lacking)), text.Count(lacking, "territory", "territories"))
	case len(targets) > 1 && c.Map.ContinentOf(targets[0]) == c.Map.ContinentOf(targets[len(targets)-1]):
		return fmt.Sprintf("to take %d territories and gain ground in %s", len(targets), continent)
	case len(targets) > 1:
		return fmt.Sprintf("to take a chain of %d territories that ends in %s", len(targets), continent)
	case c.wantsCard():
		return "to earn this turn's card"
	}
	return "to gain ground in " + continent
}

func (c coach) wantsCard() bool { return !c.view.Conquered() && c.cardCounts }

// conquests returns all that the plan takes.
func (c coach) conquests() (taken []board.Territory) {
	for _, st := range c.plan {
		if st.kind == attack {
			taken = append(taken, st.to)
		}
	}
	return taken
}

// whyAfterBattle is [coach.whyThere] for armies that may have more to do in this turn.
func (c coach) whyAfterBattle(t board.Territory) string {
	if taken := c.chain(t); len(taken) > 0 {
		return fmt.Sprintf("then attack %s, %s", c.label(taken[0]), c.marchAim(taken))
	}
	return c.whyThere(t)
}

// whyThere says what armies on an own territory are good for.
func (c coach) whyThere(t board.Territory) string {
	state, continent := &c.root.State, c.Map.ContinentOf(t)
	switch {
	case c.Rules.Goal == game.GoalCapitals && slices.Contains(c.Goals[state.Mover].Places, t):
		return "to guard a capital"
	case state.Owner[t] != state.Mover:
		return "to help " + c.name(state.Owner[t])
	case c.lastRound:
		return "to hold your land until this last round ends"
	case c.keep() > 0 && c.view.Armies(t) <= c.keep() && c.view.Armies(t) > 0:
		return "for the garrison that your mission asks"
	case !c.IsBorder(state, t):
		return "on the way to the front"
	}
	own, members := c.share(continent, state.Mover)
	rival := board.None
	for _, from := range c.In[t] {
		if owner := state.Owner[from]; !c.Allied(owner, state.Mover) && owner != eval.Unowned && (rival == board.None || state.Armies[from] > state.Armies[rival]) {
			rival = from
		}
	}
	switch name := c.Map.ContinentName(continent); {
	case own == members && c.Map.Bonus(continent) > 0:
		return "to guard " + name
	case 2*own >= members && c.Map.Bonus(continent) > 0:
		return fmt.Sprintf("to build towards %s, where you hold %d of %d territories", name, own, members)
	case rival != board.None && c.view.Armies(rival) > 3:
		return fmt.Sprintf("to face %s's %s on %s", c.name(state.Owner[rival]), text.Armies(c.view.Armies(rival)), c.label(rival))
	}
	return "to keep a strong stack where it can attack"
}

func (c coach) share(continent board.Continent, side eval.Side) (held, members int) {
	for _, t := range c.Map.Members(continent) {
		if members++; c.Allied(c.root.Owner[t], side) {
			held++
		}
	}
	return held, members
}

func (c coach) whyClaim(t board.Territory) string {
	continent := c.Map.ContinentOf(t)
	name := c.Map.ContinentName(continent)
	own, members := c.share(continent, c.root.Mover)
	if own > 0 {
		return fmt.Sprintf("it gives you %d of the %d territories of %s", own+1, members, name)
	}
	for rival := range eval.Unowned {
		if held, _ := c.share(continent, rival); 2*held >= members {
			return fmt.Sprintf("it keeps %s from claiming all of %s", c.name(rival), name)
		}
	}
	return "it gives you a foothold in " + name
}
