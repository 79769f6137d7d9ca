package ordertext

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/combat"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/mailtext"
	"github.com/sortie/sortie/internal/maps/placenames"
	"github.com/sortie/sortie/internal/text"
)

// Setting is what orders are read against.
type Setting struct {
	Map     *board.Map
	Names   *text.Names // of the territories
	Players []string
	Round   int
	Owners  []game.Seat // by territory, like Armies; both may be nil
	Armies  []int
	Seat    game.Seat // whose orders they are
	// InPosition says that they stand in the position file, where the notation
	// means what it always has, and a line must say something.
	InPosition bool
}

// Reader reads one player's orders.
type Reader struct {
	Setting
	labels        []string
	playersByName map[string][]int // by each form of the name, squeezed
	abbreviations map[string][]int
	misspellings  map[string]bool
	wordsRead     int // in bytes
}

// NewReader returns a reader for a setting.
func NewReader(s Setting) *Reader {
	r := &Reader{Setting: s, labels: placenames.Labels(s.Map), playersByName: map[string][]int{}, abbreviations: map[string][]int{}, misspellings: map[string]bool{}}
	for seat, name := range s.Players {
		for _, form := range append(shortForms(name), text.Squeeze(name)) {
			r.playersByName[form] = append(r.playersByName[form], seat)
		}
	}
	return r
}

// Reading is what came of a line, or of two that a mail program had broken apart.
type Reading struct {
	mailtext.Line
	Orders []Order
	Fault  error
	// Reworded is set unless the line is in the notation; PassedOver, if it has nothing to do with orders.
	Reworded, PassedOver bool

	heading   class
	trailsOff bool // other words follow its orders
}

func (r Reading) acts() bool {
	return slices.ContainsFunc(r.Orders, func(o Order) bool { return o.Kind != Hold && o.Kind != Stay })
}

const (
	longestLine = 2000 // in bytes
	// mostWords is how much a reader reads that is not in the notation, in bytes. That is far slower.
	mostWords = 128 << 10
)

// Read reads a text's lines in their order. Quoted ones are left out.
func (r *Reader) Read(lines []mailtext.Line) (readings []Reading) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(l mailtext.Line) bool { return l.Voice == mailtext.Quoted })
	heading := unknown
	for i := 0; i < len(lines); i++ {
		reading := r.readLine(lines[i], heading)
		if i+1 < len(lines) && lines[i+1].Voice == reading.Voice {
			if whole, broken := r.rejoin(reading, lines[i+1], heading); broken {
				reading, i = whole, i+1
			}
		}
		if heading, readings = reading.heading, append(readings, reading); r.exhausted() {
			return append(readings, Reading{Line: lines[i], Fault: errTooManyWords})
		}
	}
	r.heedContext(readings)
	return readings
}

var errTooManyWords = errors.New("there are too many words to read: keep only the orders")

func (r *Reader) exhausted() bool { return r.wordsRead > mostWords }

func unquoted(line string) mailtext.Line {
	return mailtext.Line{Text: strings.TrimSuffix(strings.TrimLeft(line, "<>» "), ">>")}
}

// Gives returns the orders that a line would give by itself, or none once the reader has read its fill.
func (r *Reader) Gives(line string) []Order {
	if r.exhausted() {
		return nil
	}
	return r.readLine(unquoted(line), unknown).Orders
}

// Matters reports whether a line is an order, or looks like one. Once the reader has read its fill, any may.
func (r *Reader) Matters(line string) bool {
	if r.exhausted() {
		return true
	}
	reading := r.readLine(unquoted(line), unknown)
	return reading.Orders != nil || reading.Fault != nil
}

var (
	roundLine    = regexp.MustCompile(`(?i)^round *:(.*)`)
	continuation = regexp.MustCompile(`(?i)^(for|in support of|supporting|to support|from|to|with)\b|^(` + arrowSigns + `)`)
)

func (r *Reader) readLine(l mailtext.Line, heading class) Reading {
	reading := Reading{Line: l, heading: heading}
	if len(l.Text) > longestLine {
		reading.Fault = fmt.Errorf("the line is too long to read for orders: break it into lines of under %s characters", text.Number(longestLine))
		return reading
	}
	order, notationErr := r.notation(l.Text)
	if notationErr == nil && (heading != supportVerb || order.Ally != game.Nobody) {
		reading.Orders = []Order{order}
	} else {
		r.readWords(&reading, cmp.Or(notationErr, errNotNotation))
	}
	moves := reading.acts()
	switch {
	case l.Voice == mailtext.Own:
	case l.Voice == mailtext.Signature && (moves || reading.Fault != nil):
		reading.Fault = fmt.Errorf("%s looks like an order, but stands in the signature: move it above the line \"--\", or take it out", text.Quote(l.Text))
	case moves || reading.Fault != nil:
		reading.Fault = fmt.Errorf("%s looks like an order, but may be part of a quotation: if it is, put > before it; if not, take out the quotation above it", text.Quote(l.Text))
	default:
		reading.Orders, reading.PassedOver = nil, true
	}
	if reading.Fault != nil {
		reading.Orders = nil
	}
	return reading
}

func (r *Reader) readWords(reading *Reading, notationErr error) {
	s := sentence{Reader: r, line: tidy(reading.Text), heading: reading.heading}
	reading.Reworded = true
	r.wordsRead += len(reading.Text) + 1
	if guard := roundLine.FindStringSubmatch(s.line); guard != nil {
		round, err := text.Whole("round", guard[1], 1, combat.MaxArmies)
		if reading.Fault = err; err == nil && round != r.Round {
			reading.Fault = wrongRound{round, r.Round}
		}
		return
	}
	if !strings.ContainsFunc(s.line, isWordy) && !Arrow.MatchString(s.line) {
		return // an ornament, or a forum's tag
	}
	tokens := r.scan(s.line)
	err := s.read(tokens)
	switch {
	case err == nil:
		if reading.Orders, reading.trailsOff = s.orders, s.trailsOff; s.framed {
			reading.heading = s.heading
		}
	case errors.As(err, new(wrongRound)) && (s.looksLikeOrder(tokens) || !has(tokens, unknown)):
		reading.Fault = err
	case !r.InPosition && s.orders == nil && (!s.looksLikeOrder(tokens) || s.isAddress(tokens, reading.Voice == mailtext.Signature)):
		reading.PassedOver = true
	case err != errUnclear:
		reading.Fault = err
	case notationErr != errNotNotation && !has(tokens, opening, pause, stop, and, colon, filler, troops) || negative.MatchString(" "+s.line) && notationErr != errNotNotation:
		reading.Fault = notationErr
	default:
		reading.Fault = fmt.Errorf("%s is no order that can be played for certain: write it like \"3 -> Alaska\" or \"7 Alaska -> Kamchatka\", or put # before it if it is none", text.Quote(reading.Text))
	}
}

// leadsOn reports whether the words that end a line may govern an order on the next.
func leadsOn(words string) bool {
	return runsOn.MatchString(words) || hedge.MatchString(lastClause.FindString(words))
}

// rejoin reads a line together with the next, if a mail program seems to have broken it.
func (r *Reader) rejoin(first Reading, next mailtext.Line, heading class) (whole Reading, broken bool) {
	const shortestBroken = 60
	whole.Line = first.Line
	whole.Text += " " + next.Text
	startsLow := next.Text != "" && next.Text[0] >= 'a' && next.Text[0] <= 'z'
	switch last := first.Text[max(len(first.Text)-1, 0):]; {
	case r.InPosition && first.Fault == nil && !first.trailsOff && !continuation.MatchString(next.Text), strings.ContainsAny(last, ".!?:;"):
		return whole, false
	case first.PassedOver, first.trailsOff && len(first.Text) >= shortestBroken && startsLow && leadsOn(text.Fold(first.Text)):
		// "I would rather not" and "attack Japan with 4" must not be read apart.
		prose := runsOn.MatchString(text.Fold(first.Text)) || len(first.Text) >= shortestBroken && startsLow
		if !prose || !r.Matters(next.Text) {
			return whole, false
		}
		return r.readLine(whole.Line, heading), true
	case first.Fault == nil && (first.Orders == nil || !continuation.MatchString(next.Text) && len(first.Text) < shortestBroken):
		return whole, false
	}
	alone := r.readLine(next, heading)
	if alone.Orders != nil && first.Fault == nil {
		return whole, false
	}
	whole = r.readLine(whole.Line, heading)
	// A line that was sound has to gain by it, and one that was not must not merely borrow the next one's order.
	gains := !slices.Equal(whole.Orders, first.Orders) && (alone.Orders == nil || len(first.Text) >= shortestBroken)
	return whole, whole.Orders != nil && gains
}
