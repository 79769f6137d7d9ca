package positionfile

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/mailtext"
	"github.com/sortie/sortie/internal/ordertext"
	"github.com/sortie/sortie/internal/text"
)

// ownFile is a file of one player's orders: a saved mail, or any text.
type ownFile struct {
	line
	*mailtext.Mail
	isMail   bool
	headings []section
	comments []mailtext.Line
}

// readOwnFile returns whose a file is, or Nobody if it is faulty as a whole, and its lines.
func (p *parser) readOwnFile(file line, in Input) (game.Seat, []said) {
	f, err := p.openOwnFile(file, in.Data)
	if p.fail(file, err) {
		return game.Nobody, nil
	}
	seat, err := p.sender(f, in.Player)
	if p.fail(file, err) {
		return game.Nobody, nil
	}
	for _, s := range f.headings {
		if other, err := p.Player(s.argument); s.name != "orders" || s.argument != "" && (err != nil || other != seat) {
			p.failf(s.line, "%s's file may hold only [orders %[1]s], not %s", p.Players[seat], text.Quote(s.text))
			return game.Nobody, nil
		}
	}
	reader, ofUnplayed := p.reader(seat, false), p.reader(seat, false) // a long quotation must not use up the first
	var all []said
	quotes := false
	for part, lines := range f.Texts {
		quotes = p.warnOfQuoted(ofUnplayed, file, lines) || quotes
		all = append(all, readText(reader, file, part, lines)...)
	}
	p.warnOfComments(ofUnplayed, f, all)
	p.warnOfRepeats(all)
	if other := reader.OtherRound(f.Subject); other > 0 {
		p.warnf(file, "the subject %s names round %d, and this is round %d: make sure that it is the right mail", text.Quote(f.Subject), other, reader.Round)
	}
	if err := f.overlooked(reader, all, quotes); err != nil {
		p.failf(file, "%s: %w", p.Players[seat], err)
	} else if unread := slices.Concat(f.Unread, f.Pictures); unread != nil {
		p.warnf(file, "%s not text, and not read", someOf(quoteAll(unread)))
	}
	return seat, all
}

// warnOfComments tells of the comments that would be orders, unless they only speak of one that is played.
func (p *parser) warnOfComments(reader *ordertext.Reader, f *ownFile, lines []said) {
	var played []ordertext.Order
	for _, s := range lines {
		played = append(played, s.Orders...)
	}
	unplayed := func(o ordertext.Order) bool {
		return o.Kind != ordertext.Hold && !slices.ContainsFunc(played, func(other ordertext.Order) bool { return other.Kind == o.Kind && other.To == o.To })
	}
	for _, l := range f.comments {
		if slices.ContainsFunc(reader.Gives(l.Text), unplayed) {
			p.warnf(f.with(l), "%s is a comment, and so is not played", text.Quote(l.Text))
		}
	}
}

// warnOfRepeats tells of an order that stands twice, as a correction or a lost mark of quotation may leave it.
func (p *parser) warnOfRepeats(lines []said) {
	given, placed := map[[2]board.Territory]bool{}, map[ordertext.Order]bool{}
	for _, s := range lines {
		for _, o := range s.Orders {
			route := [2]board.Territory{o.From, o.To}
			if o.Kind == ordertext.Column && given[route] {
				p.warnf(s.at, "a second column from %s to %s, which is added to the first", p.Map.Label(o.From), p.Map.Label(o.To))
			}
			if o.Kind == ordertext.Deploy && placed[o] {
				p.warnf(s.at, "the same deployment on %s again, which is added to the first", p.Map.Label(o.To))
			}
			placed[o] = true
			given[route] = given[route] || o.Kind == ordertext.Column
		}
	}
}

// numberSign is the # of "Order #2:" or "#2 send", which begins no comment.
var numberSign = regexp.MustCompile(`(?i)(^| )# ?(\d{1,2})([.:)] | +(\d+ |(all|place|deploy|send|move|attack)\b))`)

var sectionNames = []string{"orders", "position", "hands", "cards", "capitals", "missions", "reserves"}

// openOwnFile sorts a file's lines, and takes out its headings and comments.
func (p *parser) openOwnFile(file line, data []byte) (*ownFile, error) {
	anybody := p.reader(game.Nobody, false)
	mail, err := mailtext.Read(data, func(line string) bool { return anybody.Matters(plainSpaces(line)) })
	f := &ownFile{line: file, Mail: mail, isMail: err == nil}
	if errors.Is(err, mailtext.ErrNoMail) {
		f.Mail, err = asMail(data)
	}
	if err != nil {
		return nil, err
	}
	for part, lines := range f.Texts {
		f.Texts[part] = nil
		for _, l := range lines {
			var remark string
			l.Text, remark = cutComment(numberSign.ReplaceAllString(plainSpaces(l.Text), "$1$2. $4"))
			s, isHeading := heading(file.with(l))
			if s.name == "order" {
				s.name = "orders"
			}
			if remark != "" && l.Voice != mailtext.Quoted {
				f.comments = append(f.comments, mailtext.Line{Number: l.Number, Text: remark})
			}
			if isHeading && l.Voice == mailtext.Own && slices.Contains(sectionNames, s.name) {
				f.headings = append(f.headings, s)
			} else if l.Text != "" {
				f.Texts[part] = append(f.Texts[part], l)
			}
		}
	}
	return f, nil
}

// asMail reads a plain file as a mail that is all body.
func asMail(data []byte) (*mailtext.Mail, error) {
	if err := text.CheckPlain(data); err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, fmt.Errorf("too large: the limit is %s", text.Size(maxBytes))
	}
	var lines []mailtext.Line
	for raw := range strings.Lines(text.Decode(data)) {
		lines = append(lines, mailtext.Line{Number: len(lines) + 1, Text: raw})
	}
	return &mailtext.Mail{Texts: [][]mailtext.Line{mailtext.Sort(lines)}}, nil
}

// fileNameExtras is what a file's name may have besides its player's: "ann-round2", "orders_ann (1)".
var fileNameExtras = regexp.MustCompile(`(?i)^(orders?|(round|turn|r)?[ _-]?\d+)[ _.-]+|[ _.-]+orders?$|[ _.-]+(round|turn|r)[ _-]?\d+$|[ _.-]*\(?\d+\)?$`)

// sender returns whose a file is: the player given, else the one that it names, else the one that it is named after.
func (p *parser) sender(f *ownFile, given string) (game.Seat, error) {
	if given != "" {
		return p.Player(given)
	}
	stem := strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))
	named, err := p.Player(stem)
	for shorter := ""; err != nil && shorter != stem; {
		shorter, stem = stem, fileNameExtras.ReplaceAllString(stem, "")
		named, err = p.Player(stem)
	}
	// A mail is the player's own work, so it cannot claim to be another's than the game master says.
	if len(f.headings) > 0 && f.headings[0].name == "orders" && f.headings[0].argument != "" && (err != nil || !f.isMail) {
		seat, headingErr := p.Player(f.headings[0].argument)
		if err == nil && headingErr == nil && seat != named {
			p.warnf(f.headings[0].line, "the file is named after %s, but gives the orders of %s", p.Players[named], p.Players[seat])
		}
		return seat, headingErr
	}
	if err == nil {
		return named, nil
	}
	advice := fmt.Sprintf("Name the file after its player, or begin it with a line like \"[orders %s]\"", p.Players[0])
	if f.From != "" {
		advice = fmt.Sprintf("The mail is from %s: name the file after its player, or give it as --orders NAME=FILE", text.Quote(f.From))
	}
	return game.Nobody, fmt.Errorf("whose orders are these? %s", advice)
}

var (
	answerSubject  = regexp.MustCompile(`(?i)^\W*(re|aw|sv|vs|antw|odp|r|ref|fwd?|wg|tr|rv) ?:`)
	forwardSubject = regexp.MustCompile(`(?i)^\W*(fwd?|wg|tr|rv|enc|doorst) ?:`)
	pointsDown     = regexp.MustCompile(`(?i)\b(below|inline|same|again|resend\w*|as before)\b`)
	callsOff       = regexp.MustCompile(`(?i)\b(cancel|ignore|disregard|forget|withdraw|scrap)`)
	sentFrom       = regexp.MustCompile(`(?i)^(sent (from|with|via)|get outlook)\b`)
)

// overlooked says where a file may have orders that were not read.
func (f *ownFile) overlooked(reader *ordertext.Reader, lines []said, quotes bool) error {
	orders := slices.ContainsFunc(lines, givesOrders)
	prose := slices.ContainsFunc(lines, func(s said) bool { return s.PassedOver && s.Voice == mailtext.Own && !sentFrom.MatchString(s.Text) })
	refers := slices.ContainsFunc(lines, func(s said) bool { return pointsDown.MatchString(s.Text) && !callsOff.MatchString(s.Text) })
	unplayed := func(o ordertext.Order) bool {
		return o.Kind != ordertext.Hold && !slices.ContainsFunc(lines, func(s said) bool { return slices.Contains(s.Orders, o) })
	}
	switch unread := slices.Concat(f.Unread, f.Pictures); {
	case !answerSubject.MatchString(f.Subject) && (slices.ContainsFunc(reader.Gives(f.Subject), unplayed) || !orders && reader.Gives(f.Subject) == nil && reader.Matters(f.Subject)):
		return fmt.Errorf("the subject %s looks like an order: put it in the mail's text, or take it out", text.Quote(f.Subject))
	case orders:
	case unread != nil:
		return fmt.Errorf("the mail's text has no orders, and %s not text: copy any orders into a file, or write \"hold\"", someOf(quoteAll(unread)))
	case quotes && (!prose || refers || forwardSubject.MatchString(f.Subject)):
		return errors.New(`all the orders are quoted or forwarded, and those are never played: copy them into a file, or write "hold"`)
	case prose && !f.isMail && !quotes:
		return errors.New(`the file has words, but no orders: write "hold" if that is meant`)
	}
	return nil
}

func quoteAll(names []string) (quoted []string) {
	for _, name := range names {
		quoted = append(quoted, text.Quote(name))
	}
	return quoted
}
