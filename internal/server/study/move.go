package study

import (
	"fmt"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Battle is what real dice did, in any number of rolls.
type Battle struct {
	From board.Territory `json:"from"`
	To   board.Territory `json:"to"`
	// Losses are the attacker's and the defender's.
	Losses [2]int `json:"losses"`
}

// Mover returns the seat wanted if the game waits for it, and else the first that it waits for.
func (t *Table) Mover(wanted *game.Seat) game.Seat {
	if wanted != nil && t.game.Referee().Alive(*wanted) && t.game.Referee().MustAct(*wanted) {
		return *wanted
	}
	return t.game.Next()
}

// Apply takes a seat's actions, none of which may roll dice, and returns their events.
// After an error the table is of no further use.
func (t *Table) Apply(s game.Seat, actions []game.Action) (events []timeline.Event, err error) {
	teller := timeline.NewTeller(t.game.Referee(), t.study.Names)
	for i, a := range actions {
		switch a.Kind() {
		case game.KindAttack, game.KindAllIn, game.KindBlitz, game.KindDefend:
			return nil, apierror.BadRequest.Because(`no dice are rolled here: say in "battle" what yours did`).At(i)
		case game.KindTrade:
			if set := a.Cards(); slices.ContainsFunc(set[:], t.guessed) {
				return nil, apierror.Illegal.Because("only cards that are named can be traded").At(i)
			}
		}
		if err := t.game.Apply(s, a); err != nil {
			return nil, apierror.Illegal.Because("%v", err).At(i)
		}
		events = append(events, t.tell(teller)...)
	}
	return events, nil
}

// tell returns the last action's events, but for those that name a card or mission that the game has guessed.
func (t *Table) tell(teller *timeline.Teller) []timeline.Event {
	events := teller.Tell(slices.Values(slices.DeleteFunc(slices.Clone(t.game.Events()), func(e game.Event) bool {
		return e.Kind == game.EventCards || e.Kind == game.EventMission || e.Kind == game.EventBattle && e.Rolls != nil
	})))
	for i := range events {
		events[i].Text = t.bySymbol(events[i].Text)
	}
	return events
}

// Fight enters a seat's battle, and returns its events. After an error the table is of no further use.
func (t *Table) Fight(s game.Seat, b Battle) ([]timeline.Event, error) {
	v, m := t.game.View(s), t.game.Referee().Map()
	if err := v.Check(game.Attack(b.From, b.To, 1)); err != nil {
		return nil, apierror.Illegal.Wrap(err)
	}
	attackers, defenders, defender := v.Spare(b.From), v.Armies(b.To), v.Owner(b.To)
	lost, killed := b.Losses[0], b.Losses[1]
	switch {
	case lost < 0 || lost > attackers || killed < 0 || killed > defenders:
		return nil, apierror.Illegal.Because("the attacker can lose from 0 to %s, and the defender from 0 to %s", text.Number(attackers), text.Number(defenders))
	case lost == attackers && killed == defenders:
		return nil, apierror.Illegal.Because("both sides cannot lose all: the roll that takes a territory leaves an attacker")
	}
	events := []timeline.Event{{
		Event: wire.Event{Type: "battle", Seat: &s, From: &b.From, To: &b.To},
		Text: fmt.Sprintf("%s attacks %s from %s, %s against %s, and loses %s; the defender loses %s.", t.study.Names[s], m.Label(b.To), m.Label(b.From),
			text.Number(attackers), text.Number(defenders), text.Number(lost), text.Number(killed)),
	}}
	// The losses are taken off the board, all but a last defender: the rules see to its fall, and to what follows.
	config := t.game.Config()
	config.Start = t.game.Position()
	config.Start.Armies[b.From] -= lost
	if defender != game.Nobody {
		config.Start.Armies[b.To] = max(defenders-killed, 1)
	}
	if err := t.game.Reset(config); err != nil || killed < defenders {
		return events, apierror.Illegal.Wrap(err)
	}
	dice, luck := min(attackers-lost, combat.MaxAttackDice), game.Luck{}
	if defender != game.Nobody {
		var won combat.Roll
		copy(won.Attack[:dice], []uint8{6, 6, 6})
		won.Defence[0] = 1
		luck.Rolls = []combat.Roll{won}
	}
	teller := timeline.NewTeller(t.game.Referee(), t.study.Names)
	if err := t.game.Replay(s, game.Attack(b.From, b.To, dice), luck); err != nil {
		return nil, apierror.Illegal.Wrap(err)
	}
	return append(events, t.tell(teller)...), nil
}
