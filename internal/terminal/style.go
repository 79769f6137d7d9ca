package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/narrate"
)

const black, white ansi.IndexedColor = 16, 231

// sides holds the seats' colours, and after them the neutral one. They follow
// the drawn maps, and read on dark and light screens alike.
var sides = [game.MaxPlayers + 1]struct {
	name        string
	colour, ink ansi.IndexedColor
}{
	{"Red", 160, white}, {"Blue", 32, white}, {"Yellow", 178, black}, {"Green", 29, white},
	{"Pink", 175, black}, {"Sky", 38, black}, {"Amber", 208, black}, {"Indigo", 98, white},
	{"Neutral", 246, black},
}

// DefaultName is what a seat is called unless it is given a name: its colour.
func DefaultName(s game.Seat) string { return sides[s].name }

// style adds colour to text, or leaves it be. Nothing is told by colour alone.
type style struct{ colour bool }

func (st style) apply(with ansi.Style, s string) string {
	if !st.colour {
		return s
	}
	return with.Styled(s)
}

func (st style) bold(s string) string  { return st.apply(ansi.Style{}.Bold(), s) }
func (st style) faint(s string) string { return st.apply(ansi.Style{}.Faint(), s) }
func (st style) alarm(s string) string {
	return st.apply(ansi.Style{}.Bold().ForegroundColor(ansi.Red), s)
}

// owned writes s in an owner's colour.
func (st style) owned(owner game.Seat, s string) string {
	return st.apply(ansi.Style{}.Bold().ForegroundColor(sides[owner].colour), s)
}

// counter writes s on an owner's colour.
func (st style) counter(owner game.Seat, s string) string {
	if owner == game.Nobody {
		return st.faint(s)
	}
	return st.apply(ansi.Style{}.BackgroundColor(sides[owner].colour).ForegroundColor(sides[owner].ink), s)
}

// narrator tells v's game with the players' names in their colours.
func (st style) narrator(v *game.View, names []string) narrate.Narrator {
	n := narrate.Narrator{Map: v.Map(), Rules: v.Rules()}
	for s, name := range names {
		n.Names = append(n.Names, st.owned(game.Seat(s), name))
	}
	return n
}

func (st style) roll(r combat.Roll, attacker, defender string) string {
	if !st.colour {
		return narrate.Roll(r, attacker, defender)
	}
	dice := func(faces []uint8, ground, ink ansi.IndexedColor) string {
		shown := slices.Repeat([]string{"   "}, len(faces))
		for i, face := range faces {
			if face > 0 {
				shown[i] = st.apply(ansi.Style{}.Bold().BackgroundColor(ground).ForegroundColor(ink), fmt.Sprintf(" %d ", face))
			}
		}
		return strings.Join(shown, " ")
	}
	return dice(r.Attack[:], 124, white) + " v " + dice(r.Defence[:], 253, black) + "  " + narrate.Losses(r, attacker, defender)
}
