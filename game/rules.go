package game

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
)

// Version numbers the rules as implemented. It rises whenever the same key and
// the same actions could lead to another game.
const Version = 1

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
}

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
)

// FortifyRule is how far armies may move at the end of a turn.
type FortifyRule uint8

// The fortifying rules.
const (
	FortifyAdjacent  FortifyRule = iota + 1
	FortifyConnected             // along any path of own territories
)

// NeutralRule is whether a game of two is dealt a neutral third side.
type NeutralRule uint8

// The choices. The default is on for two players and off for more.
const (
	NeutralOn NeutralRule = iota + 1
	NeutralOff
)

// maxRound bounds round numbers, far past any real game.
const maxRound = 1_000_000_000

// Complete returns the rules with every default filled in for so many players,
// or says why such a game cannot be played.
func (r Rules) Complete(players int) (Rules, error) {
	if players < 2 || players > MaxPlayers {
		return r, fmt.Errorf("a game takes 2 to %d players, not %d", MaxPlayers, players)
	}
	r.Mode, r.Setup, r.Fortify = cmp.Or(r.Mode, Turns), cmp.Or(r.Setup, SetupQuick), cmp.Or(r.Fortify, FortifyAdjacent)
	r.BuildEvery = cmp.Or(r.BuildEvery, 1)
	if r.Mode == Simultaneous {
		r.Combat, r.Cards = cmp.Or(r.Combat, combat.Coalition), cmp.Or(r.Cards, CardsNone)
	} else {
		r.Combat, r.Cards = cmp.Or(r.Combat, combat.Rolled), cmp.Or(r.Cards, CardsEscalating)
	}
	if players == 2 {
		r.Neutral = cmp.Or(r.Neutral, NeutralOn)
	} else if r.Neutral = cmp.Or(r.Neutral, NeutralOff); r.Neutral == NeutralOn {
		return r, fmt.Errorf("neutral on is for two players only, not %d", players)
	}
	return r, r.check()
}

func (r Rules) check() error {
	simultaneous := r.Mode == Simultaneous
	switch {
	case r.Mode > Simultaneous || r.Combat > combat.Coalition || r.Losses > combat.Smallest || r.Setup > SetupClaim ||
		r.Cards > CardsNone || r.Fortify > FortifyConnected || r.Neutral > NeutralOff:
		return errors.New("an option of the rules has an unknown value")
	case r.BuildEvery < 1 || r.BuildEvery > maxRound || r.MaxRounds < 0 || r.MaxRounds > maxRound:
		return fmt.Errorf("build-every and max-rounds must be from 1 to %s", text.Number(maxRound))
	case simultaneous && r.Combat == combat.Rolled:
		return errors.New("combat dice does not go with mode simultaneous, which takes coalition, rognlie or schmittberger")
	case !simultaneous && r.Combat == combat.Coalition:
		return errors.New("combat coalition needs mode simultaneous; mode turns takes dice, schmittberger or rognlie")
	case simultaneous && r.Setup != SetupQuick:
		return fmt.Errorf("setup %s does not go with mode simultaneous, which takes quick", r.Get("setup"))
	case simultaneous && r.Cards != CardsNone:
		return fmt.Errorf("cards %s does not go with mode simultaneous, which takes none", r.Get("cards"))
	case simultaneous && r.Fortify != FortifyAdjacent:
		return errors.New("fortify connected needs mode turns: a simultaneous round has no fortifying")
	case !simultaneous && r.BuildEvery != 1:
		return fmt.Errorf("build-every %d needs mode simultaneous", r.BuildEvery)
	}
	return nil
}
