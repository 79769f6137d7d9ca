package bot

import "github.com/sortie/sortie/game"

// Human is the strategy of a person: a function that asks them. It is asked
// everything, and asked again, with the reason, after an illegal answer.
type Human func(v *game.View, refused error) (game.Action, error)

// Decide asks until the answer is legal or an error.
func (ask Human) Decide(v *game.View) (game.Action, error) {
	var refused error
	for {
		action, err := ask(v, refused)
		if err != nil {
			return action, err
		}
		if refused = v.Check(action); refused == nil {
			return action, nil
		}
	}
}

func (Human) String() string { return "human" }

// unattendedRounds is how long bots play on by themselves.
const unattendedRounds = 500

// Curfew returns the referee's action, if one is due, that caps a game 500
// rounds after its last person has left, or lifts that cap when one is back.
// A [Table] applies it by itself.
func Curfew(v *game.View, personPlaying bool) (action game.Action, due bool) {
	if v.Phase() == game.PhaseOver {
		return action, false
	}
	if personPlaying {
		return game.SetLastRound(0), v.LastRound() != v.Rules().MaxRounds
	}
	last := v.Round() + unattendedRounds - 1
	return game.SetLastRound(last), v.LastRound() == 0 || v.LastRound() > last
}
