// Package narrate puts what happens in a game into plain sentences.
package narrate

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Narrator tells the events of one game. It uses the names as they are given.
type Narrator struct {
	Map   *board.Map
	Rules game.Rules // complete, as a view gives them
	Names []string   // by seat
}

// Name returns what a seat, the neutral side or nobody is called.
func (n Narrator) Name(s game.Seat) string {
	switch s {
	case game.Nobody:
		return "nobody"
	case game.Neutral:
		return "Neutral"
	}
	return n.Names[s]
}

// Card names a card: "Alaska (infantry)" or "wild".
func (n Narrator) Card(c board.Card) string {
	face := n.Map.Face(c)
	if face.Territory == board.None {
		return face.Symbol.String()
	}
	return fmt.Sprintf("%s (%s)", n.Map.Label(face.Territory), face.Symbol)
}

// Cards names several cards in a phrase.
func (n Narrator) Cards(cards []board.Card) string {
	names := make([]string, len(cards))
	for i, c := range cards {
		names[i] = n.Card(c)
	}
	return text.List(names, "and")
}

// Event tells an event on one line. A diceless battle comes with its
// explanation; the dice of any other are left to [Roll].
func (n Narrator) Event(e game.Event) string {
	if sentence, hidden := n.throughFog(e); hidden {
		return sentence
	}
	who, armies := n.Name(e.Seat), text.Armies(e.Amount)
	from, to := n.label(e.From), n.label(e.To)
	switch e.Kind {
	case game.EventRound:
		return fmt.Sprintf("Round %d begins.", e.Amount)
	case game.EventTurn:
		return fmt.Sprintf("%s begins a turn with %s to place.", who, armies)
	case game.EventClaim:
		return fmt.Sprintf("%s claims %s.", who, to)
	case game.EventPlace:
		return fmt.Sprintf("%s places %s on %s.", who, armies, to)
	case game.EventTrade:
		return fmt.Sprintf("%s trades %s for %s%s.", who, n.Cards(e.Cards), armies, when(to != "", ", and 2 more on "+to))
	case game.EventAttack:
		return fmt.Sprintf("%s attacks %s (%s) from %s with %s.", who, to, n.Name(e.Other), from, text.Count(e.Amount, "die", "dice"))
	case game.EventBattle:
		return n.battle(e)
	case game.EventClash:
		return fmt.Sprintf("Clash on the border of %s and %s: %s", from, to, n.Explain(e))
	case game.EventOccupy:
		if from == "" {
			return fmt.Sprintf("%s takes %s with %s.", who, to, armies)
		}
		return fmt.Sprintf("%s takes %s, moving in %s from %s.", who, to, armies, from)
	case game.EventFortify:
		return fmt.Sprintf("%s moves %s from %s to %s.", who, armies, from, to)
	case game.EventMarch:
		return fmt.Sprintf("%s sends %s from %s to %s%s.", who, armies, from, to, when(e.Other != game.Nobody, " in support of "+n.Name(e.Other)))
	case game.EventReturn:
		return fmt.Sprintf("%s brings %s home from %s to %s.", who, armies, from, to)
	case game.EventStranded:
		return fmt.Sprintf("%s loses %s on the way home from %s, because %s has fallen.", who, armies, from, to)
	case game.EventDraw:
		return who + " draws a card."
	case game.EventCards:
		return fmt.Sprintf("%s receives %s%s.", who, n.Cards(e.Cards), when(e.Other != game.Nobody, " from "+n.Name(e.Other)))
	case game.EventSeal:
		return who + " seals orders."
	case game.EventUnseal:
		return who + " reopens orders."
	case game.EventEliminated:
		if e.Other == game.Nobody {
			return who + " has no territory left and is out."
		}
		return fmt.Sprintf("%s eliminates %s%s.", n.Name(e.Other), who, when(e.Amount > 0, " and wins "+text.Count(e.Amount, "card", "cards")))
	case game.EventResign:
		return who + " resigns, and those armies turn neutral."
	case game.EventCapital:
		return fmt.Sprintf("%s names %s as a capital.", who, to)
	case game.EventMission:
		return n.missionDealt(e)
	case game.EventLastRound:
		if e.Amount == 0 {
			return "The game no longer has a last round."
		}
		return fmt.Sprintf("The game will end after round %d at the latest.", e.Amount)
	case game.EventOver:
		switch game.Ending(e.Amount) {
		case game.Agreed:
			return "The game is drawn by agreement."
		case game.Cancelled:
			return "The game is cancelled."
		}
		if e.Seat == game.Nobody {
			return "The game is over."
		}
		if n.Rules.Teams > 0 {
			return "The team of " + n.Team(e.Seat) + " wins the game."
		}
		return who + " wins the game."
	}
	return ""
}

func (n Narrator) battle(e game.Event) string {
	if e.From == board.None {
		return fmt.Sprintf("Battle in %s: %s", n.label(e.To), n.Explain(e))
	}
	attacker, defender := e.Forces[0], e.Forces[1]
	opening := fmt.Sprintf("%s attacks %s (%s) from %s", n.Name(attacker.Seat), n.label(e.To), n.Name(defender.Seat), n.label(e.From))
	if len(e.Rolls) == 0 {
		return opening + ": " + n.Explain(e)
	}
	return fmt.Sprintf("%s, %s against %s: %s.", opening, text.Number(attacker.Armies), text.Number(defender.Armies),
		losses(n.Name(attacker.Seat), attacker.Armies-attacker.Survivors, n.Name(defender.Seat), defender.Armies-defender.Survivors))
}

// Roll tells one roll: "6 4 1 against 5 4: Ann loses 1, Bob loses 1".
func Roll(r combat.Roll, attacker, defender string) string {
	return fmt.Sprintf("%s against %s: %s", faces(r.Attack[:]), faces(r.Defence[:]), Losses(r, attacker, defender))
}

// Losses tells what one roll costs: "Ann loses 1, Bob loses 1".
func Losses(r combat.Roll, attacker, defender string) string {
	attackerLoss, defenderLoss := r.Losses()
	return losses(attacker, attackerLoss, defender, defenderLoss)
}

func faces(dice []uint8) string {
	var shown []string
	for _, die := range dice {
		if die > 0 {
			shown = append(shown, strconv.Itoa(int(die)))
		}
	}
	return strings.Join(shown, " ")
}

func losses(attacker string, attackerLoss int, defender string, defenderLoss int) string {
	var parts []string
	if attackerLoss > 0 {
		parts = append(parts, attacker+" loses "+text.Number(attackerLoss))
	}
	if defenderLoss > 0 {
		parts = append(parts, defender+" loses "+text.Number(defenderLoss))
	}
	return strings.Join(parts, ", ")
}

func (n Narrator) label(t board.Territory) string {
	if t == board.None {
		return ""
	}
	return n.Map.Label(t)
}

func when(condition bool, phrase string) string {
	if condition {
		return phrase
	}
	return ""
}
