package ordertext

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/text"
)

// token is a word, a sign or a name of several words.
type token struct {
	class      class
	text       string
	start, end int   // in the tidied line
	value      int   // of a number in words
	fits       []int // the territories or players that it may mean
	inFull     bool  // it is no abbreviation
	aside      bool  // it stood in brackets
}

var (
	forumMark = regexp.MustCompile(`(?i)\x1b\[[\d;]*m|\[/?(b|i|u|\*|li|ul|ol|list|code|icode|pre|tt|color|colour|size|font|spoiler|ispoiler|hide|url|center|left|indent|highlight|table|tr|td)([= ][^\]]*)?\]|` +
		"</?(b|i|u|em|strong|code|pre|p|br|li|ul|ol|div|span) ?/?>|\\|\\||[*`_]")
	smiley      = regexp.MustCompile(`(^| )([:;=]-?[()DPp]+|:[a-z_]+:|<3|\^\^)( |$)`)
	listMarker  = regexp.MustCompile(`^(([-+–—] |[•·◦‣▪■●○∙]|o |\[[ xX]?\] |\(?\d{1,2} ?[.):] |\d{1,2}\)|\(?([a-hA-H]|[ivx]{1,4})[.)] |(?i:order|move|step) \d{1,2}[.):] ) *)+`)
	tightMark   = regexp.MustCompile(`^(-|\d{1,2}\.)(\pL)`)
	shortRound  = regexp.MustCompile(`^[Rr](\d+ ?:)`)
	innerMark   = regexp.MustCompile(`[;,.] \d[.)] | \d\) `)
	keycapMark  = regexp.MustCompile(`^\d\x{fe0f}?\x{20e3} *(.*\d)`)
	arrowBullet = regexp.MustCompile(`^(->|=>|[→➔➜➡⇒►▶]) ?(\d+ \pL|(?i:place|deploy|send|move|attack) )`)
	arrowSigns  = `[-–—−=]+ *>+|[→⟶➔➜➡⇒⇨⇾⟹➝➞⮕►▶]|>+`
	arrowSign   = regexp.MustCompile(`^(` + arrowSigns + `)$`)
	piece       = regexp.MustCompile(`(https?://|www\.)\S+|[\w.+-]+@[\w-]+\.[\w.]+|` + arrowSigns + `|<-+|\d+([.,:/]\d+)*|\pL[\pL\pM]*('[\pL]+)?|--|//|\S`)
	plainName   = regexp.MustCompile(`^[\pL\pM\d .'-]+$`)
	typography  = strings.NewReplacer("&gt;", ">", "&amp;", "&", "&nbsp;", " ", "’", "'", "\\", "", "\ufe0f", "", "\uf0e0", "→", "\uf0b7", "•", "←", "<-", " @ ", " at ",
		" à ", " → ", " è ", " → ") // Outlook turns an arrow into one of these letters, in a font of symbols
)

// tidy takes from a line what forums, terminals, lists and keyboards add to it.
func tidy(line string) string {
	line = keycapMark.ReplaceAllString(line, "$1")
	line = smiley.ReplaceAllString(typography.Replace(width.Fold.String(line)), " ")
	line = strings.Map(func(r rune) rune {
		// Pictures are ornaments, but a cross may strike a line out.
		if (unicode.In(r, unicode.So, unicode.Me) || r >= 0x1f3fb && r <= 0x1f3ff) && !strings.ContainsRune("❌❎✗✘🚫⛔\ufffd", r) && !arrowSign.MatchString(string(r)) {
			return ' '
		}
		return r
	}, forumMark.ReplaceAllString(line, " "))
	line = shortRound.ReplaceAllString(strings.Join(strings.Fields(line), " "), "round $1")
	if strings.HasPrefix(line, "1. ") || strings.HasPrefix(line, "1) ") {
		line = innerMark.ReplaceAllString(line, "; ")
	}
	return tightMark.ReplaceAllString(listMarker.ReplaceAllString(arrowBullet.ReplaceAllString(line, "$2"), ""), "$2")
}

// scanner turns one tidied line into tokens.
type scanner struct {
	*Reader
	line   string
	pieces [][]int
	tokens []token
}

const longestName = 10 // in pieces

func (r *Reader) scan(line string) []token {
	s := scanner{Reader: r, line: line, pieces: piece.FindAllStringIndex(line, -1)}
	for len(s.pieces) > 0 {
		t, n := s.next()
		t.start, t.end = s.pieces[0][0], s.pieces[n-1][1]
		t.text, s.pieces = line[t.start:t.end], s.pieces[n:]
		if !strings.Contains(`"'“”„‘@`, t.text) {
			s.tokens = append(s.tokens, t)
		}
	}
	return s.tokens
}

// window is the text of the next n pieces.
func (s *scanner) window(n int) string { return s.line[s.pieces[0][0]:s.pieces[n-1][1]] }

// longest returns the token for the most pieces that read accepts, and how many those are.
func (s *scanner) longest(most int, read func(typed string) (token, bool)) (token, int) {
	for n := min(most, len(s.pieces)); n > 0; n-- {
		if t, ok := read(s.window(n)); ok {
			return t, n
		}
	}
	return token{}, 0
}

// reach is how many pieces the next token may have: no name begins with a sign, or goes past an arrow.
func (s *scanner) reach() int {
	if first, _ := utf8.DecodeRuneInString(s.window(1)); !isWordy(first) {
		return 2
	}
	n := 1
	for n < min(longestName, len(s.pieces)) && !strings.ContainsAny(s.line[s.pieces[n][0]:s.pieces[n][1]], ">→") {
		n++
	}
	return n
}

func (s *scanner) next() (token, int) {
	if arrowSign.MatchString(s.window(1)) {
		return token{class: arrow}, 1
	} else if strings.HasPrefix(s.window(1), "<-") {
		return token{class: from}, 1
	}
	readers := []func(string) (token, bool){readWord, s.fullName, s.playerName, s.abbreviation}
	if last := len(s.tokens) - 1; last >= 0 && (s.tokens[last].class == forAlly || s.tokens[last].class == supportVerb) {
		readers = slices.Insert(readers, 0, s.playerName)
	}
	best, most, reach := token{}, 0, s.reach()
	for _, read := range readers {
		if t, n := s.longest(reach, read); n > most {
			best, most = t, n
		}
	}
	return best, max(most, 1)
}

var digits = regexp.MustCompile(`^\d+([.,]\d+)*$`)

func readWord(typed string) (token, bool) {
	if digits.MatchString(typed) {
		return token{class: number}, true
	}
	word := strings.ToLower(typed)
	if c, ok := vocabulary[word]; ok {
		return token{class: c}, true
	}
	ten, unit, compound := strings.Cut(strings.ReplaceAll(word, "-", " "), " ")
	small, round := slices.Index(smallNumbers, word), slices.Index(tens, ten)
	switch ones := slices.Index(smallNumbers[:10], unit); {
	case small > 0:
		return token{class: number, value: small}, true
	case round >= 0 && (!compound || ones > 0):
		return token{class: number, value: 20 + 10*round + max(ones, 0)}, true
	}
	return token{}, false
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// mayBeName reports whether typed begins and ends as a name does, and is no everyday word.
func mayBeName(typed string) bool {
	first, _ := utf8.DecodeRuneInString(typed)
	last, _ := utf8.DecodeLastRuneInString(typed)
	return isWordy(first) && (isWordy(last) || strings.ContainsRune(")]!", last)) && (typed == strings.ToUpper(typed) || !slices.Contains(everyday, strings.ToLower(typed)))
}

func (s *scanner) fullName(typed string) (token, bool) {
	if !mayBeName(typed) {
		return token{}, false
	}
	fits := s.Names.InFull(typed)
	if len(fits) == 0 || !plainName.MatchString(typed) && text.Fold(s.Map.Label(board.Territory(fits[0]))) != text.Fold(typed) {
		return token{}, false
	}
	return token{class: territory, fits: fits, inFull: true}, true
}

func (s *scanner) playerName(typed string) (token, bool) {
	name := strings.TrimSuffix(typed, "'s")
	fits := s.playersByName[text.Squeeze(name)]
	if len(fits) == 0 || !mayBeName(name) && !slices.Contains(s.Players, name) || !plainName.MatchString(name) && text.Fold(s.Players[fits[0]]) != text.Fold(name) {
		return token{}, false
	}
	return token{class: player, fits: playersCalled(name, s.Players)}, true
}

var shortened = regexp.MustCompile(`^(\pL{1,5}\. ?|\pL+ ){0,3}\pL{2,}$`)

func (s *scanner) abbreviation(typed string) (token, bool) {
	if !shortened.MatchString(typed) || !mayBeName(typed) {
		return token{}, false
	}
	for i, word := range strings.Fields(strings.ToLower(typed)) {
		if _, known := vocabulary[word]; known && (i > 0 || word != "new") {
			return token{}, false
		}
	}
	fits, known := s.abbreviations[typed]
	if !known {
		fits = s.Names.Matches(typed)
		s.abbreviations[typed] = fits
	}
	return token{class: territory, fits: fits}, len(fits) > 0
}

func has(tokens []token, classes ...class) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return slices.Contains(classes, t.class) })
}

func only(tokens []token, classes ...class) bool {
	return !slices.ContainsFunc(tokens, func(t token) bool { return !slices.Contains(classes, t.class) })
}

// spelling returns tokens as the line has them.
func spelling(line string, tokens []token) string {
	if len(tokens) == 0 {
		return ""
	}
	return line[tokens[0].start:tokens[len(tokens)-1].end]
}
