package search

import (
	"fmt"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/expert/eval"
	"github.com/sortie/sortie/internal/table/roundcap"
)

// Version numbers how the levels and the expert play. It rises in any release that changes that.
const Version = 2

// The efforts, in positions examined in a turn.
const (
	DefaultEffort = 1000
	MostEffort    = 1_000_000
)

// Style is how a [Player] plays: how well, and with which of a person's failings.
type Style struct {
	Name   string
	Effort int
	// Thumb, if not nil, are the rules of thumb by which it judges instead of the tuned network.
	Thumb *eval.Features
	// Priorities, if not nil, take the place of all judging and search in its turns.
	Priorities *Priorities
	// Haste is what land and eliminations are worth for their own sake, as a chance of winning.
	Haste float32
	// Patience is the round after which the haste grows, on a map of the classic board's size.
	Patience int
	// Push is the haste that it adds in the middle game, to decide the game before it can freeze.
	Push float32
	// Greed is its [eval.Judge.Greed], with escalating cards.
	Greed float32
	// Restraint is the chance of winning that a conquest must gain in a frozen game, unless it earns a card.
	Restraint float32
	// Endless players pay no heed to a round limit.
	Endless bool

	// Blur is the largest error added to each judgement, in doublings of the odds on winning.
	Blur float32
	// Scatter is the share of its income that it spreads along its borders before it makes a plan.
	Scatter float32
	// Impulsive is the share of turns in which it makes no plan, but attacks for as long as it can.
	Impulsive float32
	// Horizon is the most territories of a rival whom it thinks of eliminating, or 0 for any number.
	Horizon int
	// Forgets is the share of turns that it ends without a thought of fortifying.
	Forgets float32
	// Rash players trade as soon as they can, and fight every battle to the last army.
	Rash bool
}

// The levels below the expert.
var (
	Easy = Style{
		Name: "easy", Effort: 12, Thumb: eval.Naive(), Haste: 1, Patience: 14,
		Blur: 0.3, Scatter: 1, Impulsive: 1, Horizon: 3, Forgets: 0.7, Rash: true,
	}
	Medium = Style{
		Name: "medium", Effort: 30, Thumb: eval.Seasoned(), Haste: 0.3, Patience: 14,
		Blur: 0.3, Scatter: 0.3, Impulsive: 0.08, Horizon: 6, Forgets: 0.2, Rash: true,
	}
	Hard = Style{Name: "hard", Effort: 50, Haste: 0.6, Patience: 9, Blur: 0.45, Scatter: 0.5, Forgets: 0.1}
)

// Expert returns the strongest style at an effort, which is brought within range.
func Expert(effort int) Style {
	style := Style{Name: "expert", Effort: min(max(effort, 1), MostEffort), Patience: 40, Push: 0.25, Greed: 1.5, Restraint: 0.03}
	if style.Effort != DefaultEffort {
		style.Name = fmt.Sprintf("expert:effort=%d", style.Effort)
	}
	return style
}

// effortOn returns the effort for a game. A position costs in proportion to the
// map, so on a large one it examines that many fewer.
func (s *Style) effortOn(v *game.View) int {
	large := 400
	if v.Rules().Mode == game.Simultaneous {
		large = 100
	}
	return max(min(s.Effort, s.Effort*large/v.Map().Size()), min(s.Effort, 30))
}

// thumb returns the rules of thumb to judge by, or nil for the tuned network.
// No network has learned a war of trenches, where theirs would be far too patient.
func (s *Style) thumb(rules game.Rules) *eval.Features {
	if s.Thumb == nil && rules.Advance == game.AdvanceTrench {
		return eval.Seasoned()
	}
	return s.Thumb
}

// The middle game's first and last rounds, and the rounds for which a frozen game is waited out.
const middleFrom, middleUntil, wait = 10, 28, 50

// round returns the round as it would be on a map of the classic board's size.
func round(v *game.View) int { return v.Round() - (v.Map().Size()-42)/8 }

// late returns by how many rounds a game has outlasted the player's patience.
func (s *Style) late(v *game.View) int { return max(round(v)-s.Patience, 0) }

// lastRound reports whether the most land comes first when this round ends.
func (s *Style) lastRound(v *game.View) bool {
	return roundcap.IsLast(v.Round(), v.LastRound()) && !v.SettingUp() && !s.Endless
}

// CardCounts reports whether a card earned in this turn could still be part of a set before the game ends.
func CardCounts(v *game.View) bool {
	const set = 3
	left := v.LastRound() - v.Round()
	return v.Rules().Cards != game.CardsNone && (v.LastRound() == 0 || left > 0 && v.HandSize(v.Seat())+left >= set)
}

// hoarding reports whether the rivals' armies are outgrowing the sets. Rivals
// who spend theirs will decide the game soon enough, and are best left to it.
func hoarding(v *game.View) bool {
	var armies, rivals float32
	for seat := range otherSeats(v) {
		armies, rivals = armies+float32(v.TotalArmies(seat)), rivals+1
	}
	return armies > mul(rivals, mul(1.5, float32(v.NextSet()))+15)
}

// frozen reports whether the stacks have outgrown the sets, so that a kill no longer pays, and whoever strikes first loses.
func frozen(v *game.View) bool {
	return v.Rules().Cards == game.CardsEscalating && round(v) > middleUntil
}

// greed makes up for a network that has learned from raiders to put off taking a continent. It also keeps games from freezing.
func (s *Style) greed(v *game.View) float32 {
	if eval.FamilyOf(v.Rules(), v.Players()) == eval.Escalating && !frozen(v) {
		return s.Greed
	}
	return 0
}

// restraint keeps a player from small raids while it waits: they cost armies, and land draws the first blow.
func (s *Style) restraint(v *game.View) float32 {
	if frozen(v) && countOthers(v) > 1 && s.late(v) <= wait && !s.lastRound(v) {
		return s.Restraint
	}
	return 0
}

// haste returns what progress is worth now. It grows in a long game, since
// rivals who only ever wait for each other would never finish.
func (s *Style) haste(v *game.View) float32 {
	rules, haste, late := v.Rules(), s.Haste, s.late(v)
	switch {
	case rules.Advance == game.AdvanceTrench:
		return 2 // a rival who survives until the sets are large can no longer be caught
	case s.Push > 0 && frozen(v):
		late = max(late-wait, 0)
	case round(v) >= middleFrom && hoarding(v):
		haste += s.Push
	}
	if s.lastRound(v) {
		haste = max(haste, 0.15) // one who cannot come first still plays for a place
	}
	if rules.Fog {
		haste = max(haste, 0.3) // it cannot wait for a chance that it would not see
	}
	return haste + min(mul(float32(late), 0.01+mul(0.15, s.Haste)), 4)
}
