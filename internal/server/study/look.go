package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/extbot/protocol"
	"github.com/sortie/sortie/internal/maps/mapsource"
	"github.com/sortie/sortie/internal/narrate"
	"github.com/sortie/sortie/internal/positionfile"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Look is all that the page shows of a study. docs/http-api.md describes its fields.
type Look struct {
	Study     Study               `json:"study"`
	Position  wire.Position       `json:"position"`
	Standings []timeline.Standing `json:"standings"`
	NextSet   int                 `json:"next_set,omitempty"`
	You       *hosted.You         `json:"you,omitempty"`
	Result    *wire.Result        `json:"result,omitempty"`
	Missions  []Mission           `json:"missions,omitempty"`
	Events    []timeline.Event    `json:"events"`
	Warnings  []string            `json:"warnings"`
	File      string              `json:"file"`
}

// Mission is one that a player can be given.
type Mission struct {
	Mission wire.Mission `json:"mission"`
	Text    string       `json:"text"`
}

// Look returns the table as it stands, with what a mover may do; see [Table.Mover].
func (t *Table) Look(mover game.Seat) *Look {
	v, pos := t.game.Referee(), t.position()
	look := &Look{
		Study: t.Study(), Position: wire.FromPosition(pos), Standings: timeline.Standings(v, t.study.Names), NextSet: v.NextSet(),
		Missions: t.missions(), Events: []timeline.Event{}, Warnings: t.warnings(pos, mover),
	}
	for s, seat := range pos.Seats {
		if seat.Mission == nil && v.Rules().Goal == game.GoalMissions {
			look.Standings[s].Mission, look.Standings[s].Goal = "", timeline.Progress{}
		}
	}
	if mover == game.Nobody {
		look.Result = new(wire.FromResult(v))
	} else {
		look.You = t.options(mover)
	}
	var file strings.Builder
	f := positionfile.File{Map: v.Map(), MapName: mapsource.NameOf(v.Map()), Players: t.study.Names, BySymbol: t.study.BySymbol}
	f.WriteKnown(&file, v, pos)
	look.File = file.String()
	return look
}

// options returns what a seat may do, without any use of the cards that have been guessed.
func (t *Table) options(s game.Seat) *hosted.You {
	you := hosted.Options(t.game.View(s))
	you.Sets = slices.DeleteFunc(you.Sets, func(set hosted.Set) bool { return slices.ContainsFunc(set.Cards[:], t.guessed) })
	you.CardBonuses = slices.DeleteFunc(you.CardBonuses, func(bonus hosted.CardBonus) bool { return t.guessed(bonus.Card) })
	you.Choices = slices.DeleteFunc(you.Choices, func(c protocol.Choice) bool { return slices.ContainsFunc(c.Cards, t.guessed) })
	for i := range you.Targets {
		you.Targets[i].Chooses = false
	}
	return you
}

func (t *Table) missions() (offered []Mission) {
	v := t.game.Referee()
	if v.Rules().Goal != game.GoalMissions {
		return nil
	}
	narrator := narrate.Narrator{Map: v.Map(), Rules: v.Rules(), Names: t.study.Names}
	own, standard := v.Map().Missions()
	all := slices.Clone(own)
	if len(own) < v.Players() {
		all = append(all, standard...)
	}
	for _, seat := range t.known.Seats {
		if seat.Mission != nil {
			all = append(all, *seat.Mission)
		}
	}
	for i, m := range all {
		if m.Destroy <= v.Players() && !slices.ContainsFunc(all[:i], m.Equal) {
			offered = append(offered, Mission{wire.FromMission(m), narrator.Mission(m, game.Seat(m.Destroy-1))})
		}
	}
	return offered
}

// warnings name what may be an oversight.
func (t *Table) warnings(pos *game.Position, mover game.Seat) []string {
	v, warnings := t.game.Referee(), []string{}
	if mover == game.Nobody || v.SettingUp() {
		return warnings
	}
	var empty []string
	for land, owner := range pos.Owners {
		if owner == game.Nobody && v.Rules().Combat == combat.Rolled {
			empty = append(empty, v.Map().Label(board.Territory(land)))
		}
	}
	if len(empty) == 1 {
		warnings = append(warnings, empty[0]+" is empty, so it can be taken without a fight.")
	} else if len(empty) > 1 {
		warnings = append(warnings, fmt.Sprintf("%s and %s more are empty, so they can be taken without a fight.", empty[0], text.Number(len(empty)-1)))
	}
	seat, name := pos.Seats[mover], t.study.Names[mover]
	if seat.HiddenCards > 0 && len(seat.Cards)+seat.HiddenCards >= 3 && pos.MayTrade {
		warnings = append(warnings, fmt.Sprintf("Name %s's cards: until then the advice guesses them.", name))
	}
	if seat.Mission == nil && v.Rules().Goal == game.GoalMissions {
		warnings = append(warnings, fmt.Sprintf("Give %s a mission: until then the advice guesses one.", name))
	}
	return warnings
}
