package game

import (
	"fmt"

	"github.com/sortie/sortie/combat"
)

// Version numbers the rules as implemented. It rises when they gain an option,
// and plays every game of an earlier version as that did; see [Rules.Version].
const Version = 2

// Rules are a game's options. A field left zero takes its default, which is the
// first of its values that the mode allows.
type Rules struct {
	Mode    Mode
	Combat  combat.Rule
	Losses  combat.Losses // matters only where several attack under Schmittberger's rule
	Setup   Setup
	Cards   CardRule
	Fortify FortifyRule
	Neutral NeutralRule
	// BuildEvery is how many simultaneous rounds pass from one income to the next.
	BuildEvery int
	// MaxRounds is the round after which the game is capped; 0 for none.
	MaxRounds int

	// Teams is how many teams there are; 0 for none. See [Rules.Team].
	Teams int
	// Goal is how the game is won, besides by being the last one left.
	Goal Goal
	// Share is the percent of the territories that wins under [GoalShare].
	Share int
	// Fog hides the territories that do not border one's own.
	Fog bool
	// DefenceDice says where a defender may roll a third die.
	DefenceDice DefenceRule
	// Advance says whether armies may attack on from a territory just taken.
	Advance AdvanceRule
	// CardCap is the most that a set pays; 0 for no limit.
	CardCap int
}

// Goal is how a game is won, besides by being the last player or team left.
type Goal uint8

// The goals.
const (
	GoalConquest Goal = iota // no other way
	GoalCapitals             // hold every capital
	GoalMissions             // carry out a secret mission
	GoalShare                // hold [Rules.Share] percent of the territories
)

// DefenceRule is how many dice a defender may roll.
type DefenceRule uint8

// The defence rules.
const (
	DefenceTwo DefenceRule = iota
	DefenceThree
	DefenceCapitals // three on a capital, and two elsewhere
)

// AdvanceRule is from where a player may attack.
type AdvanceRule uint8

// The rules of advance.
const (
	AdvanceFree   AdvanceRule = iota
	AdvanceTrench             // only from territories held since the turn began
)

// Mode is the turn structure.
type Mode uint8

// The modes.
const (
	Turns        Mode = iota + 1 // one player acts at a time
	Simultaneous                 // all write secret orders, resolved together
)

// Setup is how the board is first filled.
type Setup uint8

// The ways to set up.
const (
	SetupQuick Setup = iota + 1 // territories dealt, armies spread at random
	SetupDeal                   // territories dealt, armies added one each in turn
	SetupClaim                  // territories claimed, armies added one each in turn
)

// CardRule is what sets of cards pay.
type CardRule uint8

// The card rules.
const (
	CardsEscalating CardRule = iota + 1 // see [EscalatingValue]
	CardsFixed                          // 4, 6, 8 or 10, by the symbols
	CardsNone
	CardsRising // 4, 5, 6 and so on
)

// FortifyRule is how far armies may move at the end of a turn.
type FortifyRule uint8

// The fortifying rules.
const (
	FortifyAdjacent  FortifyRule = iota + 1
	FortifyConnected             // along any path of own territories
	FortifyUnlimited             // likewise, in as many moves as the map has territories
)

// NeutralRule is whether a game of two is dealt a neutral third side.
type NeutralRule uint8

// The choices. The default is on for two players and off for more.
const (
	NeutralOn NeutralRule = iota + 1
	NeutralOff
)

// Complete returns the rules with every default filled in for so many players,
// or says why such a game cannot be played.
func (r Rules) Complete(players int) (Rules, error) {
	err := r.complete(players)
	return r, err
}

func (r *Rules) complete(players int) error {
	if players < 2 || players > MaxPlayers {
		return fmt.Errorf("a game takes 2 to %d players, not %d", MaxPlayers, players)
	}
	for i := range options {
		if err := options[i].complete(r, players); err != nil {
			return err
		}
	}
	return nil
}
