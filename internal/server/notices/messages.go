package notices

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/sortie/sortie/internal/server/delivery"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/store"
	"github.com/sortie/sortie/internal/text"
)

// message is a notice of a game, as it is pushed.
type message struct {
	Kind  store.NoticeKind `json:"kind"`
	Game  string           `json:"game"`
	Round int              `json:"round"`
	Title string           `json:"title"`
	Body  string           `json:"body"`
	Link  string           `json:"link"` // relative to the page. It holds no secret.
}

// deliver writes a notice and sends it, unless it is no longer true or wanted.
func (s *Service) deliver(o store.Outgoing) error {
	to, ok := s.unseal(o.To)
	switch {
	case !ok:
		return fmt.Errorf("%w: its address was stored under another key than the one in the server's key file", delivery.ErrRefused)
	case o.Kind == store.CodeNotice:
		return s.mail(o, to, "Your code for Sortie: "+s.code(o.To), fmt.Sprintf(codeLetter, s.Address, s.code(o.To)), "")
	case o.Kind == store.RecoveryNotice:
		return s.mail(o, to, "Your games of Sortie", fmt.Sprintf(recoveryLetter, s.Address, s.token("recovery", o.To)), "")
	}
	room, gone := s.Rooms.Room(o.Game)
	if gone != nil || to.State != store.On {
		return nil
	}
	brief, seated, err := room.Brief(hosted.Digest(o.Holder))
	if err != nil || !seated {
		return err
	}
	m, wanted := compose(o.Kind, brief, time.Now())
	switch {
	case !wanted:
		return nil
	case isMail(o.To):
		stop := s.token("stop", o.To)
		return s.mail(o, to, m.Title, fmt.Sprintf(gameLetter, s.Address, m.Body, m.Link, stop), s.Address+"api/v1/mail/stop/"+stop)
	}
	return s.push(to, m, brief)
}

// compose words a notice from a seat's own summary of its game, and from nothing else.
func compose(kind store.NoticeKind, brief hosted.Summary, now time.Time) (m message, wanted bool) {
	var others []string
	for seat, name := range brief.Names {
		if seat != int(brief.Seat) {
			others = append(others, name)
		}
	}
	name := cmp.Or(brief.Title, "the game with "+text.List(others, "and"))
	m = message{Kind: kind, Game: brief.ID, Round: brief.Round, Link: fmt.Sprintf("#/game/%s/%d", brief.ID, brief.Seat)}
	m.Body = fmt.Sprintf("Round %d.", brief.Round)
	if brief.Round == 0 {
		m.Body = "The board is being set up."
	}
	left := timeLeft(time.UnixMilli(brief.Deadline).Sub(now))
	switch kind {
	case store.TurnNotice:
		if m.Title = "Your turn in " + name; brief.Deadline != 0 {
			m.Body += " You have " + left + "."
		}
		return m, brief.YourTurn
	case store.DeadlineNotice:
		m.Title, m.Body = left+" left for your turn in "+name, m.Body+" If time runs out, a stand-in finishes the turn."
		return m, brief.YourTurn && brief.Deadline != 0
	case store.OverNotice:
		m.Title, m.Body = "The end of "+name, "See how it ended."
	case store.RematchNotice:
		m.Title, m.Body = "A rematch of "+name, "A seat is held for you."
	}
	return m, m.Title != ""
}

// timeLeft rounds to the nearest few minutes, and then down to a unit that suits.
func timeLeft(d time.Duration) string {
	switch rough := d + 5*time.Minute; {
	case rough >= 48*time.Hour:
		return text.Count(int(rough.Hours()/24), "day", "days")
	case rough >= 2*time.Hour:
		return text.Count(int(rough.Hours()), "hour", "hours")
	case d+5*time.Second >= time.Minute:
		return text.Count(int((d + 5*time.Second).Minutes()), "minute", "minutes")
	}
	return text.Count(int(d.Seconds()), "second", "seconds")
}

func (s *Service) push(to contact, m message, brief hosted.Summary) error {
	const week, topicLength = 7 * 24 * time.Hour, 32
	payload, err := json.Marshal(m)
	if err != nil {
		return err
	}
	// The topic is not the game's id, with which the service could watch the game.
	p := delivery.Push{To: to.Push, Payload: payload, Topic: s.Key.Digest("topic", to.Address+m.Game)[:topicLength], Lifetime: week, Sender: "sortie@example.org"}
	if brief.Deadline != 0 {
		p.Lifetime = max(time.Until(time.UnixMilli(brief.Deadline)), 0)
	}
	for _, page := range []string{to.Origin, s.Address} {
		if strings.HasPrefix(page, "https://") {
			p.Sender = page
		}
	}
	return s.Pusher.Send(s.ctx, p)
}

func (s *Service) mail(o store.Outgoing, to contact, subject, body, stopURL string) error {
	id := s.Key.Digest("letter", fmt.Sprint(o.ID, o.Kind, o.Game, o.To.Added)) // more than the number, which a restored backup gives again
	return s.Mailer.Send(s.ctx, delivery.Letter{ID: id, To: to.Mail, Subject: subject, Body: body, StopURL: stopURL})
}

// The first argument of each is the page's address. A letter that a stranger can ask for holds no words of theirs.
const (
	codeLetter = `Your code is %[2]s

Type it where you gave this address, at %[1]s, within a day. You will then be told of your turns, and can get your games back by mail.

If you did not ask for it, do nothing, and you will hear no more.
`
	recoveryLetter = `Open this link, within an hour, on the device that is to have your games:

%[1]s#/recover/%[2]s

Keep it to yourself: whoever has it can play as you. If you did not ask for it, do nothing.
`
	gameLetter = `%[2]s

%[1]s%[3]s

If this device does not have your seat, get it back:
%[1]s#/mine

To stop these mails:
%[1]s#/stop/%[4]s
`
)
