package board

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

var cardSymbols = map[string]Symbol{
	"infantry": Infantry, "cavalry": Cavalry, "cannon": Artillery, "artillery": Artillery,
	"wildcard": Wild, "wild": Wild,
}

// readCards reads the cards file that a Domination map names on the given line.
// Where there is no deck to be had, the map keeps the standard one.
func (d *draft) readCards(line int, name string, byID map[int]int) {
	const instead = "the standard deck is used"
	found := d.beside.find(name)
	if found == "" {
		lack := "is not in the map's folder"
		if b, bundled := d.beside.FS.(bundle); bundled {
			lack = b.Lacks()
		}
		d.warn(line, "the cards file %s %s; %s", text.Quote(name), lack, instead)
		return
	}
	data, err := readLimited(d.beside, found, maxFileSize)
	if err != nil {
		d.fault(line, "the cards file %v", text.FileError(found, err))
		return
	}
	d.deckReport.path = filepath.Join(filepath.Dir(d.path), found)
	doc := splitSections(text.Decode(data))
	for missionLine, row := range doc.rows("missions") {
		d.missions = append(d.missions, missionRow{missionLine, row})
	}
	for cardLine, row := range doc.rows("cards") {
		if face, ok := d.readCard(cardLine, row, byID); ok {
			d.cards = append(d.cards, face)
		}
		if len(d.cards) > maxCards {
			d.fault(line, "the cards file %s has too many cards: the limit is %s", text.Quote(found), text.Number(maxCards))
			return
		}
	}
	if d.cards == nil {
		d.warn(line, "the cards file %s has no cards under [cards]; %s", text.Quote(found), instead)
	}
}

func (d *draft) readCard(line int, row string, byID map[int]int) (Face, bool) {
	fields := words(row)
	symbol, known := cardSymbols[strings.ToLower(fields[0])]
	id, err := strconv.Atoi(at(fields, 1))
	t, exists := byID[id]
	switch {
	case !known:
		d.deckReport.warn(line, "the card with the unknown symbol %s is dropped%s", text.Quote(fields[0]),
			d.suggest(fields[0], []string{"Infantry", "Cavalry", "Cannon", "wildcard"}))
	case symbol == Wild:
		return Face{Wild, None}, true
	case err != nil || !exists:
		d.deckReport.warn(line, "the card %s is dropped: it needs the number of one of the map's territories", text.Quote(row))
	default:
		return Face{symbol, Territory(t)}, true
	}
	return Face{}, false
}
