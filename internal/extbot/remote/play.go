package remote

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"

	"github.com/sortie/sortie/bot"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/text"
	"github.com/sortie/sortie/internal/wire"
)

// Player is a strategy that is to play a seat.
type Player struct {
	Strategy bot.Strategy
	Seed     game.Key
	// Name is the one that it gives if it comes by an invitation.
	Name string
	// Log is told what the person who runs it should know.
	Log func(string)
	// HTTP, if not nil, carries its requests.
	HTTP *http.Client
}

// Outcome is how a game has ended.
type Outcome struct {
	Game   string       `json:"game"`
	Seat   game.Seat    `json:"seat"`
	Names  []string     `json:"names"`
	Result *wire.Result `json:"result,omitempty"` // none if it was cancelled before it began
}

// ErrStrategy is wrapped by a failure of the strategy, which leaves the seat as it is.
var ErrStrategy = errors.New("the bot has failed")

// firstState opens the game. A secret that is refused is tried again without the punctuation on its end.
func (c *client) firstState(ctx context.Context) (first state, err error) {
	err = c.call(ctx, c.route(""), nil, &first)
	if r, refused := errors.AsType[*refusal](err); !refused || r.status != http.StatusUnauthorized {
		return first, err
	}
	if bare := withoutPunctuation(c.Secret); bare != c.Secret && bare != "" {
		c.Secret = bare
		return c.firstState(ctx)
	}
	return first, fmt.Errorf("%w; also check that you copied the whole link", err)
}

// Play plays a link's seat until the game is over. Only the first request must
// succeed at once: after that it waits for a server that is out of reach.
func (p Player) Play(ctx context.Context, link Link) (Outcome, error) {
	c := &client{Link: link, http: cmp.Or(p.HTTP, http.DefaultClient), log: p.Log}
	first, err := c.firstState(ctx)
	if err != nil {
		return Outcome{}, fmt.Errorf("cannot open the game: %w", err)
	}
	if c.Secret == "" {
		secret := rand.Text() // our own, so that the request can be repeated
		if err := c.insist(ctx, c.route("/join"), map[string]string{"invite": c.Invite, "name": p.Name, "secret": secret}, new(any)); err != nil {
			return Outcome{}, fmt.Errorf("cannot take a seat: %w", err)
		}
		c.Secret = secret
		p.Log("Took a seat. To come back to it, or to look through its eyes, use " + c.seatLink())
	}
	ctx, stop := context.WithCancelCause(ctx)
	updates, stopped := make(chan news, 64), make(chan struct{})
	go func() {
		defer close(stopped)
		stop((&feed{client: c, news: updates, version: first.Version}).run(ctx))
	}()
	defer func() {
		stop(nil)
		<-stopped
	}()
	s := session{client: c, seat: seat{Player: p}}
	for {
		select {
		case n := <-updates:
			for len(updates) > 0 { // only the latest state is worth deciding in
				later := <-updates
				n = news{later.state, append(n.events, later.events...), n.afresh || later.afresh}
			}
			if err := s.take(ctx, n); err != nil {
				return Outcome{}, cmp.Or(context.Cause(ctx), err)
			}
			if n.state.Status == "over" {
				return outcomeOf(c.Game, n.state), nil
			}
		case <-ctx.Done():
			return Outcome{}, context.Cause(ctx)
		}
	}
}

func outcomeOf(id string, s state) Outcome {
	o := Outcome{Game: id, Seat: s.You.Seat, Result: s.Result}
	for _, seat := range s.Seats {
		o.Names = append(o.Names, text.Safe(seat.Name))
	}
	return o
}

// session is a seat's dealings with the server.
type session struct {
	*client
	seat    seat
	awaited int    // the version that our last move led to
	said    string // how things stand, as last told
}

func (s *session) say(standing string) {
	if standing != s.said {
		s.said = standing
		s.log(standing)
	}
}

// take brings the strategy up to date, and moves if it must.
func (s *session) take(ctx context.Context, n news) error {
	now := n.state
	if now.You == nil || now.You.Seat < 0 || int(now.You.Seat) >= len(now.Seats) {
		return errors.New("the server shows no seat for this link")
	}
	own := now.Seats[now.You.Seat]
	if now.Position == nil {
		if now.Status != "over" {
			s.say(fmt.Sprintf("Waiting for the game to begin, as %s.", text.Safe(own.Name)))
		}
		return nil
	}
	if s.seat.board == nil {
		var answer struct{ Map wire.Map }
		err := s.insist(ctx, "maps/"+now.Map, nil, &answer)
		if err == nil {
			s.seat.board, err = answer.Map.Map()
		}
		if err != nil {
			return fmt.Errorf("the game's map: %w", err)
		}
	}
	if err := s.seat.see(now, n.events); err != nil || now.Status == "over" {
		return err
	}
	if n.afresh && now.Version < s.awaited { // our move is on its way, unless the server has gone back to a backup
		var latest state
		if err := s.insist(ctx, s.route(""), nil, &latest); err != nil {
			return err
		}
		s.awaited = min(s.awaited, latest.Version)
	}
	switch {
	case !s.seat.view().Alive(now.You.Seat):
		s.say("Out of the game; waiting for its end.")
	case own.Player != "human" && (n.afresh || own.Misses >= wire.MissesToLoseASeat):
		s.say("Taking the seat back from the server's bot.")
		return unlessOvertaken(s.insist(ctx, s.route("/handover"), map[string]string{"player": "human"}, new(any)))
	case own.Player != "human":
		s.say("The seat has been given to one of the server's bots; waiting until it is taken back.")
	case now.Paused:
		s.say("The host has paused the game.")
	default:
		s.say(fmt.Sprintf("Playing as %s.", text.Safe(own.Name)))
		if own.MustAct && now.Version >= s.awaited {
			return s.move(ctx, now)
		}
	}
	return nil
}

func (s *session) move(ctx context.Context, now state) error {
	actions, err := s.seat.decide()
	if err != nil {
		return err
	}
	request := map[string]any{"request": rand.Text(), "version": now.Version, "actions": actions}
	if s.seat.view().Rules().Mode == game.Simultaneous {
		request["draft"] = now.You.Draft
	}
	var answer struct{ Version int }
	err = s.insist(ctx, s.route("/actions"), request, &answer)
	if s.awaited = answer.Version; err != nil && unlessOvertaken(err) == nil {
		s.log("A move was not used: " + err.Error() + ".")
	}
	return unlessOvertaken(err)
}

// unlessOvertaken forgives a refusal because the game has changed: its new state is on the way.
func unlessOvertaken(err error) error {
	if r, refused := errors.AsType[*refusal](err); refused && r.status == http.StatusConflict {
		return nil
	}
	return err
}
