package delivery

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/wneessen/go-mail"

	"github.com/sortie/sortie/internal/text"
)

// Letter is a mail in plain text.
type Letter struct {
	// ID is the same each time that this letter is tried, so that a mailbox can tell a repeat.
	ID                string
	To, Subject, Body string
	// StopURL, if there is one, stops such letters when it is posted to.
	StopURL string
}

// Mailer sends letters.
type Mailer interface {
	Send(context.Context, Letter) error
}

// mailAddress is a plain address. Quoted names, routes and numeric hosts could steer the mail server elsewhere.
var mailAddress = regexp.MustCompile(`^[\w'+=~-]+(\.[\w'+=~-]+)*@([a-z0-9-]+\.)+[a-z][a-z0-9-]+$`)

// ReadAddress returns a mail address in lower case.
func ReadAddress(typed string) (string, error) {
	const longest = 254
	address := strings.ToLower(strings.TrimSpace(typed))
	if len(address) > longest || !mailAddress.MatchString(address) {
		return "", fmt.Errorf("%s is not a mail address like ann@example.org", text.Quote(typed))
	}
	return address, nil
}

// SMTP is the host's mail server.
type SMTP struct {
	From           *netmail.Address
	User, Password string
	TLS            *tls.Config // nil for the system's certificates

	host   string
	port   int
	scheme string
}

// The ways to reach a mail server.
const (
	startTLS    = "smtp"
	implicitTLS = "smtps"
	noTLS       = "smtp+plain"
)

// ReadSMTP reads a mail server's address: HOST:PORT, or a URL whose scheme says how it is encrypted.
func ReadSMTP(typed string) (*SMTP, error) {
	if strings.Contains(typed, "@") {
		return nil, errors.New("must not hold a user or a password, which other programs could read there")
	}
	spelt := typed
	if !strings.Contains(typed, "://") {
		spelt = "//" + typed
	}
	malformed := fmt.Errorf("must be like mail.example.org:587, perhaps after smtp://, smtps:// or smtp+plain://; not %s", text.Quote(typed))
	u, err := url.Parse(spelt)
	if err != nil || u.Hostname() == "" || len(u.Path) > 1 || u.RawQuery != "" {
		return nil, malformed
	}
	s := &SMTP{host: u.Hostname(), scheme: u.Scheme}
	switch {
	case s.scheme != "":
	case u.Port() == "465":
		s.scheme = implicitTLS
	case s.local():
		s.scheme = noTLS
	default:
		s.scheme = startTLS
	}
	usual, known := map[string]string{startTLS: "587", implicitTLS: "465", noTLS: "25"}[s.scheme]
	if s.port, _ = strconv.Atoi(cmp.Or(u.Port(), usual)); !known || s.port < 1 || s.port > 65535 {
		return nil, malformed
	}
	return s, nil
}

func (s *SMTP) local() bool { return s.host == "localhost" || net.ParseIP(s.host).IsLoopback() }

// Exposed reports whether a password would cross a network in the clear.
func (s *SMTP) Exposed() bool { return s.scheme == noTLS && !s.local() }

// Send implements [Mailer].
func (s *SMTP) Send(ctx context.Context, letter Letter) error {
	_, domain, _ := text.CutLast(s.From.Address, "@")
	m := mail.NewMsg(mail.WithNoDefaultUserAgent())
	m.FromMailAddress(s.From)
	m.ToMailAddress(&netmail.Address{Address: letter.To})
	m.Subject(letter.Subject)
	m.SetMessageIDWithValue(letter.ID + "@" + domain)
	m.SetGenHeader("Auto-Submitted", "auto-generated")
	if letter.StopURL != "" {
		m.SetGenHeaderPreformatted(mail.HeaderListUnsubscribe, "<"+letter.StopURL+">")
		m.SetListUnsubscribePost()
	}
	m.SetBodyString(mail.TypeTextPlain, letter.Body)

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	client, err := mail.NewClient(s.host, s.options(ctx, domain)...)
	if err != nil {
		return err
	}
	err = client.DialAndSendWithContext(ctx, m)
	failure, answered := errors.AsType[*mail.SendError](err)
	switch {
	case m.IsDelivered():
		return nil
	case !answered:
		return err
	case failure.ErrorCode() >= 500 && failure.Reason != mail.ErrSMTPMailFrom: // the host can mend a sender that is refused
		return fmt.Errorf("%w with code %d when %s", ErrRefused, failure.ErrorCode(), failure.Reason)
	}
	return fmt.Errorf("the mail server failed with code %d when %s", failure.ErrorCode(), failure.Reason)
}

// options has the connection end with ctx, which the library heeds only while it dials.
func (s *SMTP) options(ctx context.Context, domain string) []mail.Option {
	dial := (&net.Dialer{}).DialContext
	options := []mail.Option{mail.WithPort(s.port), mail.WithHELO(domain), mail.WithTimeout(patience), mail.WithoutNoop()}
	if s.TLS != nil {
		options = append(options, mail.WithTLSConfig(s.TLS))
	}
	if s.scheme == implicitTLS {
		dial = (&tls.Dialer{Config: s.TLS}).DialContext
	}
	if s.scheme != startTLS {
		options = append(options, mail.WithTLSPolicy(mail.NoTLS))
	}
	if s.User != "" {
		options = append(options, mail.WithUsername(s.User), mail.WithPassword(s.Password), mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin))
	}
	return append(options, mail.WithDialContextFunc(func(dialing context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(dialing, network, address)
		if err == nil {
			context.AfterFunc(ctx, func() { conn.Close() })
		}
		return conn, err
	}))
}
