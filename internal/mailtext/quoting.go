package mailtext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// Voice says whose words a line holds.
type Voice int

// The voices.
const (
	Own       Voice = iota
	Quoted          // another's words or earlier ones, or struck out
	Doubtful        // perhaps quoted: after a bare "Bob wrote:", or wrapped from a quoted line
	Signature       // below the line "-- "
)

// Line is one line of a message, or the part of it that has one voice.
type Line struct {
	Number int // in the file, or 0 if the file holds it encoded
	Text   string
	Voice  Voice
}

// The words of mail programs in the languages that they most often speak, as [text.Fold] gives them.
var (
	wrote = regexp.MustCompile(`(^|[^\pL])(wrote|writes|said|says|schrieb|geschrieben|a ecrit|escribio|escreveu|ha scritto|schreef|geschreven|skrev|kirjoitti|` +
		`napisał|napisała|pisze|napsal|napisal|irta|a scris|yazdı|εγραψε|писал|писала|пишет|написал|написала|пише|va escriure|menulis|đa viet|כתב|كتب)($|[^\pL])|` +
		`写道|寫道|のメール|書きました|` + text.Fold("のメッセージ|작성"))
	earlierMessage = regexp.MustCompile(`^[-_=—–*# ]{2,}.*(original|forwarded|reply (message|above)|ursprung|weitergeleitet|d.origine|transfere|reenviado|encaminhada|inoltrato|` +
		`oorspronkelijk|doorgestuurd|oprindelig|opprinnelig|alkuperainen|oryginaln|puvodni|eredeti|исходное|пересылаемое|原始|元の|转发|` + text.Fold("원본") + `).*[-_=—–*#]{2,}$|` +
		`^original message:?$|^\W*(please )?((type|write) your )?reply above this line\W*$|^(begin forwarded message|anfang der weitergeleiteten nachricht|debut du message (reexpedie|transfere)|inicio del mensaje reenviado) ?:$|^>>> .*@.*>>>$`)
	fromKeys  = strings.Fields("from von de da van fran fra lahettaja od felado kimden от від απο 发件人 寄件者 差出人")
	otherKeys = strings.Fields("sent date to cc subject gesendet datum an betreff envoye a objet enviado enviada fecha data para asunto assunto inviato oggetto " +
		"verzonden aan onderwerp skickat till amne sendt til emne lahetetty aihe wysłano do temat отправлено дата кому тема 发送时间 收件人 主题 送信日時 宛先 件名")
)

var (
	address        = regexp.MustCompile(`[\pL\d]@[\pL\d-]+\.\pL`)
	dated          = regexp.MustCompile(`\b(19|20)\d\d|\d[:.]\d\d`)
	opensDate      = regexp.MustCompile(`^(on|am|le|el|em|il|op|den|w dniu|dne) `)
	headerLine     = regexp.MustCompile(`^\**(\pL[\pL -]{0,20}?) ?\**:`)
	subjectField   = regexp.MustCompile(`^subject\b`)
	recipientField = regexp.MustCompile(`^(to|cc)\b`)
	rule           = regexp.MustCompile(`^[-_]{10,}$`)
	forumQuote     = regexp.MustCompile(`^(quote( from\b.*)?:?|originally posted by .*|quoting .*:)$`)
	quoteOrSlip    = regexp.MustCompile(`(?i)\[/?(quote|q|s|strike|del)([= ][^\]]*)?\]|~~|\{quote\}|</?(s|strike|del|q|blockquote)>`)
)

// Sort gives each line of a text its voice, and leaves out the blank ones. A
// line with quoted words inside it becomes two.
func Sort(lines []Line) []Line {
	lines = mendBreaks(lines)
	folded := make([]string, len(lines))
	for i := range lines {
		folded[i] = text.Fold(strings.ReplaceAll(lines[i].Text, "_", "-"))
	}
	var sorted []Line
	var marks marks
	rest := Own // the voice from here on
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		if rest == Quoted {
			l.Voice = Quoted
			sorted = append(sorted, l)
			continue
		}
		switch span, sure := attribution(folded[i:]); {
		case marks.open():
			sorted = append(sorted, marks.split(l, rest)...)
			continue
		case beginsEarlierMessage(folded[i:]):
			l.Voice, rest = Quoted, Quoted
		case isMarkedQuote(l.Text):
			l.Voice = Quoted
			if strings.HasPrefix(l.Text, ">>> ") && i+1 < len(lines) && !isMarkedQuote(lines[i+1].Text) && (i == 0 || !isMarkedQuote(lines[i-1].Text)) {
				rest = Doubtful // Discord quotes all that follows
			}
		case span > 0:
			i += span - 1
			switch next := i + 1; {
			case next < len(lines) && isMarkedQuote(lines[next].Text):
			case sure:
				rest = Quoted
			default:
				rest = Doubtful
			}
			// The line itself may be an order that happens to end like an attribution.
			for _, part := range lines[i+1-span : i+1] {
				if part.Voice = Doubtful; sure {
					part.Voice = Quoted
				}
				sorted = append(sorted, part)
			}
			continue
		case i > 0 && namesASender(folded[i]), endsAHeader(folded[:i+1]):
			l.Voice, rest = Doubtful, Doubtful
		case l.Text == "--":
			rest = max(rest, Signature)
			continue
		default:
			sorted = append(sorted, marks.split(l, max(rest, l.Voice))...)
			continue
		}
		sorted = append(sorted, l)
	}
	return sorted
}

func isMarkedQuote(line string) bool {
	return strings.HasPrefix(line, ">") || strings.HasPrefix(line, "»") || strings.HasPrefix(line, "＞") || strings.HasPrefix(line, "&gt;")
}

// attribution returns how many of the lines say who wrote what follows, as in "On
// Monday, Bob wrote:", and whether that is surely a mail program's doing.
func attribution(lines []string) (span int, sure bool) {
	if isMarkedQuote(lines[0]) {
		return 0, false
	}
	if forumQuote.MatchString(lines[0]) {
		return 1, false
	}
	whole := lines[0]
	wrapped := opensDate.MatchString(whole) && dated.MatchString(whole)
	for span = 1; wrapped && span < min(3, len(lines)) && !strings.HasSuffix(whole, ":") && !isMarkedQuote(lines[span]); span++ {
		whole += " " + lines[span]
	}
	if !strings.HasSuffix(whole, ":") {
		whole, span = lines[0], 1
	}
	if !strings.Contains(whole, ":") && !wrapped && !strings.Contains(whole, "@") {
		return 0, false
	}
	said, addressed, hasDate := wrote.MatchString(whole), address.MatchString(whole), dated.MatchString(whole)
	switch {
	case !strings.HasSuffix(whole, ":") && said && hasDate && (addressed || wrapped || strings.Contains(whole, "wrote:")):
		return span, addressed
	case !strings.HasSuffix(whole, ":"):
		return 0, false
	case said && (addressed || hasDate), addressed && hasDate:
		return span, !strings.Contains(whole, "->")
	case said:
		return span, false
	}
	return 0, false
}

// beginsEarlierMessage recognises the line or the header with which Outlook and
// others set off an earlier message, whose lines have no mark of their own.
func beginsEarlierMessage(lines []string) bool {
	if earlierMessage.MatchString(lines[0]) {
		return true
	}
	ruled := rule.MatchString(lines[0])
	if ruled {
		lines = lines[1:]
	}
	var keys []string
	for i, l := range lines[:min(len(lines), 5)] {
		if found := headerLine.FindStringSubmatch(l); found != nil {
			first, _, _ := strings.Cut(found[1], " ")
			keys = append(keys, first)
		} else if i == 0 {
			return false
		}
	}
	if len(keys) < 2 {
		return false
	}
	known := slices.DeleteFunc(slices.Clone(keys[1:]), func(key string) bool { return !slices.Contains(otherKeys, key) })
	addressed := address.MatchString(lines[0])
	if slices.Contains(otherKeys, keys[0]) && slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(fromKeys, key) }) {
		return dated.MatchString(lines[0]) || addressed // the same header, in another order
	}
	if slices.Contains(fromKeys, keys[0]) {
		return len(known) > 1 || addressed || len(known) == 1 && (ruled || known[0] != "to")
	}
	// In any other language: a sender, and a date right under it.
	return len(keys) > 2 && (addressed && ruled || dated.MatchString(lines[1]) && (addressed || ruled || len(keys) > 3))
}

// namesASender reports whether a line is like "From: Tom", which may be all that is left of a header.
func namesASender(line string) bool {
	found := headerLine.FindStringSubmatch(line)
	return found != nil && slices.Contains(fromKeys, found[1])
}

// endsAHeader reports whether the last line is the subject of a header that calls nobody its sender, as in Lotus Notes.
func endsAHeader(lines []string) bool {
	const longestHeader = 6
	last := len(lines) - 1
	return last > 0 && subjectField.MatchString(lines[last]) && slices.ContainsFunc(lines[max(last-longestHeader, 1):last], recipientField.MatchString)
}

// marks follows a forum's tags for quoting and striking out, which may span lines.
type marks struct {
	depth  int
	tildes bool
	braces bool // {quote} both opens and closes
}

func (m *marks) open() bool { return m.depth > 0 || m.braces || m.tildes }

// split parts a line into what is inside such tags and what is outside them.
func (m *marks) split(l Line, outside Voice) (parts []Line) {
	if strings.Trim(l.Text, "~ ") == "" || strings.Contains(l.Text, "~~~") && !m.open() && !strings.Contains(l.Text, "[") {
		l.Voice = outside // a row of tildes is an ornament
		return []Line{l}
	}
	var own, quoted, doubtful string
	unpaired := strings.Count(l.Text, "~~")%2 == 1
	take := func(s string) {
		switch {
		case m.depth > 0 || m.braces || m.tildes && !unpaired && strings.Contains(l.Text, "~~"):
			quoted += s
		case m.tildes:
			doubtful += s
		default:
			own += s
		}
	}
	from := 0
	for _, at := range quoteOrSlip.FindAllStringIndex(l.Text, -1) {
		take(l.Text[from:at[0]])
		switch tag := l.Text[at[0]:at[1]]; {
		case tag == "~~":
			m.tildes = !m.tildes
		case tag[0] == '{':
			m.braces = !m.braces
		case tag[1] == '/':
			m.depth = max(m.depth-1, 0)
		default:
			m.depth++
		}
		from = at[1]
	}
	take(l.Text[from:])
	if isMarkedQuote(strings.TrimSpace(own)) {
		outside = Doubtful
	}
	for _, part := range []Line{{l.Number, quoted, Quoted}, {l.Number, doubtful, Doubtful}, {l.Number, own, outside}} {
		if part.Text = strings.TrimSpace(part.Text); part.Text != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
