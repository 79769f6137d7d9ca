package board

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
)

// document is a file cut at its [headings]. The first section has no heading.
type document []section

type section struct {
	name string // in lower case
	line int    // of the heading
	body string
}

// singulars are headings as some editors write them.
var singulars = map[string]string{
	"continent": "continents", "country": "countries", "territory": "territories", "border": "borders", "file": "files",
}

func splitSections(s string) document {
	doc := document{{}}
	start, end, number := 0, 0, 0
	for line := range strings.Lines(s) {
		number++
		if name, ok := heading(line); ok {
			doc[len(doc)-1].body = s[start:end]
			doc = append(doc, section{name: cmp.Or(singulars[name], name), line: number})
			start = end + len(line)
		}
		end += len(line)
	}
	doc[len(doc)-1].body = s[start:]
	return doc
}

// heading recognises "[name]", with the empty cells that a spreadsheet leaves after it.
func heading(line string) (name string, ok bool) {
	line, opened := strings.CutPrefix(trim(line), "[")
	name, rest, closed := strings.Cut(line, "]")
	rest, _, _ = strings.Cut(rest, ";")
	return strings.ToLower(trim(name)), opened && closed && trimRow(rest) == "" && trim(name) != ""
}

func isBlank(r rune) bool {
	const dosEndOfFile, zeroWidthSpace = 0x1a, 0x200b
	return unicode.IsSpace(r) || r == 0 || r == dosEndOfFile || r == zeroWidthSpace
}

func trim(s string) string { return strings.TrimFunc(s, isBlank) }

func trimRow(s string) string {
	return strings.TrimRightFunc(trim(s), func(r rune) bool { return r == ',' || isBlank(r) })
}

func (doc document) has(name string) bool { return doc.line(name) > 0 }

// line returns the line of the first heading of that name, or 0.
func (doc document) line(name string) int {
	if i := slices.IndexFunc(doc, func(s section) bool { return s.name == name }); i >= 0 {
		return doc[i].line
	}
	return 0
}

// rename gives every section of one name another.
func (doc document) rename(from, to string) {
	for i := range doc {
		if doc[i].name == from {
			doc[i].name = to
		}
	}
}

func (doc document) hasRows(name string) bool {
	for range doc.rows(name) {
		return true
	}
	return false
}

// hasCommas reports whether a section's first row has the fields of a Conquest territory.
func (doc document) hasCommas(name string) bool {
	for _, row := range doc.rows(name) {
		return strings.Count(row, ",") >= 3
	}
	return false
}

// rows yields the line number and text of each row under every heading of that
// name, leaving out blank lines and comments.
func (doc document) rows(name string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for _, s := range doc {
			if s.name != name {
				continue
			}
			number := s.line
			for line := range strings.Lines(s.body) {
				number++
				if row := trimRow(line); row != "" && row[0] != ';' && !yield(number, row) {
					return
				}
			}
		}
	}
}
