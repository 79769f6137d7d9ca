package ordertext

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
)

// Arrow is "->" and what mail programs and word processors make of it.
var Arrow = regexp.MustCompile(`[-–—−]+ *>|[→⟶➔➜]`)

var errNotNotation = errors.New("not in the notation")

// notation reads "3 -> Alaska", "7 Alaska -> Kamchatka" or "1 Japan -> Kamchatka
// for Ann". It takes any name that a map may have, and its meaning never changes.
func (r *Reader) notation(typed string) (Order, error) {
	sides := Arrow.Split(typed, 3)
	if len(sides) != 2 {
		return Order{}, errNotNotation
	}
	amount, source, _ := strings.Cut(strings.TrimSpace(sides[0]), " ")
	if !strings.ContainsAny(amount, "0123456789") || strings.ContainsAny(amount, `"“„«~`) {
		return Order{}, errNotNotation
	}
	armies, err := text.Whole("the amount", amount, 1, combat.MaxArmies)
	if err != nil {
		return Order{}, err
	}
	source = strings.TrimSpace(source)
	name, ally, err := r.cutAlly(strings.TrimSpace(sides[1]))
	if err != nil {
		return Order{}, err
	}
	to, err := r.Names.Find(name)
	order := Order{Kind: Deploy, From: board.None, To: board.Territory(to), Ally: ally, Armies: armies}
	switch {
	case err != nil:
		return Order{}, err
	case source == "" && ally != game.Nobody:
		return Order{}, errDeployFor
	case source != "":
		from, err := r.Names.Find(source)
		if err != nil {
			return Order{}, err
		}
		order.Kind, order.From = Column, board.Territory(from)
	}
	for _, name := range []string{source, name} {
		if full, short := r.Names.InFull(name), r.Names.Matches(name); len(full) == 1 && !r.InPosition &&
			(!slices.Equal(full, short) || !plainName.MatchString(name) && text.Fold(name) != text.Fold(r.labels[full[0]])) {
			return Order{}, errNotNotation // like "UK" or "East Africa?", which need a closer look
		}
	}
	return order, nil
}

var errDeployFor = errors.New("a deployment cannot be for another player: only a column can")

var forWord = regexp.MustCompile(`(?i) for `)

// cutAlly parts a territory from any "for NAME" after it. Both names may have "for" in them.
func (r *Reader) cutAlly(typed string) (territory string, ally game.Seat, err error) {
	breaks := forWord.FindAllStringIndex(typed, 8)
	if breaks == nil {
		return typed, game.Nobody, nil
	}
	if whole := r.Names.Matches(typed); len(whole) == 1 && text.Fold(r.Map.Label(board.Territory(whole[0]))) == text.Fold(typed) {
		return typed, game.Nobody, nil
	}
	for _, at := range breaks {
		name := strings.TrimSpace(typed[at[1]:])
		if ally, err = Player(name, r.Players); text.Fold(name) == "neutral" {
			ally, err = game.Neutral, nil // for the rules to refuse
		}
		if err == nil {
			return strings.TrimSpace(typed[:at[0]]), ally, nil
		}
	}
	return "", game.Nobody, err
}

// Notation writes a deployment or a column as a position file has it.
func Notation(m *board.Map, players []string, a game.Action) string {
	switch a.Kind() {
	case game.KindPlace:
		return fmt.Sprintf("%d -> %s", a.Amount(), m.Label(a.To()))
	case game.KindSupport:
		return fmt.Sprintf("%d %s -> %s for %s", a.Amount(), m.Label(a.From()), m.Label(a.To()), players[a.Ally()])
	}
	return fmt.Sprintf("%d %s -> %s", a.Amount(), m.Label(a.From()), m.Label(a.To()))
}
