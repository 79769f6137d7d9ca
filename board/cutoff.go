package board

import (
	"slices"
	"strconv"
	"strings"
)

// Many whole files lack a last line end, so that alone proves nothing. A file is
// taken to be cut off when it also lacks what its earlier rows lead one to expect.

// openRow returns the file's last row if no line end follows it and it stands in one of some sections.
func (doc document) openRow(sections ...string) (line int, row string) {
	last := doc[len(doc)-1]
	row = last.body[strings.LastIndex(last.body, "\n")+1:]
	if !slices.Contains(sections, last.name) || trimRow(row) == "" || trim(row)[0] == ';' {
		return 0, ""
	}
	return last.line + 1 + strings.Count(last.body, "\n"), trim(row)
}

func (d *draft) cutOff(line int) {
	d.report = report{path: d.path} // all else follows from this
	d.fault(line, "the file ends in the middle of this row, so it seems to be cut off: get a whole copy or, if it is one, end the row with a line break")
	d.abandoned = true
}

// unanswered reports whether a territory that leads to t, with no border back, is one that matches.
func (d *draft) unanswered(t int, matches func(other int) bool) bool {
	for other, each := range d.territories {
		if slices.Contains(each.Neighbours, Territory(t)) && matches(other) && !slices.Contains(d.territories[t].Neighbours, Territory(other)) {
			return true
		}
	}
	return false
}

// checkConquestEnd is told which territories name an unknown neighbour.
func (d *draft) checkConquestEnd(doc document, territories *nameIndex, strays map[int]bool) {
	line, row := doc.openRow("territories")
	if line == 0 || len(d.territories) < 2 {
		return
	}
	anybody := func(int) bool { return true }
	bereft := 0 // A misspelt neighbour still leads back here. One whose row is lost does not.
	for t := range strays {
		if !d.unanswered(t, anybody) {
			bereft++
		}
	}
	fields := strings.Split(row, ",")
	end := strings.ToLower(trim(fields[len(fields)-1]))
	t, known := territories.exact[trim(fields[0])]
	_, whole := territories.find(end)
	halfNamed := func(other int) bool { return strings.HasPrefix(strings.ToLower(d.territories[other].Name), end) }
	var cut bool
	switch {
	case len(fields) < 5 || !known:
		cut = bereft > 0 || known && d.unanswered(t, anybody)
	case whole:
		cut = bereft > 2 || bereft > 0 && d.unanswered(t, anybody)
	default:
		cut = bereft > 1 || bereft > 0 && end != "" || d.unanswered(t, halfNamed)
	}
	if cut {
		d.cutOff(line)
	}
}

// checkDominationEnd is told which territories have a row of borders.
func (d *draft) checkDominationEnd(doc document, byID map[int]int, listed map[int]bool) {
	if line, _ := doc.openRow("countries"); line > 0 && len(d.territories) > 1 && !doc.has("borders") {
		d.cutOff(line)
	}
	line, row := doc.openRow("borders")
	if line == 0 || len(d.territories) == 0 {
		return
	}
	fields := words(row)
	id, _ := strconv.Atoi(fields[0])
	t, known := byID[id]
	end := fields[len(fields)-1]
	halfNamed := func(other int) bool { return len(fields) == 1 || strings.HasPrefix(strconv.Itoa(d.ids[other]), end) }
	if !listed[len(d.territories)-1] || known && d.unanswered(t, halfNamed) {
		d.cutOff(line)
	}
}
