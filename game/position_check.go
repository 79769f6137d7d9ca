package game

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
)

// maxStack bounds every number of armies in a position, and maxArmies their
// total, so that no sum overflows. The second can be reached only with 32 bits.
const (
	maxArmies = math.MaxInt / 4
	maxStack  = min(100_000_000_000, maxArmies/2)
)

// cardSet holds one bit for each card of the largest deck.
type cardSet [4 * maxWords]uint64

func (set *cardSet) has(card board.Card) bool { return set[card>>6]>>(card&63)&1 != 0 }

func (set *cardSet) add(cards []board.Card) {
	for _, card := range cards {
		set[card>>6] |= 1 << (card & 63)
	}
}

var errNobodysTurn = errors.New("the turn belongs to no player who is in the game")

func within(n, least, most int) bool { return n >= least && n <= most }

// check makes sure that the rules can carry on from the position.
func (pos *Position) check(m *board.Map, rules Rules, players int) error {
	switch {
	case len(pos.Owners) != m.Size() || len(pos.Armies) != m.Size():
		return fmt.Errorf("the position needs an owner and armies for each of %d territories", m.Size())
	case len(pos.Seats) > players:
		return fmt.Errorf("the position has %d seats for %d players", len(pos.Seats), players)
	case !within(pos.Round, 0, maxRound) || !within(pos.LastRound, 0, maxRound) || !within(pos.SetsTraded, 0, maxRound) ||
		!within(pos.ToPlace, 0, maxStack):
		return errors.New("the round, the sets traded or the armies to place are out of range")
	case !within(int(pos.Turn), int(Nobody), players-1):
		return errNobodysTurn
	case pos.Phase != 0 && !pos.Phase.occursUnder(rules):
		return fmt.Errorf("mode %s has no phase %s", rules.Get("mode"), pos.Phase)
	case pos.Stopped != 0 && (pos.Phase != PhaseOver || !pos.Stopped.byReferee()):
		return errors.New("a stopped position is in phase over, and was agreed or cancelled")
	}
	if err := pos.checkBoard(m, players); err != nil {
		return err
	}
	if err := pos.checkCards(m, rules); err != nil {
		return err
	}
	if err := pos.checkVariants(m, rules, players); err != nil {
		return err
	}
	var sides [MaxPlayers]bool
	living, unsealed := 0, 0 // the living count by sides
	for s := range Seat(players) {
		if err := pos.checkSeat(s, rules); err != nil {
			return fmt.Errorf("seat %d %w", s, err)
		}
		if pos.alive(s) {
			living += count(!sides[rules.Team(s)])
			sides[rules.Team(s)] = true
			if !pos.seat(s).Sealed {
				unsealed++
			}
		}
	}
	switch {
	case living < 2 && pos.Phase == PhaseOccupy:
		return errors.New("the game is decided, so nobody is asked how many armies move in")
	case living < 2 || pos.Phase == PhaseOver:
		return nil
	case unsealed == 0:
		return errors.New("every seat has sealed, so the round would have been resolved")
	case rules.Mode == Simultaneous && pos.Phase != PhaseClaim:
		return pos.checkOrders(m, rules, players)
	case pos.Turn == Nobody || !pos.alive(pos.Turn):
		return errNobodysTurn
	}
	return pos.checkPhase(m, rules, players)
}

func (pos *Position) checkBoard(m *board.Map, players int) error {
	total := 0
	for i, owner := range pos.Owners {
		t, armies := board.Territory(i), pos.Armies[i]
		vacant := owner == Nobody || pos.Phase == PhaseOccupy && t == pos.Battle.To
		switch {
		case owner != Neutral && !within(int(owner), int(Nobody), players-1):
			return fmt.Errorf("%s belongs to seat %d, which does not exist", m.Label(t), owner)
		case vacant && armies != 0:
			return fmt.Errorf("%s should have no armies, but has %d", m.Label(t), armies)
		case !vacant && !within(armies, 1, maxStack):
			return fmt.Errorf("%s has %d armies; it must have from 1 to %s", m.Label(t), armies, text.Number(maxStack))
		case total+armies > maxArmies:
			return fmt.Errorf("the position has more than the %s that this computer can count", text.Armies(maxArmies))
		}
		total += armies
	}
	return nil
}

func (pos *Position) checkCards(m *board.Map, rules Rules) error {
	var seen cardSet
	total := 0
	for s := -1; s < len(pos.Seats); s++ {
		cards := pos.Discards
		if s >= 0 {
			cards = pos.Seats[s].Cards
			total += min(max(pos.Seats[s].HiddenCards, 0), m.DeckSize()+1)
		}
		for i, card := range cards {
			if !within(int(card), 0, m.DeckSize()-1) || seen.has(card) {
				return fmt.Errorf("card %d is not in the deck, or is in two places", card)
			}
			seen.add(cards[i : i+1])
			total++
		}
	}
	switch {
	case total > 0 && rules.Cards == CardsNone:
		return errors.New("the position has cards, and the game has none")
	case total > m.DeckSize():
		return fmt.Errorf("the position has more cards than the %d of the deck", m.DeckSize())
	}
	return nil
}

func (pos *Position) checkSeat(s Seat, rules Rules) error {
	const mostCards = 64 // sets are searched by threes, and real hands stay near ten
	seat := pos.seat(s)
	cards := len(seat.Cards) + seat.HiddenCards
	switch {
	case seat.HiddenCards < 0 || cards > mostCards:
		return fmt.Errorf("must hold from 0 to %d cards", mostCards)
	case !within(seat.Reserve, 0, maxStack) || seat.Reserve > 0 && !pos.Phase.settingUp() && pos.Phase != PhaseOver:
		return errors.New("has a reserve that it cannot place")
	case !within(seat.Outlasted, 0, MaxPlayers-1):
		return fmt.Errorf("must have outlasted from 0 to %d others", MaxPlayers-1)
	case seat.Out && slices.Contains(pos.Owners, s):
		return errors.New("is out, but holds a territory")
	case !pos.alive(s) && cards+len(seat.Orders)+seat.Reserve > 0:
		return errors.New("is out, but has cards, orders or a reserve")
	case rules.Mode != Simultaneous && (seat.Sealed || len(seat.Orders) > 0):
		return errors.New("has orders in a game of turns")
	case pos.Phase == PhaseClaim && (seat.Sealed || len(seat.Orders) > 0):
		return errors.New("has orders before the first round")
	}
	return nil
}

// checkOrders tries each seat's orders on the position without them.
func (pos *Position) checkOrders(m *board.Map, rules Rules, players int) error {
	if !slices.ContainsFunc(pos.Seats, func(seat SeatPosition) bool { return len(seat.Orders) > 0 }) {
		return nil
	}
	bare := *pos
	bare.Seats = nil
	g, err := New(Config{Map: m, Rules: rules, Players: players, Start: &bare})
	if err != nil {
		return err
	}
	for s, seat := range pos.Seats {
		for _, order := range seat.Orders {
			if err := g.View(Seat(s)).tryOrder(order); err != nil {
				return fmt.Errorf("seat %d has a faulty order: %w", s, err)
			}
		}
	}
	return nil
}

// checkPhase makes sure that the seat which must act in a turn has a legal action.
func (pos *Position) checkPhase(m *board.Map, rules Rules, players int) error {
	seat, cause := pos.seat(pos.Turn), ""
	switch phase := pos.Phase; {
	case phase == PhaseClaim && !pos.canBeClaimed(rules, players) && !pos.namingCapitals(rules):
		cause = "it needs a capital to name, or a claimed set-up with a free territory for each player who has none"
	case phase == PhaseSetup && seat.Reserve == 0:
		cause = "the player has no reserve to place"
	case phase == PhaseTrade && len(seat.Cards)+seat.HiddenCards < fullHand:
		cause = fmt.Sprintf("only a hand of %d cards or more must be traded", fullHand)
	case phase == PhasePlace && pos.ToPlace == 0:
		cause = "there are no armies to place"
	case (phase == PhaseDefend || phase == PhaseOccupy) && (rules.Combat != combat.Rolled || !pos.battleIsSound(m, rules)):
		cause = "its battle is not one that the player could be fighting with dice on this board"
	case phase != PhaseTrade && phase != PhasePlace && (pos.ToPlace > 0 || pos.MayTrade):
		cause = "armies to place and the right to trade go with the phases place and trade"
	default:
		return nil
	}
	return fmt.Errorf("the position does not fit phase %s: %s", pos.Phase, cause)
}

// canBeClaimed reports whether claiming can go on, and gives each player without a territory its turn to claim one.
func (pos *Position) canBeClaimed(rules Rules, players int) bool {
	free := 0
	for _, owner := range pos.Owners {
		free += count(owner == Nobody)
	}
	for i, claims := 0, 0; i < players; i++ {
		if s := Seat((int(pos.Turn) + i) % players); pos.alive(s) {
			if claims++; claims > free && !slices.Contains(pos.Owners, s) {
				return false
			}
		}
	}
	return rules.Setup == SetupClaim && free > 0
}

func (pos *Position) battleIsSound(m *board.Map, rules Rules) bool {
	b := pos.Battle
	if !within(int(b.From), 0, m.Size()-1) || !m.Borders(b.From, b.To) || pos.Owners[b.From] != pos.Turn ||
		!within(b.Dice, 1, min(pos.Armies[b.From]-1, combat.MaxAttackDice)) {
		return false
	}
	defender := pos.Owners[b.To]
	if pos.Phase == PhaseOccupy {
		return defender == pos.Turn
	}
	return defender != Neutral && pos.Armies[b.To] > 1 && rules.Team(defender) != rules.Team(pos.Turn)
}
