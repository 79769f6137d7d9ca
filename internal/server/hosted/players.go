package hosted

import (
	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/bot/expert"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/table/roster"
	"github.com/sortie/sortie/internal/text"
)

// Substitute is the strategy that takes a seat whose person has not come or has gone.
const Substitute = "medium"

// MaxEffort bounds the expert's search, so that one game cannot hold up the bots of the others.
const MaxEffort = 4 * expert.DefaultEffort

// readBuiltinPlayer returns the proper name of a player that a client asks for: [Human] or a built-in strategy.
func readBuiltinPlayer(player string) (string, error) {
	const longest = 200
	if len(player) > longest {
		return "", apierror.BadRequest.Because("the player %s is longer than %d characters", text.Quote(player), longest)
	}
	spec, err := roster.ParseName(player)
	if err != nil {
		return "", apierror.BadRequest.Wrap(err)
	}
	if spec.Kind != roster.Builtin && spec.Kind != roster.Human {
		return "", apierror.BadRequest.Because("the server runs no programs but those that its host has named: a seat is for a human or a strategy of the catalogue")
	}
	if spec.Parameters[roster.Effort] > MaxEffort {
		return "", apierror.BadRequest.Because("on a server the expert's effort is at most %s", text.Number(MaxEffort))
	}
	return spec.Name, nil
}

// fallbackMove returns a legal action that brings the turn nearer its end and starts no battle.
func fallbackMove(v *game.View) (game.Action, error) {
	switch v.Phase() {
	case game.PhaseAttack, game.PhaseFortify:
		return game.EndTurn(), nil
	case game.PhaseDefend:
		if v.Rules().Fog { // all can see the standing answer, so a change of it would betray the battle
			return game.Defend(v.DefendingDice(v.Battle().To)), nil
		}
		return game.DefendMost(true), nil
	}
	a, err := bot.Defensive(bot.DefaultRatio, bot.DefaultMargin).Decide(v)
	if v.Phase() == game.PhaseOrders && (a.Kind() != game.KindPlace || v.ToPlace() == 0) {
		return game.Seal(), nil
	}
	return a, err
}
