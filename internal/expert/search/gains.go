package search

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/text"
)

// gainKind ranks what conquests can be for, from the least.
type gainKind int

const (
	noGain        gainKind = iota
	holdBroken             // of a rival on a continent
	missionGround          // a step towards a mission
	continentWon
	capitalWon
	rivalOut
	gameWon
)

// gain is something worth naming that a plan achieves.
type gain struct {
	kind  gainKind
	size  int             // ranks those of one kind
	at    board.Territory // the first conquest that is for it
	words string
}

func (g gain) beats(other gain) bool {
	return g.kind > other.kind || g.kind == other.kind && g.size > other.size
}

// mainGain returns the greatest of the plan's gains in which some of its conquests have a part.
func (c coach) mainGain(targets []board.Territory) (main gain) {
	if len(targets) == 0 {
		return main
	}
	var after eval.State
	after.Copy(&c.root.State)
	for _, t := range c.conquests() {
		after.Owner[t] = after.Mover
	}
	for _, g := range []gain{c.victory(&after, targets), c.eliminations(&after, targets), c.progress(targets), c.continents(&after, targets)} {
		// What pays only in a later turn is no gain in the last.
		if g.beats(main) && (!c.lastRound || g.kind >= rivalOut) {
			main = g
		}
	}
	return main
}

func (c coach) victory(after *eval.State, targets []board.Territory) gain {
	won := gain{kind: gameWon, at: targets[0], words: "to go for the win"}
	if !slices.ContainsFunc(after.Owner, func(s eval.Side) bool { return !c.Allied(s, after.Mover) && s != eval.Unowned }) {
		return won
	}
	goal := &c.Goals[after.Mover]
	if more, _ := c.Short(after, after.Mover); !goal.Exists() || more != 0 || len(c.Wanted(nil, after, after.Mover)) != 0 {
		return gain{}
	}
	won.words = map[game.Goal]string{
		game.GoalCapitals: "to hold every capital and win",
		game.GoalMissions: "to complete your mission",
		game.GoalShare:    fmt.Sprintf("to hold %s and win", text.Count(goal.Count, "territory", "territories")),
	}[c.Rules.Goal]
	return won
}

func (c coach) eliminations(after *eval.State, targets []board.Territory) (g gain) {
	var prey []eval.Side
	var names []string
	for _, t := range targets {
		if side := c.root.Owner[t]; side != eval.Unowned && !slices.Contains(after.Owner, side) && !slices.Contains(prey, side) {
			if prey == nil {
				g = gain{kind: rivalOut, at: t}
			}
			prey, names, g.size = append(prey, side), append(names, c.name(side)), g.size+int(c.root.Cards[side])
		}
	}
	aim := "to eliminate "
	if c.Rules.Fog { // a rival may have land out of sight
		aim = "to try to eliminate "
	}
	if g.words = aim + text.List(names, "and"); g.size > 0 {
		g.words += " and win " + text.Count(g.size, "card", "cards")
	}
	return g
}

// progress is what some conquests do for a goal that the plan does not reach.
func (c coach) progress(targets []board.Territory) gain {
	goal, wanted := &c.Goals[c.root.Mover], c.Wanted(nil, &c.root.State, c.root.Mover)
	for _, t := range targets {
		switch {
		case !slices.Contains(wanted, t):
		case c.Rules.Goal == game.GoalCapitals:
			return gain{kind: capitalWon, at: t, words: "to take the capital on " + c.label(t)}
		case goal.Hunts:
			return gain{kind: missionGround, at: t, words: fmt.Sprintf("to weaken %s, whom your mission is to destroy", c.name(goal.Quarry))}
		default:
			return gain{kind: missionGround, at: t, words: fmt.Sprintf("to gain ground in %s for your mission", c.Map.ContinentName(c.Map.ContinentOf(t)))}
		}
	}
	return gain{}
}

// continents names all those that are completed, and the richest hold that is broken if that is worth more.
func (c coach) continents(after *eval.State, targets []board.Territory) gain {
	var won, broken gain
	var names []string
	for _, t := range targets {
		i := slices.IndexFunc(c.Regions, func(r eval.Region) bool { return slices.Contains(r.Members, t) })
		if i < 0 || c.Regions[i].Bonus < 0 {
			continue
		}
		r := &c.Regions[i]
		was, name, bonus := c.Holder(&c.root.State, r), c.Map.ContinentName(r.Continent), int(r.Bonus)
		switch {
		case slices.Contains(names, name):
		case c.Allied(c.Holder(after, r), after.Mover):
			if names == nil {
				won = gain{kind: continentWon, at: t}
			}
			names, won.size = append(names, name), won.size+bonus
		case was != eval.Unowned && c.seesAll(r.Members) && (broken.kind == noGain || bonus > broken.size):
			broken = gain{holdBroken, bonus, t, fmt.Sprintf("to break %s's hold on %s", c.name(was), name)}
		}
	}
	if names == nil {
		return broken
	}
	pays := "pays"
	if len(names) > 1 {
		pays = "pay"
	}
	won.words = fmt.Sprintf("to take all of %s, which %s %s a turn", text.List(names, "and"), pays, text.Armies(won.size))
	if broken.size > won.size {
		won.words += ", and " + broken.words
	}
	return won
}

// seesAll keeps a guess at what the fog hides from being told as a fact.
func (c coach) seesAll(territories []board.Territory) bool {
	return !slices.ContainsFunc(territories, func(t board.Territory) bool { return !c.view.Sees(t) })
}
