// Package placenames knows what people call a map's territories.
package placenames

import (
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/text"
)

// usual gives the other names of classic territories: those of other editions of the board, and of everyday speech.
var usual = [][2]string{
	{"Northwest Territory", "NWT, Northwest Territories, NW Terr, NW Territory, NW Territories, Northwestern Territory"},
	{"Alberta", "Western Canada"},
	{"Ontario", "Central Canada"},
	{"Quebec", "Eastern Canada"},
	{"Western United States", "Western US, Western USA, W US, W USA, Western States"},
	{"Eastern United States", "Eastern US, Eastern USA, E US, E USA, Eastern States"},
	{"Central America", "Mexico"},
	{"Great Britain", "Britain, England, United Kingdom, UK, British Isles, Gt Britain"},
	{"Ukraine", "Russia, Eastern Europe"},
	{"Congo", "Central Africa"},
	{"Middle East", "Mideast"},
	{"Ural", "Urals"},
	{"Siam", "Southeast Asia, SE Asia, Southeastern Asia, Thailand, Indochina"},
	{"New Guinea", "Papua New Guinea, Papua"},
}

// shared gives names that fit several classic territories, by the end of their names.
var shared = [][2]string{
	{" United States", "United States, USA, US"}, {" Australia", "Australia"}, {" Europe", "Europe"}, {" Africa", "Africa"},
}

// Of indexes a map's territories by their names. On any map "West" stands for
// "Western" and the other way round, and on the classic board the usual other names count.
func Of(m *board.Map) *text.Names {
	labels := Labels(m)
	names := text.NewNames("territory", labels)
	for t, label := range labels {
		names.Also(otherCompass(label), t)
	}
	if !isClassic(names, len(labels)) {
		return names
	}
	for _, row := range usual {
		for other := range strings.SplitSeq(row[1], ", ") {
			names.Also(other, names.InFull(row[0])...)
			names.Also(otherCompass(other), names.InFull(row[0])...)
		}
	}
	for _, row := range shared {
		var fits []int
		for t, label := range labels {
			if strings.HasSuffix(label, row[0]) {
				fits = append(fits, t)
			}
		}
		for other := range strings.SplitSeq(row[1], ", ") {
			names.Also(other, fits...)
		}
	}
	return names
}

// Labels returns the names of a map's territories, in map order.
func Labels(m *board.Map) (labels []string) {
	for t := range board.Territory(m.Size()) {
		labels = append(labels, m.Label(t))
	}
	return labels
}

// isClassic allows for a copy of the board that spells a few names otherwise.
// On any other map "Russia" need not be Ukraine.
func isClassic(names *text.Names, size int) bool {
	const mostRenamed = 6
	classic := Labels(board.Classic())
	return size == len(classic) && len(slices.DeleteFunc(classic, func(label string) bool { return names.InFull(label) != nil })) <= mostRenamed
}

// otherCompass turns "East Africa" into "eastern africa", and "Western Europe" into "west europe".
func otherCompass(name string) string {
	first, rest, _ := strings.Cut(text.Fold(name), " ")
	short, long := strings.CutSuffix(first, "ern")
	switch {
	case rest == "" || !slices.Contains([]string{"north", "east", "south", "west"}, short):
		return name
	case long:
		return short + " " + rest
	}
	return short + "ern " + rest
}
