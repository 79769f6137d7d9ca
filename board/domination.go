package board

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

func (d *draft) readDomination(doc document) {
	d.warnOfSections(doc, "files", "continents", "countries", "borders")
	d.heading = doc.line("countries")
	d.requireContinents(doc)
	if _, title := setting(doc, "", "name"); title != "" {
		d.title = title
	}
	for line, row := range doc.rows("continents") {
		if d.abandoned {
			return
		}
		name, rest := cutName(words(row))
		d.addContinent(line, name, at(rest, 0))
	}
	byID := d.readCountries(doc)
	if d.abandoned {
		return
	}
	listed := map[int]bool{}
	for line, row := range doc.rows("borders") {
		d.readBorders(line, row, byID, listed)
	}
	if len(d.territories) > 1 && !doc.hasRows("borders") {
		d.fault(doc.line("borders"), "the map has no borders: they belong under [borders]")
		d.borderless = true
	}
	if d.checkDominationEnd(doc, byID, listed); d.abandoned {
		return
	}
	line, name := setting(doc, "files", "map")
	d.indexImage = d.findImage(line, "index image", name, "the territories' shapes are made up")
	line, name = setting(doc, "files", "pic")
	d.findPicture(line, name)
	if line, name := setting(doc, "files", "crd"); name != "" {
		d.readCards(line, name, byID)
	}
}

// setting returns the rest of a section's first row that begins with key.
func setting(doc document, section, key string) (line int, value string) {
	for line, row := range doc.rows(section) {
		if end := strings.IndexFunc(row, isBlank); end > 0 && strings.EqualFold(row[:end], key) {
			return line, trim(row[end:])
		}
	}
	return 0, ""
}

func words(row string) []string { return strings.FieldsFunc(row, isBlank) }

func at(fields []string, i int) string {
	if i < len(fields) {
		return fields[i]
	}
	return ""
}

func isWhole(s string) bool {
	_, err := strconv.Atoi(s)
	return err == nil
}

// cutName takes a name from the front of fields. It is one word by the format,
// but files written by hand have spaces in it, so it runs up to the next number.
func cutName(fields []string) (name string, rest []string) {
	if len(fields) == 0 {
		return "", nil
	}
	end := 1 + max(0, slices.IndexFunc(fields[1:], isWhole))
	return joinName(fields[:end]), fields[end:]
}

func joinName(fields []string) string {
	return strings.ReplaceAll(strings.Join(fields, " "), "_", " ")
}

// readCountries reads rows of "id name continent x y", and returns each id's territory.
func (d *draft) readCountries(doc document) map[int]int {
	byID := map[int]int{}
	for line, row := range doc.rows("countries") {
		if d.abandoned {
			break
		}
		fields := words(row)
		id, err := strconv.Atoi(fields[0])
		if err != nil || len(fields) < 2 {
			d.fault(line, "expected ID NAME CONTINENT X Y, not %s", text.Quote(row))
			continue
		}
		if first, repeated := byID[id]; repeated {
			d.fault(line, "territory number %d is repeated from line %d", id, d.territories[first].line)
			continue
		}
		name, rest := cutName(fields[1:])
		if end := len(fields) - 3; len(rest) > 3 && isWhole(fields[end]) && isWhole(fields[end+2]) {
			name, rest = joinName(fields[1:end]), fields[end:] // as in "Area 51"
		}
		t := newDraftTerritory(line, name, at(rest, 1), at(rest, 2))
		switch c, _ := strconv.Atoi(at(rest, 0)); {
		case len(rest) == 0:
			d.fault(line, "territory %s has no continent; expected ID NAME CONTINENT X Y", text.Quote(name))
		case c < 1 || c > len(d.continents):
			d.fault(line, "territory %s is in the unknown continent %s; [continents] lists %d, numbered from 1",
				text.Quote(name), text.Quote(rest[0]), len(d.continents))
		default:
			t.Continent = Continent(c - 1)
		}
		byID[id] = len(d.territories)
		d.ids = append(d.ids, id)
		d.addTerritory(t)
	}
	return byID
}

// readBorders reads one row of "id neighbour...", and notes its territory as listed.
func (d *draft) readBorders(line int, row string, byID map[int]int, listed map[int]bool) {
	var ids []int
	for field := range strings.FieldsFuncSeq(row, isBlank) {
		id, err := strconv.Atoi(field)
		if err != nil {
			d.fault(line, "a border row holds territory numbers only, not %s", text.Quote(field))
			return
		}
		ids = append(ids, id)
	}
	from, ok := byID[ids[0]]
	if !ok {
		d.drop(line, "the borders of the unknown territory number %d are dropped", ids[0])
		return
	}
	listed[from] = true
	for _, id := range ids[1:] {
		if to, ok := byID[id]; ok {
			d.addBorder(line, from, to)
		} else {
			d.drop(line, "the border from %s to the unknown territory number %d is dropped", d.quoted(from), id)
		}
	}
}
