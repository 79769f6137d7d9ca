// Package mailtext finds the words that the sender of a mail or a forum post
// wrote, among its parts, quotations and signature. It knows nothing of the game.
package mailtext

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/emersion/go-message"
	_ "github.com/emersion/go-message/charset" // lets message decode every usual character set
	"github.com/emersion/go-message/mail"

	"github.com/sortie/sortie/internal/text"
)

// Mail is a message, read.
type Mail struct {
	From, Subject string
	// Texts are the body and then each attached text, sorted by [Sort].
	Texts [][]Line
	// Unread names the attachments that are no text, and Pictures those of them that are pictures.
	Unread, Pictures []string
}

// ErrNoMail is what [Read] returns for a file that does not begin with a mail's header.
var ErrNoMail = errors.New("not a mail")

const (
	deepest   = 12
	mostParts = 200
	mostLines = 50_000
)

var (
	// preamble is what a mailbox or Apple Mail puts before the header.
	preamble    = regexp.MustCompile(`^(\x{feff})?\s*(From \S+ .*\d\d:\d\d.*\n|\d+ *\r?\n)?`)
	pictureMark = regexp.MustCompile(`(?i)\[(image|cid|inline image)\b[^\]]*\]|<[^<>]*\.(png|jpe?g|gif|heic)>|\x{fffc}`)
	nextInBox   = regexp.MustCompile(`\nFrom \S+ .*\d\d:\d\d.*\n[\w-]+: `)
	citation    = regexp.MustCompile(`<blockquote[^>]* type=["']?cite`)
	senderField = regexp.MustCompile(`(?m)^From: `)
	usualField  = regexp.MustCompile(`(?i)^(from|to|cc|bcc|subject|date|sent|reply-to|importance|attachments|(content|x)-.*)$`)
)

// Read reads a saved mail. Of several forms of one text it takes the plain one,
// unless only another has lines that matter, or alone shows words as struck out or quoted.
func Read(data []byte, matters func(line string) bool) (*Mail, error) {
	if len(data) > 1 && (data[0] == 0 || data[1] == 0 || data[0] >= 0xfe) || !bytes.Contains(data, []byte("\n")) {
		data = []byte(text.Decode(data)) // saved again by an editor
	}
	entity, err := message.Read(bytes.NewReader(data[len(preamble.Find(data)):]))
	if entity == nil || !entity.Header.Has("From") && !entity.Header.Has("Subject") {
		return nil, ErrNoMail
	}
	if holdsAnother(data[len(preamble.Find(data)):], entity.Header) {
		return nil, errors.New("the file holds more than one mail: save only the one that counts")
	}
	r := reader{matters: matters}
	whole, err := r.read(entity, err, 0)
	if err != nil {
		return nil, fmt.Errorf("the mail is damaged: %w", err)
	}
	if strings.Count(whole.body+strings.Join(whole.attached, ""), "\n") > mostLines {
		return nil, fmt.Errorf("the mail has more than %s lines of text", text.Number(mostLines))
	}
	m := &Mail{Unread: whole.unread, Pictures: whole.pictures}
	m.From, _ = entity.Header.Text("From") // an unknown character set leaves them as they are
	m.Subject, _ = entity.Header.Text("Subject")
	numbers := lineNumbers(data)
	for _, plain := range append([]string{strayFields(entity.Header) + whole.body}, whole.attached...) {
		m.Texts = append(m.Texts, Sort(numbers.locate(plain)))
	}
	return m, nil
}

// holdsAnother reports whether a second mail follows the first, as in a mailbox or in two files joined.
func holdsAnother(data []byte, h message.Header) bool {
	_, parameters, _ := h.ContentType()
	if boundary := parameters["boundary"]; boundary != "" {
		_, after, _ := bytes.Cut(data, []byte("\n--"+boundary+"--"))
		return senderField.Match(after)
	}
	return nextInBox.Match(data)
}

// strayFields returns the lines of a header typed by hand that are not a header's at all.
func strayFields(h message.Header) (lines string) {
	if h.Has("Message-Id") || h.Has("Mime-Version") || h.Has("Received") {
		return ""
	}
	for fields := h.Fields(); fields.Next(); {
		if !usualField.MatchString(fields.Key()) {
			lines += fields.Key() + ": " + fields.Value() + "\n"
		}
	}
	return lines
}

// content is what a part holds, with all the parts inside it.
type content struct {
	body                       string
	attached, unread, pictures []string
}

type reader struct {
	matters func(line string) bool
	parts   int
	// openQuotes counts the quotations that HTML left open where a picture parted it.
	openQuotes int
	cites      bool // some HTML calls a passage a citation, and does not merely indent it
}

// read reads a part, given the error that came with it.
func (r *reader) read(e *message.Entity, opening error, depth int) (content, error) {
	if r.parts++; depth > deepest || r.parts > mostParts {
		return content{}, errors.New("it has too many parts")
	}
	if opening != nil && !message.IsUnknownCharset(opening) {
		return content{}, opening
	}
	kind, parameters, _ := e.Header.ContentType()
	kind, _, _ = strings.Cut(strings.ToLower(cmp.Or(kind, "text/plain")), ";")
	if parts := e.MultipartReader(); parts != nil {
		return r.readParts(parts, kind == "multipart/alternative", depth)
	}
	name, _ := (&mail.AttachmentHeader{Header: e.Header}).Filename()
	disposition, _, _ := e.Header.ContentDisposition()
	switch ending := strings.ToLower(path.Ext(name)); {
	case strings.Contains(kind, "signature") || strings.Contains(kind, "vcard") || strings.Contains(kind, "pgp-keys"):
		return content{}, nil
	case strings.HasPrefix(kind, "image/"):
		return content{pictures: []string{cmp.Or(name, kind)}}, nil
	case !slices.Contains([]string{"text/plain", "text/html", "text/markdown"}, kind) && ending != ".txt" && ending != ".md":
		return content{unread: []string{cmp.Or(name, kind)}}, nil
	}
	data, err := io.ReadAll(e.Body)
	if err != nil {
		return content{}, err
	}
	if text.CheckPlain(data) != nil {
		return content{unread: []string{cmp.Or(name, kind)}}, nil
	}
	plain := text.Decode(data)
	if kind == "text/html" {
		plain, err = r.readHTML(plain)
	} else if strings.EqualFold(parameters["format"], "flowed") {
		plain = r.unflow(plain, strings.EqualFold(parameters["delsp"], "yes"))
	}
	plain = pictureMark.ReplaceAllString(plain, "") + "\n"
	if name != "" || disposition == "attachment" {
		return content{attached: []string{plain}}, err
	}
	return content{body: plain}, err
}

func (r *reader) readHTML(source string) (string, error) {
	source = strings.Repeat("<blockquote>", min(r.openQuotes, deepest)) + source
	lower := strings.ToLower(source)
	r.openQuotes = max(strings.Count(lower, "<blockquote")-strings.Count(lower, "</blockquote"), 0)
	r.cites = r.cites || citation.MatchString(lower)
	return plainOfHTML(source)
}

// losesQuoting reports whether the plain form of a text shows nothing of the HTML's quotations.
func (r *reader) losesQuoting(plain string) bool {
	return r.cites && !slices.ContainsFunc(Sort(numbering{}.locate(plain)), func(l Line) bool { return l.Voice == Quoted || l.Voice == Doubtful })
}

func (r *reader) readParts(parts message.MultipartReader, alternatives bool, depth int) (all content, _ error) {
	var forms []string // of alternatives, with the plain one first
	for {
		e, err := parts.NextPart()
		if err == io.EOF {
			break
		} else if e == nil {
			return all, err
		}
		part, err := r.read(e, err, depth+1)
		if err != nil {
			return all, err
		}
		if kind, _, _ := e.Header.ContentType(); !alternatives {
			all.body += part.body
		} else if kind == "text/plain" {
			forms = slices.Insert(forms, 0, part.body)
		} else {
			forms = append(forms, part.body)
		}
		all.attached, all.unread, all.pictures = append(all.attached, part.attached...), append(all.unread, part.unread...), append(all.pictures, part.pictures...)
	}
	for _, form := range forms {
		if strings.TrimSpace(all.body) == "" || r.anyMatters(form) && (!r.anyMatters(all.body) || strings.Contains(form, "[s]") || r.losesQuoting(all.body)) {
			all.body = form
		}
	}
	return all, nil
}

func (r *reader) anyMatters(plain string) bool {
	return slices.ContainsFunc(strings.Split(plain, "\n"), r.matters)
}

// unflow joins the lines that a mail program broke (RFC 3676). Some leave the
// space that marks such a break at the end of a line that the sender broke.
func (r *reader) unflow(flowed string, dropSpace bool) string {
	const shortestBroken = 50
	var out strings.Builder
	lines := strings.Split(flowed, "\n")
	depth := func(line string) int { return len(line) - len(strings.TrimLeft(line, ">")) }
	joined := false
	for i, line := range lines {
		next := ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		broken := strings.HasSuffix(line, " ") && line != "-- " && next != "-- " && strings.TrimSpace(next) != "" && depth(line) == depth(next) &&
			(len(line) >= shortestBroken || !r.matters(line) || !r.matters(next))
		if joined {
			line = strings.TrimPrefix(line[depth(line):], " ")
		}
		if !broken {
			line += "\n"
		} else if dropSpace {
			line = strings.TrimSuffix(line, " ")
		}
		out.WriteString(line)
		joined = broken
	}
	return out.String()
}

// numbering gives the numbers of a file's lines by their text.
type numbering map[string][]int

func lineNumbers(data []byte) numbering {
	const longest = 1000 // the most that a mail's line may have
	numbers, n := numbering{}, 0
	for line := range bytes.Lines(data) {
		if n++; len(line) <= longest {
			key := string(bytes.TrimSpace(line))
			numbers[key] = append(numbers[key], n)
		}
	}
	return numbers
}

// locate splits a text into lines, with the number of each that stands in the file as it is.
func (numbers numbering) locate(plain string) (lines []Line) {
	for line := range strings.Lines(plain) {
		l := Line{Text: strings.TrimSpace(line)}
		if found := numbers[l.Text]; len(found) > 0 {
			l.Number, numbers[l.Text] = found[0], found[1:]
		}
		lines = append(lines, l)
	}
	return lines
}
