package ordertext

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sortie/sortie/internal/text"
)

// mentions counts the territories that tokens name in full, or with a slip.
func (r *Reader) mentions(tokens []token) (count int) {
	const shortestMisspelt = 5
	for i, t := range tokens {
		switch {
		case t.class == territory && t.inFull:
			count++
		case t.class != unknown || utf8.RuneCountInString(t.text) < shortestMisspelt:
		case len(r.Names.InFull(strings.TrimSuffix(t.text, "'s"))) > 0, r.misspells(t.text), i > 0 && r.misspells(tokens[i-1].text+" "+t.text):
			count++
		}
	}
	return count
}

func (r *Reader) misspells(typed string) bool {
	slip, known := r.misspellings[typed]
	if !known {
		slip = text.Misspelt(typed, r.labels) != ""
		r.misspellings[typed] = slip
	}
	return slip
}

// looksLikeOrder reports whether words that could not be read must not be passed over.
func (s *sentence) looksLikeOrder(tokens []token) bool {
	words := text.Fold(spelling(s.line, tokens))
	counted := vagueAmount.MatchString(words)
	var ordered, pointed, shortened bool
	for i, t := range tokens {
		before, after := unknown, unknown
		if i > 0 {
			before = tokens[i-1].class
		}
		if i+1 < len(tokens) {
			after = tokens[i+1].class
		}
		switch t.class {
		case arrow:
			if t.text != ">" {
				return true
			}
		case number, all, allBut:
			if t.class == number && (before == roundWord || t.value == 1 && notANumber.MatchString(words)) {
				continue
			}
			if after == troops || before.isVerb() && before < holdVerb && t.class == number && (i == 1 || after == from || after == to || after == on) {
				return true
			}
			counted = counted || t.class != all || slices.Contains([]class{territory, from, to, on, arrow}, after) || before.isVerb()
		case deployVerb, sendVerb, attackVerb, reinforceVerb, supportVerb:
			ordered = true
		case territory:
			pointed = pointed || i > 0 && (before == from || before == to || before == on || before == arrow)
			shortened = shortened || !t.inFull && (before == from || before == to || before == on || before == forAlly || before.isAmount() || after.isAmount() || after == plus)
		}
	}
	named := s.mentions(tokens)
	switch {
	case givesUp.MatchString(words), counted && (named > 0 || shortened):
		return true
	case ordered:
		return named > 0 || shortened || counted && has(tokens, from, to, on) && tokens[0].class.isVerb()
	case len(tokens) > 2 && tokens[0].class == number && slices.Contains([]class{from, to, on}, tokens[1].class) && tokens[2].class != number:
		return true // "3 to Alsk"
	case len(tokens) > 1 && tokens[0].inFull && (tokens[1].class == to && len(tokens) > 2 && tokens[2].class != filler || tokens[1].class == all && len(tokens) == 2):
		return true // "Alaska into Russland", or "Alaska all in"
	}
	// "Alaska to Kamchatka", or a heading such as "From Alaska:"
	return named > 1 && (pointed || only(tokens, territory, pause, arrow)) || named > 0 && tokens[0].class == from && only(tokens[1:], territory, colon) ||
		named > 0 && only(tokens, territory, colon) && has(tokens, colon)
}

// isAddress reports whether a line that seems to have a number and a territory is rather a part of a signature.
func (s *sentence) isAddress(tokens []token, inSignature bool) bool {
	definite := slices.ContainsFunc(tokens, func(t token) bool { return t.class == territory && t.inFull && len(t.fits) == 1 })
	return (inSignature || !definite) && postal.MatchString(text.Fold(s.line)) &&
		!has(tokens, arrow, from, to, on, troops, sendVerb, attackVerb, reinforceVerb, resignVerb) && tokens[0].class != deployVerb
}
