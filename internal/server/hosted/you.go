package hosted

import (
	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/odds"
)

// You is what a seat may do.
type You struct {
	Seat        game.Seat         `json:"seat"`
	Host        bool              `json:"host"`
	Hints       bool              `json:"hints"`
	Invite      string            `json:"invite,omitempty"`
	Links       []SeatLink        `json:"links,omitempty"`
	ToPlace     int               `json:"to_place"`
	Sets        []Set             `json:"sets"`
	MayTrade    bool              `json:"may_trade"`
	Targets     []Target          `json:"targets"`
	Fortify     []Reach           `json:"fortify"`
	Spare       []int             `json:"spare"`
	Draft       int               `json:"draft"`
	Choices     []protocol.Choice `json:"choices"`
	MaySupport  []int             `json:"may_support"` // seats
	Side        []int             `json:"side"`        // seats
	CardBonuses []CardBonus       `json:"card_bonuses"`
	Forecasts   []Forecast        `json:"forecasts,omitempty"`
}

// Set is three cards that can be traded.
type Set struct {
	Cards [3]board.Card `json:"cards"`
	Pays  int           `json:"pays"`
}

// Target is an attack with its prospects.
type Target struct {
	From        board.Territory `json:"from"`
	To          board.Territory `json:"to"`
	Win         float64         `json:"win"`
	Attackers   float64         `json:"attackers"`
	Spare       int             `json:"spare"`
	DefenceDice int             `json:"defence_dice,omitempty"`
	Chooses     bool            `json:"chooses,omitempty"` // the defender, its dice for a single attack
}

// Reach is where a territory's armies can fortify.
type Reach struct {
	From board.Territory   `json:"from"`
	To   []board.Territory `json:"to"`
}

// CardBonus is the armies that trading a card would put on its territory.
type CardBonus struct {
	Card   board.Card `json:"card"`
	Armies int        `json:"armies"`
}

func newYou(s game.Seat) *You {
	return &You{
		Seat: s, Sets: []Set{}, Targets: []Target{}, Fortify: []Reach{}, Spare: []int{},
		Choices: []protocol.Choice{}, MaySupport: []int{}, Side: []int{}, CardBonuses: []CardBonus{},
	}
}

// Options returns what the seat of a view may do, in a game that is not hosted.
func Options(v *game.View) *You {
	you := newYou(v.Seat())
	you.addOptions(v)
	return you
}

func (g *Game) you(viewer Viewer) *You {
	you := newYou(viewer.Seat)
	you.Host, you.Hints, you.Draft = viewer.Seat == g.Setup.Host, g.allowsHints(), g.seats[viewer.Seat].draft
	if g.engine == nil {
		if you.Host && !g.cancelled {
			you.Invite = g.invitationFor(viewer.Secret)
		}
		return you
	}
	you.Links = g.linksOf(viewer.Secret)
	you.addOptions(g.engine.View(viewer.Seat))
	return you
}

func (you *You) addOptions(v *game.View) {
	you.ToPlace = v.ToPlace()
	you.addCards(v)
	if v.Phase() == game.PhaseOrders {
		you.addDrafting(v)
		you.Forecasts = forecasts(v)
	}
	if v.MustAct(v.Seat()) {
		you.addChoices(v)
		you.addTargets(v)
	}
}

func (you *You) addCards(v *game.View) {
	you.MayTrade = v.MayTrade()
	for cards, pays := range v.Sets() {
		you.Sets = append(you.Sets, Set{cards, pays})
	}
	for _, card := range v.Hand() {
		if armies := v.CardBonus(card); armies > 0 {
			you.CardBonuses = append(you.CardBonuses, CardBonus{card, armies})
		}
	}
}

// addDrafting adds what an editor of orders needs while it runs ahead of the stored draft.
func (you *You) addDrafting(v *game.View) {
	you.Spare = make([]int, v.Map().Size())
	for t := range v.Own() {
		you.Spare[t] = v.Spare(t)
	}
	for s := range game.Seat(v.Players()) {
		if v.Allied(v.Seat(), s) {
			you.Side = append(you.Side, int(s))
		}
		if v.MaySupport(s) {
			you.MaySupport = append(you.MaySupport, int(s))
		}
	}
}

func (you *You) addChoices(v *game.View) {
	you.Choices = append(you.Choices, protocol.Legal(v)...)
	for _, c := range you.Choices {
		if c.Type == "fortify" {
			you.Fortify = append(you.Fortify, Reach{*c.From, c.To})
		}
	}
}

// addTargets adds the prospects of each attack, also in the phases that lead up to attacking.
func (you *You) addTargets(v *game.View) {
	switch v.Phase() {
	case game.PhaseTrade, game.PhasePlace, game.PhaseAttack:
		for from := range v.Sources() {
			for to := range v.Targets(from) {
				you.Targets = append(you.Targets, target(v, from, to))
			}
		}
	}
}

func target(v *game.View, from, to board.Territory) Target {
	t := Target{From: from, To: to, Spare: v.Spare(from)}
	if rule := v.Rules().Combat; rule != combat.Rolled {
		if survivors, defenders := combat.Duel(rule, t.Spare, v.Armies(to)); survivors > 0 && defenders == 0 {
			t.Win, t.Attackers = 1, float64(survivors)
		}
		return t
	}
	t.DefenceDice = v.DefenceDice(to)
	t.Chooses = v.DefendingDice(to) > 1 && !v.DefendsMost(v.Owner(to))
	if battle := odds.LookupAgainst(t.Spare, v.Armies(to), t.DefenceDice); battle.Win > 0 {
		t.Win, t.Attackers = battle.Win, max(battle.Attackers/battle.Win, 1)
	}
	return t
}
