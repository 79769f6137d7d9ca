package positionfile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sortie/sortie/internal/text"
)

// line is one line that says something, without its comment. Number 0 stands for a whole file.
type line struct {
	path         string
	file, number int
	text         string
}

func (l line) place() string {
	if l.number == 0 {
		return l.path
	}
	return fmt.Sprintf("%s:%d", l.path, l.number)
}

// section is a heading such as "[orders Ann]" and the lines under it. A file's
// first section is its header, and has no name.
type section struct {
	line
	name, argument string
	lines          []line
}

var comment = regexp.MustCompile(`(^| )#.*`)

func (p *parser) split(in Input) []section {
	p.files++
	at := line{path: in.Path, file: p.files}
	sections := []section{{line: at}}
	for raw := range strings.Lines(text.Decode(in.Data)) {
		at.number++
		at.text, _ = cutComment(raw)
		last := &sections[len(sections)-1]
		// Among orders, brackets may be a forum's marks or a remark.
		if s, ok := heading(at); ok && (last.name != "orders" || s.name == "orders" && !strings.Contains(s.argument, "[") || !forumMark.MatchString(at.text)) {
			// A player's file may be pasted whole, with its round above its heading.
			if n := len(last.lines) - 1; s.name == "orders" && n >= 0 && slices.Contains(precedeOrders, last.name) && roundGuard.MatchString(last.lines[n].text) {
				s.lines, last.lines = []line{last.lines[n]}, last.lines[:n]
			}
			sections = append(sections, s)
		} else if at.text != "" {
			last.lines = append(last.lines, at)
		}
	}
	return sections
}

var (
	roundGuard    = regexp.MustCompile(`(?i)^round *: *\d+$`)
	precedeOrders = []string{"position", "capitals", "orders"}
)

var forumMark = regexp.MustCompile(`(?i)^\[(/|\*|(b|i|u|s|list|ul|ol|code|quote|spoiler)\b|.*[\[=])`)

// cutComment returns what a line says and its comment, both with plain spaces.
func cutComment(raw string) (said, remark string) {
	said = plainSpaces(raw)
	if strings.Contains(said, "#") {
		remark = comment.FindString(said)
	}
	return strings.TrimSpace(strings.TrimSuffix(said, remark)), strings.Trim(remark, "# ")
}

// heading reads a line such as "[orders Ann]".
func heading(l line) (s section, ok bool) {
	inside, ok := strings.CutPrefix(l.text, "[")
	if !ok || !strings.HasSuffix(inside, "]") {
		return section{}, false
	}
	name, argument := cutWord(strings.ReplaceAll(strings.TrimSuffix(inside, "]"), ":", " "))
	return section{line: l, name: text.Fold(name), argument: argument}, true
}

// plainSpaces turns every kind of space into the plain one, and drops invisible characters.
func plainSpaces(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r > unicode.MaxASCII && unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, s)
}

func cutWord(s string) (first, rest string) {
	first, rest, _ = strings.Cut(strings.TrimSpace(s), " ")
	return first, strings.TrimSpace(rest)
}

var listItem = regexp.MustCompile(` *"[^",;]*[,;][^"]*"[^,;]*|[^,;]+`)

// unquoted returns a territory's name without the quotes that keep its commas from splitting a list.
func unquoted(item string) string {
	if strings.ContainsAny(item, ",;") {
		return strings.Trim(item, `"`)
	}
	return item
}

// items splits a list at commas and semicolons outside quotes, and tidies the spacing of each item.
func items(list string) []string {
	var found []string
	for _, item := range listItem.FindAllString(list, -1) {
		if item = strings.Join(strings.Fields(item), " "); item != "" {
			found = append(found, item)
		}
	}
	return found
}
