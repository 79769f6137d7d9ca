package episode

import "github.com/sortie/sortie/game"

// Outcome is what the last step came to. Its arrays are by seat in self-play,
// and otherwise begin with the learner.
type Outcome struct {
	// Rewards are 1 for a win and −1 for a loss, in the step that settles it.
	Rewards [game.MaxPlayers]int8
	// Settled marks those whose result is known, by this step or an earlier one.
	Settled               [game.MaxPlayers]bool
	Terminated, Truncated bool
	Illegal               bool
}

// Over reports whether the learners have nothing more to play for.
func (o *Outcome) Over() bool { return o.Terminated || o.Truncated }

// settle rewards each learner whose result has become known. One who has fallen
// waits for its team's.
func (e *Episode) settle() {
	v, open, capped := e.game.Referee(), false, false
	for i := range e.setting.Learners() {
		s := e.first + game.Seat(i)
		switch {
		case e.Settled[i]:
			continue
		case v.Phase() == game.PhaseOver:
			result := v.Result()
			if result.Winners[s] {
				e.Rewards[i] = 1
			} else if result.Ending == game.Won || result.Ending == game.Capped && e.hasLost(s) || e.resigned(s) {
				e.Rewards[i] = -1
			} else {
				capped = result.Ending == game.Capped
			}
		case !v.Alive(s) && e.hasLost(s):
			e.Rewards[i] = -1
		default:
			open = true
			continue
		}
		e.Settled[i] = true
	}
	e.Terminated, e.Truncated = !open && !capped, capped
}

func (e *Episode) resigned(s game.Seat) bool { return e.forfeits[s] != "" }

func (e *Episode) hasLost(s game.Seat) bool {
	v := e.game.Referee()
	for mate := range game.Seat(v.Players()) {
		if v.Allied(s, mate) && v.Alive(mate) {
			return e.resigned(s)
		}
	}
	return true
}
