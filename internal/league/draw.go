package league

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/tournament"
)

// drawer seats a field, one table after another.
type drawer struct {
	field []Version
	lacks []int   // the games that each has yet to be given
	known []bool  // whether it has played before this draw
	sat   []int   // its tables in this draw
	met   [][]int // the tables that two share in this draw
	lots  []game.Key
}

// DrawFor returns the tables that give every version of a field its games, and no
// table without one that lacks some. It depends on the log and the field alone.
func (l *League) DrawFor(field []Version) Draw {
	draw := Draw{Games: l.Settings.Games, Field: field, Tables: []tournament.Table{}}
	kinds := l.kinds(len(field))
	if kinds == nil {
		return draw
	}
	games := l.GamesByVersion()
	d := drawer{field: field, sat: make([]int, len(field)), lots: make([]game.Key, len(field))}
	for _, v := range field {
		d.lacks, d.known = append(d.lacks, draw.Games-games[v]), append(d.known, games[v] > 0)
		d.met = append(d.met, make([]int, len(field)))
	}
	for deal := l.nextGame; slices.Max(d.lacks) > 0; {
		key := game.KeyOf(l.Seed).Derive("draw", deal)
		for i := range d.lots {
			d.lots[i] = key.Derive("lot", i)
		}
		first := d.best(nil, func(int) bool { return true })
		k := kinds[(d.sat[first]+len(l.blocks))%len(kinds)] // so that each plays all kinds about equally often
		t := tournament.Table{Deal: deal, Players: d.fill(first, k.sides, len(draw.Tables)), Seats: k.config.Players, Map: k.board, Rules: k.rules}
		d.note(t)
		draw.Tables, deal = append(draw.Tables, t), deal+t.Seats
	}
	return draw
}

// fill returns the players of a draw's nth table. Every other table has one that
// has played before, and every fourth a mark: new versions that met only each
// other could not be placed on the league's scale.
func (d *drawer) fill(first, sides, n int) []int {
	seated := []int{first}
	link := -1
	if n%4 == 0 {
		link = d.best(seated, func(i int) bool { return d.field[i].Mark != "" })
	}
	if n%2 == 0 && link < 0 {
		link = d.best(seated, func(i int) bool { return d.known[i] })
	}
	if link >= 0 {
		seated = append(seated, link)
	}
	for len(seated) < sides {
		seated = append(seated, d.best(seated, func(int) bool { return true }))
	}
	slices.Sort(seated)
	return seated
}

// best returns who should join those seated, of the players allowed, or -1. That is
// whoever has met them least, which keeps opponents varied. A player who lacks no games
// counts as having met each twice more, so that new versions share tables if they can.
func (d *drawer) best(seated []int, allowed func(int) bool) int {
	staleness := func(i int) (sum int) {
		for _, other := range seated {
			if sum += d.met[i][other]; d.lacks[i] <= 0 {
				sum += 2
			}
		}
		return sum
	}
	best := -1
	for i := range d.field {
		if slices.Contains(seated, i) || !allowed(i) {
			continue
		}
		if best < 0 || cmp.Or(
			cmp.Compare(staleness(i), staleness(best)),
			cmp.Compare(max(d.lacks[best], 0), max(d.lacks[i], 0)),
			cmp.Compare(d.sat[i], d.sat[best]),
			bytes.Compare(d.lots[i][:], d.lots[best][:]),
		) < 0 {
			best = i
		}
	}
	return best
}

func (d *drawer) note(t tournament.Table) {
	for _, a := range t.Players {
		d.lacks[a] -= t.Seats
		d.sat[a]++
		for _, b := range t.Players {
			d.met[a][b]++
		}
	}
}
