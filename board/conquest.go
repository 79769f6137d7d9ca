package board

import (
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// nameIndex finds a name as written, or else in another letter case.
type nameIndex struct {
	names        []string
	exact, lower map[string]int
}

func newNameIndex() *nameIndex {
	return &nameIndex{exact: map[string]int{}, lower: map[string]int{}}
}

func (x *nameIndex) add(name string) {
	x.exact[name] = len(x.names)
	if _, taken := x.lower[strings.ToLower(name)]; !taken {
		x.lower[strings.ToLower(name)] = len(x.names)
	}
	x.names = append(x.names, name)
}

func (x *nameIndex) find(name string) (int, bool) {
	if i, ok := x.exact[name]; ok {
		return i, true
	}
	i, ok := x.lower[strings.ToLower(name)]
	return i, ok
}

func (d *draft) readConquest(doc document) {
	d.warnOfSections(doc, "map", "continents", "territories")
	d.heading = doc.line("territories")
	d.requireContinents(doc)
	for line, row := range doc.rows("map") {
		if key, name, _ := strings.Cut(row, "="); strings.EqualFold(trim(key), "image") {
			d.findPicture(line, trim(name[strings.LastIndexAny(name, `/\`)+1:]))
			break
		}
	}
	continents := d.readConquestContinents(doc)

	type borderRow struct {
		from, line int
		neighbours string
	}
	var rows []borderRow
	territories := newNameIndex()
	for line, row := range doc.rows("territories") {
		if d.abandoned {
			return
		}
		t, neighbours := d.readConquestTerritory(line, row, continents)
		index, repeated := territories.exact[t.Name]
		switch {
		case t.Name == "":
			d.fault(line, "the territory has no name")
			continue
		case repeated:
			d.fault(line, "territory %s is repeated from line %d", text.Quote(t.Name), d.territories[index].line)
		default:
			index = len(d.territories)
			territories.add(t.Name)
			d.addTerritory(t)
		}
		rows = append(rows, borderRow{index, line, neighbours})
	}
	strays := map[int]bool{}
	for _, row := range rows {
		for name := range strings.SplitSeq(row.neighbours, ",") {
			name = trim(name)
			if to, ok := territories.find(name); ok {
				d.addBorder(row.line, row.from, to)
			} else if name != "" {
				strays[row.from] = true
				d.drop(row.line, "the border from %s to the unknown territory %s is dropped%s",
					d.quoted(row.from), text.Quote(name), d.suggest(name, territories.names))
			}
		}
	}
	if !d.abandoned {
		d.checkConquestEnd(doc, territories, strays)
	}
}

func (d *draft) readConquestContinents(doc document) *nameIndex {
	continents := newNameIndex()
	for line, row := range doc.rows("continents") {
		if d.abandoned {
			break
		}
		name, bonus, found := text.CutLast(row, "=")
		name, bonus = trim(name), trim(bonus)
		if !found && strings.Count(row, ",") >= 3 {
			d.fault(line, "expected NAME=BONUS; a territory belongs under [Territories]")
			continue
		}
		if first, repeated := continents.exact[name]; repeated {
			d.fault(line, "continent %s is repeated from line %d", text.Quote(name), d.continents[first].line)
			continue
		}
		continents.add(name)
		d.addContinent(line, name, bonus)
	}
	return continents
}

// readConquestTerritory reads "name,x,y,continent,neighbour,...", and returns
// the neighbours unread, since they may be defined further down.
func (d *draft) readConquestTerritory(line int, row string, continents *nameIndex) (t draftTerritory, neighbours string) {
	var fields [5]string
	for i, field := range strings.SplitN(row, ",", len(fields)) {
		fields[i] = trim(field)
	}
	name, x, y, continent, neighbours := fields[0], fields[1], fields[2], fields[3], fields[4]
	if _, isNumber := coordinate(x); !isNumber && x != "" {
		if _, leftOut := continents.find(x); leftOut {
			x, y, continent, neighbours = "", "", x, strings.Join(fields[2:], ",")
		}
	}
	t = newDraftTerritory(line, name, x, y)
	switch c, ok := continents.find(continent); {
	case continent == "":
		d.fault(line, "territory %s has no continent; expected NAME,X,Y,CONTINENT,NEIGHBOUR,...", text.Quote(name))
	case !ok:
		d.fault(line, "territory %s is in the unknown continent %s%s",
			text.Quote(name), text.Quote(continent), d.suggest(continent, continents.names))
	default:
		t.Continent = Continent(c)
	}
	return t, neighbours
}
