package coach

import (
	"context"
	"math"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/expert/search"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/wire"
)

// Noise is the least loss or gain that the coach remarks on, in a turn without battles.
const Noise = 0.01

// noiseUnder is [Noise] for some rules. Orders are judged against guesses, and so less surely.
func noiseUnder(rules game.Rules) float64 {
	if rules.Mode == game.Simultaneous {
		return 3 * Noise
	}
	return Noise
}

// verdict is the judgement of an episode.
type verdict struct {
	Turn
	luck, cardLuck eval.Shares
	mistake, feat  *Highlight // nil within the noise
}

// judge judges one episode after another.
type judge struct {
	analyst  *search.Analyst
	odds     *Oddsmaker
	narrator narrate.Narrator
}

func newJudge(v *game.View, names []string) *judge {
	return &judge{search.NewAnalyst(Weights()), NewOddsmaker(v, Weights()), narrator(v, names)}
}

// account is what a turn did, and what that was worth before the dice.
type account struct {
	actions  []game.Action
	battles  []battle
	expected search.Outlook
	luck     search.Outlook
	cardLuck eval.Shares
	whole    bool   // the seat played it to its end, and nobody left the game by resigning
	neglect  string // see [search.Analyst.Neglect]
	after    *game.View
}

// noise returns the least loss or gain that means something. Each battle's luck is an estimate, and adds to it.
func (a *account) noise(rules game.Rules) float64 {
	return noiseUnder(rules) * math.Sqrt(1+float64(len(a.battles))/3)
}

// battle is a run of attacks between two territories.
type battle struct {
	from, to             board.Territory
	attackers, defenders int
	dice                 int     // of the defence
	cost                 float32 // of making it, and of all that was decided since the last
}

func (j *judge) judge(ctx context.Context, e *episode) (*verdict, error) {
	start := e.start.View(e.seat)
	var best search.Plan
	var still search.Outlook
	var played account
	switch {
	case e.moves == nil:
	case start.Phase() == game.PhaseOrders:
		j.analyst.Begin(withoutDraft(start), j.narrator.Names, e.memory)
		best, still = j.analyst.Plans(1)[0], j.analyst.Standstill()
		played = account{actions: start.Orders(), expected: j.analyst.Orders(start.Orders()), whole: true}
	default:
		g := e.start.Clone()
		j.analyst.Begin(g.View(e.seat), j.narrator.Names, e.memory)
		if start.Phase() != game.PhaseDefend {
			best, still = j.analyst.Plans(1)[0], j.analyst.Standstill()
		}
		var err error
		if played, err = j.followTurn(ctx, g, e, best); err != nil {
			return nil, err
		}
	}
	v := &verdict{luck: played.luck.Chances, cardLuck: played.cardLuck}
	v.Turn = Turn{
		Round: e.round, Seat: e.seat, Chances: bySeat(e.before, start.Players()),
		Luck: rounded(v.luck[e.seat]), CardLuck: rounded(v.cardLuck[e.seat]),
	}
	v.Play = rounded(rounded(e.after[e.seat]) - v.Chances[e.seat] - v.Luck - v.CardLuck)
	if !played.whole || best.Reason == "" {
		return v, nil
	}
	v.Loss = rounded(j.analyst.Shortfall(best.Outlook, played.expected))
	gain, noise := rounded(j.analyst.Shortfall(played.expected, still)), played.noise(start.Rules())
	highlight := func(better *Plan, reason string) *Highlight {
		pos := start.Position()
		pos.Seats[e.seat].Orders = nil
		return &Highlight{
			Round: e.round, Seat: e.seat, Loss: v.Loss, Gain: gain,
			Position: wire.FromPosition(pos), Played: played.actions, Better: better, Reason: reason,
		}
	}
	if v.Loss >= noise {
		v.mistake = highlight(new(published(best, start, j.narrator)), j.blame(start, &played, best, v.Loss))
	}
	if gain-v.Loss >= noise {
		v.feat = highlight(nil, j.praise(start, &played, gain, v.mistake == nil))
	}
	return v, nil
}

// followTurn plays a turn again. What it was worth before the dice is what it
// came to, less the luck of each throw.
func (j *judge) followTurn(ctx context.Context, g *game.Game, e *episode, best search.Plan) (played account, err error) {
	v := g.View(e.seat)
	hoped := best.Chances[e.seat] // with the best play from the last throw on
	follow := func() {
		news := j.analyst.Follow()
		played.expected.Add(-1, news)
		hoped += news.Chances[e.seat]
	}
	interrupted := false
	for i, m := range e.moves {
		if err := ctx.Err(); err != nil {
			return played, err
		}
		kind := m.action.Kind()
		interrupted = interrupted || kind == game.KindResign || kind == game.KindStop
		if m.seat == e.seat && kind != game.KindDefendMost && kind != game.KindResign {
			played.actions = append(played.actions, m.action)
		}
		if fight, fights := battleOf(v, m); fights {
			if last := len(played.battles) - 1; last < 0 || played.battles[last].from != fight.from || played.battles[last].to != fight.to {
				played.battles = append(played.battles, fight)
			}
			if len(m.luck.Rolls) > 0 {
				follow()
				j.analyst.Engage(fight.from, fight.to)
				mean, actual := throw(j.analyst, fight, m, uint64(e.round)<<32|uint64(e.seat)<<24|uint64(i))
				played.luck.Add(1, actual)
				played.luck.Add(-1, mean)
				played.battles[len(played.battles)-1].cost += hoped - mean.Chances[e.seat]
				hoped = actual.Chances[e.seat]
			}
		}
		ends := i == len(e.moves)-1 && m.seat == e.seat && (kind == game.KindFortify || kind == game.KindEndTurn)
		var ending search.Outlook
		if ends {
			follow()
			ending = j.analyst.Ending(m.action)
			played.neglect, played.cardLuck = j.analyst.Neglect(best), j.cardLuck(g, m)
		}
		if err := g.Replay(m.seat, m.action, m.luck); err != nil {
			return played, err
		}
		if v.Phase() == game.PhaseOver && v.Result().Winners[e.seat] {
			ending, ends = j.analyst.Victory(), true
		}
		played.expected.Add(1, ending)
		played.whole = ends && !interrupted
	}
	played.expected.Add(-1, played.luck)
	played.after = v
	return played, nil
}

// battleOf returns the battle that a move is about to fight, if any.
func battleOf(v *game.View, m move) (_ battle, fights bool) {
	from, to := m.action.From(), m.action.To()
	switch m.action.Kind() {
	case game.KindAttack, game.KindAllIn, game.KindBlitz, game.KindAssault:
	default:
		if len(m.luck.Rolls) == 0 {
			return battle{}, false
		}
		from, to = v.Battle().From, v.Battle().To // the defender has chosen its dice
	}
	return battle{from: from, to: to, attackers: v.Spare(from), defenders: v.Armies(to), dice: v.DefenceDice(to)}, true
}
