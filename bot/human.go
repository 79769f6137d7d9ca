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

// String returns "human".
func (Human) String() string { return "human" }
