package terminal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/placenames"
	"github.com/sortie/sortie/internal/text"
)

// phraseParser finds the territories that somebody means.
type phraseParser struct {
	labels []string
	names  *text.Names
}

func newPhraseParser(m *board.Map) phraseParser {
	return phraseParser{placenames.Labels(m), placenames.Of(m)}
}

// phrase is the rest of a command, understood: "alaska to kam 3".
type phrase struct {
	from, to board.Territory // a lone territory is to, with from None
	amount   int
	counted  bool // an amount was given
}

// or returns the amount, or if none was given the one that goes without saying.
func (p phrase) or(usual int) int {
	if p.counted {
		return p.amount
	}
	return usual
}

// grammar says what a command takes. Of the territories that an abbreviation
// fits, those that make sense are meant.
type grammar struct {
	pair  func(from, to board.Territory) bool // nil unless it takes two territories
	lone  func(t board.Territory) bool        // nil unless it takes one
	usage string
}

// shape is one way to divide words into names and an amount.
type shape struct {
	names   []mention
	amount  int
	counted bool
}

// mention is words that may be a territory.
type mention struct {
	typed string
	fits  []board.Territory
	exact bool
}

const mostWords = 40

func splitWords(line string) []string {
	return strings.Fields(strings.NewReplacer("->", " -> ", "→", " -> ").Replace(line))
}

// parse reads territories and an amount, which may stand last or first. Full
// names are believed before abbreviations, and an amount last before one first,
// so that a map whose names are numbers has one reading too.
func (pp phraseParser) parse(words []string, g grammar) (phrase, error) {
	if len(words) > mostWords {
		return phrase{}, errors.New("that is too many words for one command")
	}
	shapes := pp.shapes(words, g)
	if i := slices.IndexFunc(shapes, shape.isExact); i >= 0 {
		return shapes[i].phrases()[0], nil
	}
	var sensible []phrase
	for _, s := range shapes {
		for _, p := range s.phrases() {
			makesSense := p.from == board.None && g.lone(p.to) || p.from != board.None && g.pair(p.from, p.to)
			if makesSense && !slices.ContainsFunc(sensible, func(q phrase) bool { return q.from == p.from && q.to == p.to }) {
				sensible = append(sensible, p)
			}
		}
	}
	switch len(sensible) {
	case 0:
		return pp.nearest(shapes, g)
	case 1:
		return sensible[0], nil
	}
	return phrase{}, pp.ambiguity(words, sensible)
}

func (pp phraseParser) shapes(words []string, g grammar) []shape {
	type cut struct {
		shape
		words []string
	}
	cuts := []cut{{words: words}}
	if last := len(words) - 1; last > 0 {
		if s, ok := parseAmount(words[last]); ok {
			rest := words[:last]
			if last > 1 && strings.EqualFold(rest[last-1], "with") {
				rest = rest[:last-1]
			}
			cuts = append(cuts, cut{s, rest})
		}
		if s, ok := parseAmount(words[0]); ok {
			cuts = append(cuts, cut{s, words[1:]})
		}
	}
	var pairs, lones []shape
	for _, c := range cuts {
		for i := 1; g.pair != nil && i < len(c.words); i++ {
			c.names = []mention{pp.mention(c.words[:i], "from"), pp.mention(c.words[i:], "to", "->")}
			pairs = append(pairs, c.shape)
			if strings.EqualFold(c.words[i], "from") && i+1 < len(c.words) {
				c.names = []mention{pp.mention(c.words[i+1:]), pp.mention(c.words[:i], "to")}
				pairs = append(pairs, c.shape)
			}
		}
		if g.lone != nil && len(c.words) > 0 {
			c.names = []mention{pp.mention(c.words, "on", "to", "->")}
			lones = append(lones, c.shape)
		}
	}
	return append(pairs, lones...)
}

// parseAmount reads a number, or "all", which is the same as none.
func parseAmount(word string) (shape, bool) {
	n, err := strconv.Atoi(word)
	if err == nil || errors.Is(err, strconv.ErrRange) {
		return shape{amount: n, counted: true}, true
	}
	return shape{}, strings.EqualFold(word, "all")
}

// mention looks words up, without a filler before them or punctuation around
// them unless those are part of the name.
func (pp phraseParser) mention(words []string, fillers ...string) mention {
	whole := pp.lookUp(strings.Join(words, " "))
	if whole.exact {
		return whole
	}
	if len(words) > 1 && slices.Contains(fillers, strings.ToLower(words[0])) {
		words = words[1:]
	}
	bare := pp.lookUp(strings.Trim(strings.Join(words, " "), `"',`))
	if len(bare.fits) == 0 && len(whole.fits) > 0 {
		return whole
	}
	return bare
}

func (pp phraseParser) lookUp(typed string) mention {
	m := mention{typed: typed}
	number, notNumber := strconv.Atoi(typed)
	for _, t := range pp.names.Matches(typed) {
		var leading int
		if fmt.Sscanf(pp.labels[t], "%d", &leading); notNumber == nil && leading != number {
			continue // 1 is not short for 12
		}
		m.fits = append(m.fits, board.Territory(t))
	}
	m.exact = len(m.fits) == 1 && text.Fold(pp.labels[m.fits[0]]) == text.Fold(typed)
	return m
}

func (s shape) isExact() bool {
	return !slices.ContainsFunc(s.names, func(m mention) bool { return !m.exact })
}

func (s shape) phrases() []phrase {
	sources := []board.Territory{board.None}
	if len(s.names) == 2 {
		sources = s.names[0].fits
	}
	var phrases []phrase
	for _, from := range sources {
		for _, to := range s.names[len(s.names)-1].fits {
			phrases = append(phrases, phrase{from, to, s.amount, s.counted})
		}
	}
	return phrases
}

// nearest handles words with no sensible reading. Their only reading is left for
// the rules to refuse; else the error blames the name that is most likely wrong.
func (pp phraseParser) nearest(shapes []shape, g grammar) (phrase, error) {
	for _, s := range shapes {
		switch phrases := s.phrases(); {
		case len(phrases) == 1:
			return phrases[0], nil
		case len(phrases) > 1:
			return phrase{}, fmt.Errorf("that could be %s, and none of those will do here", pp.list(phrases))
		}
	}
	blamed, best := "", -1
	for _, s := range shapes {
		if unknown, letters := pp.understood(s); letters > best {
			blamed, best = unknown, letters
		}
	}
	if best < 0 {
		return phrase{}, fmt.Errorf("usage: %s", g.usage)
	}
	if strings.EqualFold(blamed, "all") {
		return phrase{}, fmt.Errorf(`"all" is an amount, and a territory is missing; usage: %s`, g.usage)
	}
	if _, isAmount := parseAmount(blamed); isAmount {
		return phrase{}, fmt.Errorf("no territory is called %s; usage: %s", blamed, g.usage)
	}
	return phrase{}, pp.names.Unknown(blamed)
}

// understood returns a shape's first unknown name, and roughly how many of its letters make sense.
func (pp phraseParser) understood(s shape) (unknown string, letters int) {
	if s.counted {
		letters++
	}
	for _, m := range s.names {
		if len(m.fits) > 0 {
			letters += len(m.typed)
			continue
		}
		slips := levenshtein.ComputeDistance(text.Fold(m.typed), text.Fold(text.Closest(m.typed, pp.labels)))
		unknown, letters = cmp.Or(unknown, m.typed), letters+max(0, len(m.typed)-2*slips)
	}
	return unknown, letters
}

func (pp phraseParser) ambiguity(words []string, phrases []phrase) error {
	return fmt.Errorf("%s is ambiguous: it could be %s", text.Quote(strings.Join(words, " ")), pp.list(phrases))
}

func (pp phraseParser) list(phrases []phrase) string {
	const most = 5
	var readings []string
	for _, p := range phrases[:min(len(phrases), most)] {
		if p.from == board.None {
			readings = append(readings, pp.labels[p.to])
		} else {
			readings = append(readings, pp.labels[p.from]+" → "+pp.labels[p.to])
		}
	}
	if len(phrases) > most {
		readings = append(readings, fmt.Sprintf("%d more", len(phrases)-most))
	}
	return text.List(readings, "or")
}
