package positionfile

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// maxDiceArmies is lower than the limit without dice, since every roll is made and recorded.
const maxDiceArmies = 1_000_000

// readSections reads all that follows the header but the orders.
func (p *parser) readSections(sections []section) {
	known := []string{"[position]", "[hands]", "[capitals]", "[missions]", "[reserves]", "[orders NAME]"}
	found := map[string]section{} // a section given twice is read as one
	for _, s := range sections[1:] {
		if s.name == "cards" {
			s.name = "hands"
		}
		switch first, repeated := found[s.name]; {
		case p.swamped() || s.name == "orders":
		case s.argument != "" || !slices.Contains(known, "["+s.name+"]"):
			p.fail(s.line, text.Unknown("section", s.text, known))
		case s.name == "hands" && !p.inTurns(s.line, "[hands]"):
		case repeated:
			first.lines = append(first.lines, s.lines...)
			found[s.name] = first
		default:
			found[s.name] = s
		}
	}
	if _, ok := found["position"]; !ok {
		p.failf(sections[0].line, "there is no [position] section")
	}
	p.readBoard(found["position"])
	boardIsSound := len(p.problems) == 0
	p.readCards(found["hands"].lines)
	p.readReserves(found["reserves"])
	p.readCapitals(found["capitals"])
	p.readMissions(found["missions"])
	if boardIsSound && len(p.problems) == 0 {
		p.checkAgainstBoard(found)
	}
}

// unseen stands for the owner of a territory under fog while the board is read.
const unseen = game.Nobody - 1

func (p *parser) readBoard(s section) {
	size := p.Map.Size()
	// The place after the last territory is for "*".
	listedOn, owners, armies := make([]int, size+1), slices.Repeat([]game.Seat{game.Nobody}, size+1), make([]int, size+1)
	for _, l := range s.lines {
		if p.swamped() {
			break
		}
		name, holding, ok := text.CutLast(l.text, ":")
		if !ok {
			p.failf(l, "%s is no line of a position, which is like \"Alaska: Ann 5\"", text.Quote(l.text))
			continue
		}
		t, label := board.Territory(size), "*"
		if name != label {
			var err error
			if t, err = p.territory(name); p.fail(l, err) {
				continue
			}
			label = p.Map.Label(t)
		}
		if listedOn[t] != 0 {
			p.failf(l, "%s is listed twice: it is on line %d too", label, listedOn[t])
			continue
		}
		var err error
		listedOn[t] = l.number
		if owners[t], armies[t], err = p.holding(t, holding); err != nil {
			p.failf(l, "%s: %w", label, err)
		}
	}
	var leftOut []string
	for t := range board.Territory(size) {
		if listedOn[t] == 0 {
			owners[t], armies[t] = owners[size], armies[size]
			leftOut = append(leftOut, p.Map.Label(t))
		}
		if owners[t] == unseen {
			owners[t], p.Start.Unseen = game.Nobody, append(p.Start.Unseen, t)
		}
	}
	p.Start.Owners, p.Start.Armies = owners[:size], armies[:size]
	if leftOut != nil && listedOn[size] == 0 && p.hasDice() && p.Start.Phase != game.PhaseClaim {
		p.warnf(s.line, "%s left out, and so empty, which no game with dice comes to: add a line like \"*: neutral 1\", or \"*: empty\" if that is meant",
			someOf(leftOut))
	}
}

// someOf begins a sentence about a list that may be long: "Peru is", "Peru, Siam, Ural and 4 more are".
func someOf(names []string) string {
	const most = 3
	switch {
	case len(names) == 1:
		return names[0] + " is"
	case len(names) > most+1:
		names = append(names[:most:most], text.Number(len(names)-most)+" more")
	}
	return text.List(names, "and") + " are"
}

func (p *parser) hasDice() bool {
	rules, _ := p.Rules.Complete(len(p.Players))
	return hasDice(rules)
}

func hasDice(complete game.Rules) bool { return complete.Combat == combat.Rolled }

// holding reads "Ann 5", "neutral 2", "empty" or "unseen".
func (p *parser) holding(t board.Territory, typed string) (owner game.Seat, armies int, err error) {
	switch word := text.Fold(typed); {
	case word == "empty":
		return game.Nobody, 0, nil
	case word == "unseen" && (!p.Rules.Fog || !p.Partial):
		return game.Nobody, 0, fmt.Errorf("unseen needs the header lines \"fog: on\" and \"seen-by: %s\", or whoever's view this is", p.Players[0])
	case word == "unseen":
		return unseen, 0, nil
	}
	name, count, ok := text.CutLast(typed, " ")
	if !ok {
		return game.Nobody, 0, fmt.Errorf("give an owner and armies, like \"Ann 5\", not %s", text.Quote(typed))
	}
	if owner = game.Neutral; text.Fold(name) != neutral {
		owner, err = p.Seat(name)
	}
	if err != nil {
		return owner, 0, err
	}
	switch {
	case p.Start.Phase == game.PhaseOccupy && p.Start.Battle.Dice == 0:
		// The battle line is faulty or missing, and is blamed for it.
	case p.Start.Phase == game.PhaseOccupy && t == p.Start.Battle.To:
		if count != "0" || owner != p.Start.Turn {
			err = fmt.Errorf("it is waiting for the move-in, so it must be \"%s 0\"", p.Players[p.Start.Turn])
		}
	case count == "0" && owner == p.Start.Turn && p.Start.Phase == game.PhaseAttack && p.Start.Seats[owner].Hidden:
		armies = 1 // a rival has just taken it, and fog hides that the move-in is waiting
	case p.hasDice():
		armies, err = text.Whole("in a game with dice, armies", count, 1, maxDiceArmies)
	default:
		armies, err = text.Whole("armies", count, 1, combat.MaxArmies)
	}
	return owner, armies, err
}
