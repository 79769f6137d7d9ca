package ordertext

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/internal/text"
)

// sentence is one line being read as words.
type sentence struct {
	*Reader
	line         string // tidied
	heading      class  // the verb of a heading such as "Deploy:", which holds for what follows
	previous     *Order // the line's last order so far
	sameSentence bool   // no full stop or semicolon has come since
	orders       []Order
	framed       bool // it has a heading or names its round, and so is understood without an order
	trailsOff    bool // its last words are no part of an order
}

// segment is the tokens between two separators, with the separator after them.
type segment struct {
	tokens []token
	end    token
}

var (
	inQuotes = regexp.MustCompile(`^["“„«].*["”“»][.,]?$`)
	negative = regexp.MustCompile(`(^| )[-−]\d`)
)

// read finds the line's orders. It gives errUnclear for most lines that are none.
func (s *sentence) read(tokens []token) error {
	if len(tokens) > 0 && (tokens[0].class == arrow || tokens[0].class == colon || tokens[0].text == "|") || inQuotes.MatchString(s.line) || negative.MatchString(s.line) {
		return errUnclear // it may be a quotation
	}
	tokens, remarks := s.cutRemarks(tokens)
	segments := split(tokens)
	var chatter []segment // since the sentence began, and before any order in it
	for i := 0; i < len(segments); {
		used, err := s.take(segments[i:])
		s.trailsOff = used == 0
		switch seg := segments[i]; {
		case err == nil && used > 0 && chatter != nil && s.previous.Kind != Hold:
			return errUnclear
		case err == nil && used > 0:
			i, chatter = i+used, nil
			s.sameSentence = segments[i-1].end.class != stop
			continue
		case err == nil:
		case errors.As(err, new(wrongRound)):
			return err
		case s.looksLikeOrder(seg.tokens) || s.doubts(seg):
			return err
		case !s.sameSentence:
			chatter = append(chatter, seg)
		}
		if segments[i].end.class == stop {
			chatter, s.sameSentence = nil, false
		}
		i++
	}
	if s.orders == nil && (!s.framed || chatter != nil) {
		return errUnclear
	}
	for _, remark := range remarks {
		if s.changesOrder(remark) {
			return fmt.Errorf("the remark %s may be meant to change the order: work it into the order, or take it out", text.Quote(spelling(s.line, remark)))
		}
	}
	return nil
}

func split(tokens []token) (segments []segment) {
	start := 0
	for i, t := range append(tokens[:len(tokens):len(tokens)], token{class: stop}) {
		if t.class.isSeparator() {
			if i > start {
				segments = append(segments, segment{tokens[start:i], t})
			} else if last := len(segments) - 1; last >= 0 && t.class > segments[last].end.class && segments[last].end.class != colon {
				segments[last].end = t
			}
			start = i + 1
		}
	}
	return segments
}

// take reads an order from the first segment and as few more as it needs, and
// returns how many that is: none, with no error, for a heading.
func (s *sentence) take(segments []segment) (used int, err error) {
	if heads, err := s.readHeading(segments[0]); heads {
		return 0, err
	}
	const most = 4
	var tokens []token
	var found Order
	for n, seg := range segments[:min(len(segments), most)] {
		completes := seg.tokens[0].class == forAlly || seg.tokens[0].class == supportVerb || seg.tokens[0].class == from
		if used > 0 && !completes {
			break
		}
		tokens = append(tokens, seg.tokens...)
		if order, fault := s.order(tokens); fault == nil {
			found, used = order, n+1
		} else if err == nil || fault != errUnclear {
			err = fault
		}
		if seg.end.class == and || seg.end.class == stop {
			break
		}
		tokens = append(tokens, seg.end)
	}
	if used == 0 {
		return 0, err
	}
	if has(segments[0].tokens, deployVerb) {
		s.heading = deployVerb // "deploy Alaska 2, Ontario 1"
	}
	s.orders, s.previous = append(s.orders, found), &found
	return used, nil
}

type wrongRound struct{ given, due int }

func (e wrongRound) Error() string {
	return fmt.Sprintf("these orders are for round %d, and this is round %d", e.given, e.due)
}

// readHeading reports whether a segment only leads up to orders, like "Hi Tom," or "My orders for round 2:".
func (s *sentence) readHeading(seg segment) (bool, error) {
	const mostGreeted = 3
	tokens := seg.tokens
	if tokens[0].class == greeting && len(tokens) <= mostGreeted && !s.looksLikeOrder(tokens) {
		return true, nil
	}
	verb, round, titled := unknown, "", false
	for i, t := range tokens {
		switch {
		case t.class == roundWord && i+1 < len(tokens) && tokens[i+1].class == number:
			round = tokens[i+1].text
		case t.class == number && i > 0 && tokens[i-1].class == roundWord:
			if t.value > 0 {
				round = fmt.Sprint(t.value)
			}
		case t.class == player && slices.Equal(t.fits, []int{int(s.Seat)}):
		case t.class.isVerb() && t.class < holdVerb && (seg.end.class == colon || seg.end.text == "" || seg.end.class == and):
			verb, titled = t.class, true
		case t.class == troops && strings.HasPrefix(strings.ToLower(t.text), "reinf") && (seg.end.class == colon || seg.end.text == ""):
			verb, titled = deployVerb, true
		case t.class == preface:
			titled = titled || strings.HasPrefix(strings.ToLower(t.text), "order")
		case t.class != filler && t.class != forAlly:
			return false, nil
		}
	}
	if titled || round != "" {
		s.framed, s.heading = true, verb
	}
	if verb == reinforceVerb {
		s.heading = deployVerb
	}
	if round == "" {
		return true, nil
	}
	given, err := text.Whole("round", round, 1, combat.MaxArmies)
	if err == nil && given != s.Round {
		err = wrongRound{given, s.Round}
	}
	return true, err
}

// doubts reports whether words that are no order make the orders on their line uncertain.
func (s *sentence) doubts(seg segment) bool {
	words := courtesy.ReplaceAllString(text.Fold(spelling(s.line, seg.tokens)), "")
	if s.previous != nil && (takesBack(words) || condition.MatchString(words) || s.previous.Kind == Column && s.backsAnother(seg.tokens, words)) {
		return true
	}
	mayAdd := has(seg.tokens, number, territory, supportVerb) || has(seg.tokens, all) && !has(seg.tokens, preface)
	standing := s.previous != nil && s.previous.Kind == Hold // nothing moves, whatever the rest says
	return s.sameSentence && !standing && (mayAdd || hedge.MatchString(words))
}

// backsAnother reports whether words apart from a column may say that it fights for another player.
func (r *Reader) backsAnother(tokens []token, words string) bool {
	if len(tokens) > 1 && (tokens[0].class == forAlly || tokens[0].class == supportVerb) {
		const mostPieces = 4 // of "for M.J"
		nickname := (len(tokens) <= mostPieces || tokens[0].class == supportVerb) && tokens[1].class != player && !tokens[1].inFull && tokens[1].text != strings.ToLower(tokens[1].text)
		if nickname || someAlly.MatchString(words) {
			return true
		}
	}
	return r.namesAnother(tokens) && (tokens[0].class == forAlly || tokens[0].class == supportVerb || takesSides.MatchString(words))
}

func (r *Reader) namesAnother(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.class == player && !slices.Contains(t.fits, int(r.Seat)) })
}

func takesBack(words string) bool {
	return retraction.MatchString(words) && !aboutTheMail.MatchString(words)
}

// cutRemarks takes out what stands in brackets, but for what completes an order: "(4)", "(for Bob)" or "(from Alaska)".
func (s *sentence) cutRemarks(tokens []token) (kept []token, remarks [][]token) {
	var remark []token
	depth := 0
	for i, t := range tokens {
		switch {
		case t.class == opening:
			depth++
		case t.class == closing && depth > 0:
			depth--
		case depth > 0:
			t.aside = true
			remark = append(remark, t)
		default:
			kept = append(kept, t)
		}
		if remark == nil || depth > 0 && i < len(tokens)-1 {
			continue
		}
		telling := slices.DeleteFunc(slices.Clone(remark), func(t token) bool { return t.class == filler && t.text != "x" || t.class == troops })
		switch {
		case len(telling) == 1 && (telling[0].class == number || telling[0].class == all) && len(kept) > 0,
			len(telling) == 2 && telling[0].class == plus && telling[1].class == number && !has(kept, number),
			len(telling) == 2 && telling[0].class == from && telling[1].class == territory,
			len(telling) == 2 && (telling[0].class == forAlly || telling[0].class == supportVerb) && telling[1].class == player:
			kept = append(kept, telling...)
		default:
			remarks = append(remarks, remark)
		}
		remark = nil
	}
	return kept, remarks
}

// changesOrder reports whether a remark in brackets may be more than a remark.
func (s *sentence) changesOrder(remark []token) bool {
	words := courtesy.ReplaceAllString(text.Fold(spelling(s.line, remark)), "")
	if only(remark, supportVerb) || s.backsAnother(remark, words) {
		return true
	}
	takesAll := slices.ContainsFunc(s.orders, func(o Order) bool { return o.All })
	counted, named := has(remark, number, all, allBut), s.mentions(remark) > 0
	switch {
	case takesBack(words), condition.MatchString(words), takesAll && counted && holdsBack.MatchString(words), givesUp.MatchString(words):
		return true
	case has(remark, arrow) && (counted || named), named && (remark[0].class == and || remark[0].class == plus):
		return true
	}
	return counted && named && (!bookkeeping.MatchString(words) || has(remark, to, from, attackVerb, sendVerb, deployVerb))
}
