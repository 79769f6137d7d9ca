package positionfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/ordertext"
	"github.com/sortie/sortie/internal/text"
)

// namingCapital is the file's word for game.PhaseClaim when that asks for a capital.
const namingCapital = "capital"

// readProgress reads how far the game and its turn have come.
func (p *parser) readProgress() {
	start := p.Start
	p.readNumber("round", &start.Round, 1, combat.MaxArmies)
	p.readNumber("last-round", &start.LastRound, 1, combat.MaxArmies)
	for _, key := range []string{"sets", "conquered", "to-place", "may-trade", "bonus-taken", "battle", "taken", "fortified", "discards", "defends-most"} {
		if l, ok := p.given[key]; ok && !p.inTurns(l, key) {
			delete(p.given, key)
		}
	}
	p.readNumber("sets", &start.SetsTraded, 0, 100_000)
	p.readNumber("to-place", &start.ToPlace, 0, combat.MaxArmies)
	p.readNumber("fortified", &start.Fortified, 0, p.Map.Size()-1)
	p.readAnswer("conquered", &start.Conquered)
	p.readAnswer("may-trade", &start.MayTrade)
	p.readAnswer("bonus-taken", &start.BonusTaken)
	if l, ok := p.given["battle"]; ok {
		p.fail(l, p.readBattle(l.text))
	}
	if l, ok := p.given["taken"]; ok {
		p.fail(l, p.readTaken(l.text))
	}
	if l, ok := p.given["turn"]; ok && p.fail(l, p.readTurn(l.text)) {
		start.Turn, start.Phase = 0, game.PhaseAttack
		return
	}
	if l, ok := p.given["result"]; ok {
		p.fail(l, p.readResult(l.text))
	}
	p.checkLinesOfPhase()
}

func (p *parser) readNumber(key string, into *int, least, most int) {
	if l, ok := p.given[key]; ok {
		var err error
		*into, err = text.Whole(key, l.text, least, most)
		p.fail(l, err)
	}
}

func (p *parser) readAnswer(key string, into *bool) {
	if l, ok := p.given[key]; ok {
		answer := text.Fold(l.text)
		if *into = answer == "yes"; answer != "yes" && answer != "no" {
			p.failf(l, "%s is yes or no, not %s", key, text.Quote(l.text))
		}
	}
}

func (p *parser) inTurns(l line, what string) bool {
	if p.Rules.Mode != game.Turns {
		p.failf(l, "%s is only for a game in turns, which has a line like \"turn: Ann attack\"", what)
	}
	return p.Rules.Mode == game.Turns
}

func (p *parser) readTurn(value string) (err error) {
	p.Start.Phase = game.PhaseAttack
	if p.Start.Turn, err = p.Seat(value); err == nil {
		return nil
	}
	name, typed, _ := text.CutLast(value, " ")
	if p.Start.Turn, err = p.Seat(name); err != nil {
		return err
	}
	word, words := text.Fold(typed), []string{"start"}
	_, underWay := p.given["to-place"]
	switch {
	case word == "start", !underWay && (word == "place" || word == "trade"):
		p.Start.Phase = 0
		return nil
	case word == namingCapital && p.Rules.Goal != game.GoalCapitals:
		return errors.New("capitals are named only in a game with the line \"goal: capitals\"")
	case word == "claim" && p.Rules.Setup != game.SetupClaim:
		return errors.New("territories are claimed only in a game with the line \"setup: claim\"")
	case word == namingCapital:
		p.Start.Phase, p.naming = game.PhaseClaim, true
		return nil
	}
	for phase := game.PhaseClaim; phase <= game.PhaseFortify; phase++ {
		if words = append(words, phase.String()); word == phase.String() {
			p.Start.Phase = phase
			return nil
		}
	}
	return text.Unknown("phase", typed, append(words, namingCapital))
}

// checkLinesOfPhase sees that the phase has the lines that it needs, and none of another's.
func (p *parser) checkLinesOfPhase() {
	phase := p.Start.Phase
	only := func(key string, fits bool, where string) {
		if l, ok := p.given[key]; ok && !fits {
			p.failf(l, "%s goes with %s", key, where)
		}
	}
	placing, fighting := phase == game.PhasePlace || phase == game.PhaseTrade, phase == game.PhaseDefend || phase == game.PhaseOccupy
	begun := phase >= game.PhaseTrade && phase <= game.PhaseFortify
	only("to-place", placing, "the phase place or trade, as in \"turn: Ann place\"")
	only("may-trade", placing, "a line like \"to-place: 3\"")
	only("battle", fighting, "the phase defend or occupy, as in \"turn: Ann occupy\"")
	only("bonus-taken", begun, "a turn that is under way")
	only("taken", begun, "a turn that is under way")
	only("fortified", phase == game.PhaseFortify && p.Rules.Fortify == game.FortifyUnlimited || p.Start.Fortified == 0,
		"\"fortify: unlimited\" and the phase fortify, as in \"turn: Ann fortify\"")
	if _, ok := p.given["battle"]; fighting && !ok {
		p.failf(p.given["turn"], "the phase %s needs a line like \"battle: Alaska -> Kamchatka with 3 dice\"", phase)
	}
	if phase == game.PhasePlace && p.Start.ToPlace == 0 && len(p.problems) == 0 {
		p.failf(p.given["to-place"], "with no armies to place, the phase is attack")
	}
}

var battleDice = regexp.MustCompile(`(?i)^(.*?),? +(?:with +)?(\d+) +di(?:c?e)$`)

// readBattle reads "Alaska -> Kamchatka with 3 dice".
func (p *parser) readBattle(typed string) (err error) {
	var sides []string
	parts := battleDice.FindStringSubmatch(typed)
	if parts != nil {
		sides = ordertext.Arrow.Split(parts[1], 3)
	}
	if len(sides) != 2 {
		return fmt.Errorf("%s is no battle, which is like \"Alaska -> Kamchatka with 3 dice\"", text.Quote(typed))
	}
	b := &p.Start.Battle
	if b.From, err = p.territory(strings.TrimSpace(sides[0])); err != nil {
		return err
	}
	if b.To, err = p.territory(strings.TrimSpace(sides[1])); err != nil {
		return err
	}
	b.Dice, err = text.Whole("the attacker's dice", parts[2], 1, combat.MaxAttackDice)
	return err
}

func (p *parser) readTaken(list string) error {
	if p.Rules.Advance != game.AdvanceTrench {
		return errors.New("taken goes with the line \"advance: trench\"")
	}
	var taken []board.Territory
	for _, item := range items(list) {
		t, err := p.territory(unquoted(item))
		if err != nil {
			return err
		}
		taken = append(taken, t)
	}
	slices.Sort(taken)
	p.Start.Taken = slices.Compact(taken)
	return nil
}

// readResult reads "won by Ann", or the name of another ending.
func (p *parser) readResult(typed string) (err error) {
	p.Start.Phase, p.naming = game.PhaseOver, false
	word, rest := cutWord(typed)
	by, name := cutWord(rest)
	for _, ending := range []game.Ending{game.Drawn, game.Capped, game.Agreed, game.Cancelled} {
		if text.Fold(typed) == ending.String() {
			if p.ending = ending; ending == game.Agreed || ending == game.Cancelled {
				p.Start.Stopped = ending
			}
			return nil
		}
	}
	if text.Fold(word) != "won" || text.Fold(by) != "by" {
		return fmt.Errorf("result is \"won by NAME\", \"drawn\", \"capped\", \"agreed\" or \"cancelled\", not %s", text.Quote(typed))
	}
	p.ending = game.Won
	if p.winner, err = p.Seat(name); err == nil {
		p.Start.Seats[p.winner].Won = p.Rules.Goal != game.GoalConquest
	}
	return err
}
