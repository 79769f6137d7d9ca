package positionfile

import (
	"fmt"

	"github.com/sortie/sortie/game"
)

// heedLimit holds a sound position's round against its limit, and reports whether that ends the game.
// A simultaneous game past its limit is over, which is how [File.WriteRound] tells a capped one.
// A game in turns finishes its round. maxRounds is as in [Input].
func (p *parser) heedLimit(maxRounds *int) (ended bool) {
	start, config := p.Start, p.Config(game.Key{})
	if maxRounds != nil && (*maxRounds == 0 || *maxRounds >= start.Round) {
		config.Rules.MaxRounds = *maxRounds
	}
	g, err := game.New(config)
	if err != nil {
		return false // the caller's limit is at fault, and is refused where it is used
	}
	limit := g.Referee().LastRound()
	_, inTurns := p.given["turn"]
	if p.ending == game.Capped && !inTurns && start.Round < limit {
		p.warnf(p.given["result"], `the game stays over, though its limit is %d: to play on, take out this line and write "round: %d"`, limit, start.Round+1)
	}
	if limit == 0 || start.Round <= limit || g.Next() == game.Nobody {
		return false
	}
	key := "max-rounds"
	if limit == start.LastRound {
		key = "last-round"
	}
	past := fmt.Sprintf(`round %d is past the limit "%s: %d"`, start.Round, key, limit)
	if inTurns {
		p.warnf(p.given["round"], "%s, so the game ends with this round", past)
		return false
	}
	p.warnf(p.given["round"], "%s, so the game is over: to play on, raise the limit in the file", past)
	start.Round, start.Phase = limit, game.PhaseOver
	return true
}
