package draw

import (
	_ "embed"
	"slices"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/text"
)

// worldImage is the classic board's index image, at two pixels to the unit of
// its coordinates. tools/worldmap makes it from Natural Earth's public-domain outlines.
//
//go:embed world.png
var worldImage []byte

const worldZoom = 2

// worldTitles are the places of the continents' names, by a territory of each.
var worldTitles = map[string]point{
	"Alaska": {165, 32}, "Peru": {165, 570}, "Iceland": {570, 28},
	"Congo": {510, 570}, "China": {1125, 385}, "Indonesia": {905, 640},
}

// worldRoutes are the sea routes that look better drawn by hand.
var worldRoutes = map[[2]string]curve{
	{"Ontario", "Greenland"}:            {point{244, 180}, point{266, 122}, point{379, 104}},
	{"Quebec", "Greenland"}:             {point{342, 184}, point{356, 150}, point{389, 133}},
	{"Great Britain", "Western Europe"}: {point{470, 222}, point{474, 244}, point{494, 252}},
	{"Great Britain", "Scandinavia"}:    {point{482, 182}, point{510, 150}, point{549, 144}},
	{"Scandinavia", "Northern Europe"}:  {point{590, 164}, point{600, 178}, point{600, 196}},
	{"Southern Europe", "North Africa"}: {point{586, 296}, point{568, 316}, point{564, 350}},
	{"Western Europe", "North Africa"}:  {point{464, 326}, point{440, 358}, point{480, 378}},
	{"Southern Europe", "Egypt"}:        {point{638, 338}, point{632, 360}, point{640, 383}},
	{"Middle East", "East Africa"}:      {point{720, 425}, point{704, 428}, point{694, 440}},
	{"East Africa", "Madagascar"}:       {point{703, 556}, point{732, 568}, point{750, 604}},
	{"South Africa", "Madagascar"}:      {point{678, 630}, point{704, 646}, point{734, 644}},
	{"Iceland", "Scandinavia"}:          {point{512, 104}, point{540, 92}, point{571, 104}},
	{"Iceland", "Great Britain"}:        {point{480, 124}, point{470, 138}, point{468, 159}},
	{"Indonesia", "New Guinea"}:         {point{1018, 482}, point{1056, 474}, point{1091, 488}},
	{"Indonesia", "Western Australia"}:  {point{988, 564}, point{990, 594}, point{1010, 616}},
	{"New Guinea", "Western Australia"}: {point{1120, 508}, point{1080, 532}, point{1068, 588}},
	{"New Guinea", "Eastern Australia"}: {point{1158, 526}, point{1156, 574}, point{1126, 607}},
}

// worldSheet returns the world, or nil unless m is the classic board in all but
// its order, spelling, continents and coordinates.
func worldSheet(m *board.Map) *sheet {
	named := matchClassic(m)
	if named == nil {
		return nil
	}
	classic, ids := board.Classic(), make([]int, m.Size())
	for c := range board.Territory(classic.Size()) {
		ids[named[classic.Label(c)]] = int(c) + 1
	}
	grid, err := decodeIndex(worldImage, ids)
	if err != nil {
		panic(err)
	}
	s := &sheet{m: m, grid: grid, blur: 2, counter: unit * worldZoom, routes: map[pair]curve{}, titles: map[board.Continent]point{}}
	for ends, c := range worldRoutes {
		s.routes[pairOf(named[ends[0]], named[ends[1]])] = curve{c.from.times(worldZoom), c.control.times(worldZoom), c.to.times(worldZoom)}
	}
	for name, at := range worldTitles {
		here, there := m.ContinentOf(named[name]), classic.ContinentOf(board.Territory(ids[named[name]]-1))
		if m.ContinentName(here) == classic.ContinentName(there) {
			s.titles[here] = at.times(worldZoom)
		}
	}
	return s
}

// matchClassic returns m's territory for each name of the classic board, or nil
// unless every name has a near match and the borders are the very same.
func matchClassic(m *board.Map) map[string]board.Territory {
	classic := board.Classic()
	if m.Size() != classic.Size() {
		return nil
	}
	labels := make([]string, m.Size())
	for t := range labels {
		labels[t] = m.Label(board.Territory(t))
	}
	named, used := map[string]board.Territory{}, make([]bool, m.Size())
	for c := range board.Territory(classic.Size()) {
		t := slices.Index(labels, text.Closest(classic.Label(c), labels))
		if t < 0 || used[t] {
			return nil
		}
		named[classic.Label(c)], used[t] = board.Territory(t), true
	}
	for a := range board.Territory(classic.Size()) {
		for b := range board.Territory(classic.Size()) {
			if classic.Borders(a, b) != m.Borders(named[classic.Label(a)], named[classic.Label(b)]) {
				return nil
			}
		}
	}
	return named
}
