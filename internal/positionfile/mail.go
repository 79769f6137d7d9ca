package positionfile

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"regexp"
	"slices"
	"strings"

	"github.com/sortie/sortie/internal/text"
)

// meantAsOrder matches what begins like an order or a round line, sound or not.
var meantAsOrder = regexp.MustCompile(`(?i)^(-?\d|round *:)`)

// splitOrders is split for a player's own file. Of a saved mail it keeps what
// may be meant as orders, and warns of the player's other words.
func (p *parser) splitOrders(in Input) []section {
	whole := text.Decode(in.Data)
	message, err := mail.ReadMessage(strings.NewReader(whole))
	if err != nil || message.Header.Get("From") == "" && message.Header.Get("Subject") == "" {
		return p.split(in)
	}
	body, err := plainPart(message.Header, message.Body, 0)
	head, _, _ := strings.Cut(whole, "\n\n")
	// Blank lines stand in for the header, so that lines keep their numbers.
	in.Data = []byte(strings.Repeat("\n", strings.Count(head, "\n")+2) + body)
	sections := p.split(in)
	p.fail(sections[0].line, err)
	for i := range sections {
		sections[i].lines = slices.DeleteFunc(sections[i].lines, func(l line) bool {
			quoted := strings.HasPrefix(l.text, ">")
			prose := !quoted && !meantAsOrder.MatchString(l.text) && !arrow.MatchString(l.text)
			if prose {
				p.warnf(l, "passed over %s", text.Quote(l.text))
			}
			return quoted || prose
		})
	}
	return sections
}

var errNoPlainPart = errors.New("the mail has no plain text: copy its orders into a file")

// plainPart returns the first plain text of a mail, without any signature.
func plainPart(header interface{ Get(string) string }, body io.Reader, depth int) (string, error) {
	const deepest = 8
	kind, parameters, _ := mime.ParseMediaType(cmp.Or(header.Get("Content-Type"), "text/plain"))
	if strings.HasPrefix(kind, "multipart/") && depth < deepest {
		parts := multipart.NewReader(body, parameters["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			if plain, err := plainPart(part.Header, part, depth+1); err != errNoPlainPart {
				return plain, err
			}
		}
	}
	if kind != "text/plain" {
		return "", errNoPlainPart
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	}
	data, err := io.ReadAll(body)
	if err != nil {
		return "", fmt.Errorf("the mail is damaged: %w", err)
	}
	plain, _, _ := strings.Cut(text.Decode(data), "\n-- \n")
	return plain, nil
}
