package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Turn gives a short account of events from one player's turn, or from part of
// it, or of that player's orders in a round: what was traded, placed, taken and
// moved, and the losses, without the dice. It tells no secret, and is empty if
// nothing worth telling happened.
func (n Narrator) Turn(player game.Seat, events []game.Event) string {
	var traded, lost, killed int
	var claimed, attacked []board.Territory
	var placed tally[board.Territory]
	var taken tally[game.Seat]
	var marches, moves []game.Event
	var after, news []string
	conquests, holder := map[game.Seat][]string{}, map[board.Territory]game.Seat{}
	for _, e := range events {
		switch e.Kind {
		case game.EventClaim:
			claimed = append(claimed, e.To)
		case game.EventTrade:
			if traded += e.Amount; e.To != board.None {
				placed.add(e.To, 2)
			}
		case game.EventPlace:
			placed.add(e.To, e.Amount)
		case game.EventMarch:
			marches = append(marches, e)
		case game.EventBattle:
			defender := e.Forces[1]
			lost, killed = lost+attackerLosses(e), killed+defender.Armies-defender.Survivors
			if holder[e.To] = defender.Seat; !slices.Contains(attacked, e.To) {
				attacked = append(attacked, e.To)
			}
		case game.EventOccupy:
			if e.To == board.None {
				moves = append(moves, e)
				continue
			}
			loser, fought := holder[e.To]
			if !fought {
				loser = game.Nobody
			}
			taken.add(loser, 1)
			conquests[loser] = append(conquests[loser], n.label(e.To))
			attacked = slices.DeleteFunc(attacked, func(t board.Territory) bool { return t == e.To })
		case game.EventFortify:
			moves = append(moves, e)
		case game.EventDraw:
			after = append(after, "draws a card")
		case game.EventEliminated, game.EventResign, game.EventLastRound, game.EventOver:
			news = append(news, n.Event(e))
		}
	}

	var deeds []string
	did := func(verb string, objects []string) {
		if len(objects) > 0 {
			deeds = append(deeds, verb+" "+text.List(objects, "and"))
		}
	}
	did("claims", n.labels(claimed))
	if traded > 0 {
		deeds = append(deeds, "trades cards for "+text.Armies(traded))
	}
	did("places", n.placements(placed))
	did("sends", n.columns(marches))
	for _, loser := range taken.keys {
		deeds = append(deeds, "takes "+text.List(conquests[loser], "and")+when(loser != game.Nobody, " from "+n.Name(loser)))
	}
	intoFog := slices.Contains(attacked, board.None)
	did("attacks", n.labels(slices.DeleteFunc(attacked, func(t board.Territory) bool { return t == board.None })))
	if intoFog {
		deeds = append(deeds, "attacks into the fog")
	}
	switch {
	case intoFog && killed == 0 && lost > 0:
		deeds = append(deeds, "loses "+text.Number(lost))
	case lost+killed > 0:
		deeds = append(deeds, fmt.Sprintf("loses %s and destroys %s%s", text.Number(lost), text.Number(killed), when(intoFog, " in sight")))
	}
	did("moves", n.columns(moves))
	if deeds = append(deeds, after...); len(deeds) > 0 {
		news = slices.Insert(news, 0, n.Name(player)+" "+strings.Join(deeds, "; ")+".")
	}
	return strings.Join(news, " ")
}

// mostListed is how many placements or columns a short account gives one by one.
const mostListed = 3

func (n Narrator) columns(marches []game.Event) []string {
	var parts []string
	total := 0
	for _, e := range marches {
		from, to := "out of the fog", "into the fog"
		if e.From != board.None {
			from = "from " + n.label(e.From)
		}
		if e.To != board.None {
			to = "to " + n.label(e.To)
		}
		support := when(e.Kind == game.EventMarch && e.Other != game.Nobody, " for "+n.Name(e.Other))
		parts = append(parts, fmt.Sprintf("%s %s %s%s", text.Number(e.Amount), from, to, support))
		total += e.Amount
	}
	if len(parts) > mostListed {
		return []string{fmt.Sprintf("%s in %d columns", text.Number(total), len(parts))}
	}
	return parts
}

func (n Narrator) placements(placed tally[board.Territory]) []string {
	var parts []string
	total := 0
	for _, t := range placed.keys {
		parts = append(parts, text.Number(placed.sums[t])+" on "+n.label(t))
		total += placed.sums[t]
	}
	if len(parts) > mostListed {
		return []string{fmt.Sprintf("%s on %d territories", text.Number(total), len(parts))}
	}
	return parts
}

func (n Narrator) labels(territories []board.Territory) []string {
	labels := make([]string, len(territories))
	for i, t := range territories {
		labels[i] = n.label(t)
	}
	return labels
}

// tally adds up amounts by key, and remembers the order in which keys came.
type tally[K comparable] struct {
	keys []K
	sums map[K]int
}

func (t *tally[K]) add(key K, amount int) {
	if t.sums == nil {
		t.sums = map[K]int{}
	}
	if _, seen := t.sums[key]; !seen {
		t.keys = append(t.keys, key)
	}
	t.sums[key] += amount
}
