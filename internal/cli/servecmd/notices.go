package servecmd

import (
	"cmp"
	"errors"
	"fmt"
	"net/mail"
	"net/url"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sortie/sortie/internal/cli/cmdline"
	"github.com/sortie/sortie/internal/server"
	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/text"
)

// The environment has the mail server's credentials, since any user can read a command line.
const (
	userVariable     = "SORTIE_SMTP_USER"
	passwordVariable = "SORTIE_SMTP_PASSWORD"
)

// noticeFlags say how people are told of their turns.
type noticeFlags struct {
	smtp, from, keyFile string
	pushServices        []string
}

func (f *noticeFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.smtp, "smtp", "", "send mail through the server at `HOST:PORT`, as $"+userVariable+" with $"+passwordVariable)
	flags.StringVar(&f.from, "mail-from", "", "the `address` from which mail comes")
	flags.StringArrayVar(&f.pushServices, "push-service", nil, "trust the push service at this `URL`, besides the browsers' own (repeatable)")
	flags.StringVar(&f.keyFile, "key-file", "", "the `file` of the key that seals players' addresses (default "+server.KeyFileName+" in the data folder)")
	cmdline.SetApart(cmd, "Telling people of their turns", "smtp", "mail-from", "push-service", "key-file")
}

func (f *noticeFlags) apply(config *server.Config, getenv func(string) string) (err error) {
	config.KeyFile = f.keyFile
	for _, typed := range f.pushServices {
		u, err := url.Parse(typed)
		if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || len(u.Path) > 1 {
			return fmt.Errorf("--push-service must be like https://push.example.org, with no path, not %s", text.Quote(typed))
		}
		if origin := u.Scheme + "://" + u.Host; !slices.Contains(config.PushServices, origin) {
			config.PushServices = append(config.PushServices, origin)
		}
	}
	switch {
	case cmp.Or(f.smtp, f.from) == "":
		return nil
	case f.smtp == "" || f.from == "":
		return errors.New("mail needs both --smtp HOST:PORT and --mail-from ADDRESS")
	case config.PublicURL == nil:
		return errors.New("--smtp needs --public-url, for the links in its mail")
	}
	smtp, err := delivery.ReadSMTP(f.smtp)
	if err != nil {
		return fmt.Errorf("--smtp %w; credentials go in $%s and $%s", err, userVariable, passwordVariable)
	}
	if smtp.From, err = mail.ParseAddress(f.from); err != nil {
		return fmt.Errorf("--mail-from must be an address like sortie@example.org, not %s", text.Quote(f.from))
	}
	smtp.From.Name = cmp.Or(smtp.From.Name, "Sortie")
	smtp.User, smtp.Password = getenv(userVariable), getenv(passwordVariable)
	switch {
	case (smtp.User == "") != (smtp.Password == ""):
		return fmt.Errorf("set both $%s and $%s, or neither", userVariable, passwordVariable)
	case smtp.User != "" && smtp.Exposed():
		return errors.New("--smtp smtp+plain:// would show the password to the network; use smtp:// or smtps://")
	}
	config.Mailer = smtp
	return nil
}
