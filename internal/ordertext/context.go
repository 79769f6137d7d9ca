package ordertext

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/mailtext"
	"github.com/sortie/sortie/internal/text"
)

// heedContext makes faults of the lines that move nothing, but may change the meaning of those around them.
func (r *Reader) heedContext(readings []Reading) {
	ordered := false
	for i := range readings {
		reading := &readings[i]
		ordered = ordered || reading.acts()
		if reading.acts() || reading.Fault != nil || reading.Voice == mailtext.Signature {
			continue
		}
		line := tidy(reading.Text)
		words, tokens := text.Fold(line), r.scan(line)
		switch {
		case ordered && (takesBack(words) || r.correctsAName(reading.Text, words, tokens)), i > 0 && r.qualifies(readings[i-1], words, tokens):
			reading.Fault = fmt.Errorf("%s may change the orders above it: keep only the orders to be played, or put # before this line", text.Quote(reading.Text))
		case reading.Voice == mailtext.Doubtful:
			continue
		case reading.PassedOver && announces.MatchString(words) && r.OtherRound(line) > 0 && slices.ContainsFunc(readings[i+1:], Reading.acts):
			reading.Fault = wrongRound{r.OtherRound(line), r.Round}
		case (reading.PassedOver || reading.Orders != nil) && i+1 < len(readings) && readings[i+1].acts() && r.disowns(words, tokens):
			reading.Fault = fmt.Errorf("%s may mean that the orders under it are not to be played: take them out, or put # before this line", text.Quote(reading.Text))
		default:
			continue
		}
		reading.Orders, reading.PassedOver = nil, false
	}
}

// OtherRound returns the round that words name, or 0 if they name none or the one being played.
func (r *Reader) OtherRound(words string) (other int) {
	for _, found := range namedRound.FindAllStringSubmatch(text.Fold(words), -1) {
		round, err := strconv.Atoi(found[1])
		if err != nil {
			round = slices.Index(smallNumbers, found[1])
		}
		if round == r.Round {
			return 0
		}
		other = max(other, round)
	}
	return other
}

// correctsAName reports whether a line is like "Japan, not China" or "*Japan".
func (r *Reader) correctsAName(typed, words string, tokens []token) bool {
	switch named := r.mentions(tokens); {
	case named == 0:
		return false
	case len(tokens) == 1:
		return strings.Count(typed, "*") == 1
	case named > 1 && slices.ContainsFunc(tokens[1:], func(t token) bool { return strings.EqualFold(t.text, "not") }) && len(tokens) <= longestCorrection:
		return true
	}
	return correction.MatchString(words)
}

const longestCorrection = 8 // in tokens

var (
	namedRound = regexp.MustCompile(`\b(?:round|turn) ?#?(\d+|[a-z]+)\b`)
	dependent  = regexp.MustCompile(`^\((if|unless) |^if .*[^.!?]$`)
	lastClause = regexp.MustCompile(`[^,.;!]*$`)
)

// qualifies reports whether a line adds a condition or an ally to the order just above it.
func (r *Reader) qualifies(above Reading, words string, tokens []token) bool {
	attacks := slices.ContainsFunc(above.Orders, func(o Order) bool { return o.Kind == Column && o.Ally == game.Nobody })
	bare := slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.class == opening })
	return attacks && r.backsAnother(bare, words) || above.acts() && dependent.MatchString(words) && !aboutTheMail.MatchString(words)
}

// disowns reports whether a line introduces orders that are conditional, past or another's.
func (r *Reader) disowns(words string, tokens []token) bool {
	switch lead := lastClause.FindString(words); {
	case notThese.MatchString(words) && !replacement.MatchString(words):
		return true
	case pastOrders.MatchString(words), r.namesAnother(tokens) && theirOrders.MatchString(words):
		return true
	case strings.HasSuffix(words, ".") || strings.HasSuffix(words, "!"):
		return false
	case condition.MatchString(words) && !strings.HasPrefix(words, "not"):
		return true
	default:
		return strings.HasSuffix(words, ":") && (otherOrders.MatchString(lead) && !replacement.MatchString(lead) ||
			r.namesAnother(tokens) && only(tokens, player, preface, filler, forAlly, supportVerb, from, colon, sendVerb))
	}
}
