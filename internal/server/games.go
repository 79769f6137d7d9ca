package server

import (
	"cmp"
	"math"
	"net/http"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/rooms"
	"github.com/sortie/sortie/internal/server/study"
	"github.com/sortie/sortie/internal/wire"
)

// visit is a request about one game.
type visit struct {
	*http.Request
	room   *rooms.Room
	secret string
}

func (s *Server) visit(r *http.Request) (v visit, err error) {
	v.Request = r
	if v.room, err = s.rooms.Room(r.PathValue("id")); err == nil {
		v.secret, err = secretOf(r)
	}
	return v, err
}

func (s *Server) inRoom(answer func(visit) (any, error)) answer {
	return func(r *http.Request) (any, error) {
		v, err := s.visit(r)
		if err != nil {
			return nil, err
		}
		return answer(v)
	}
}

// seated answers a request that gave somebody a seat, or with no secret a game to watch.
func seated(room *rooms.Room, secret string) (any, error) {
	state, err := room.State(secret)
	if err != nil {
		return nil, err
	}
	seat := game.Nobody
	if state.You != nil {
		seat = state.You.Seat
	}
	return object{"id": state.ID, "seat": seat, "secret": secret, "state": state}, nil
}

func (s *Server) create(r *http.Request) (any, error) {
	request, err := readJSON[struct {
		hosted.CreateRequest
		From *study.Study `json:"from"`
	}](r)
	if err != nil {
		return nil, err
	}
	secret, err := hosted.ReadSecret(request.Secret)
	if err != nil {
		return nil, err
	}
	request.Programs = s.config.Programs
	setup, err := request.Setup(secret, s.rooms.Now())
	if err != nil {
		return nil, err
	}
	if request.From != nil {
		if request.Map != "" || len(request.Rules) > 0 || request.Lobby {
			return nil, apierror.BadRequest.Because(`a game "from" a position has that position's map, rules and seats, so it takes no "map", "rules" or "lobby"`)
		}
		if err := s.startFrom(r.Context(), setup, *request.From); err != nil {
			return nil, err
		}
	}
	if s.config.NewKey != nil {
		setup.Key = s.config.NewKey()
	}
	if err := s.chargeAddition(r); err != nil {
		return nil, err
	}
	if setup.Map, err = s.boards.Adopt(r.Context(), cmp.Or(setup.Map, boards.Classic)); err != nil {
		return nil, err
	}
	room, err := s.rooms.Create(setup, func(c *hosted.Change) error { return c.Open(request.Name, secret) })
	if err != nil {
		return nil, err
	}
	if setup.Host == game.Nobody {
		return seated(room, "")
	}
	return seated(room, secret)
}

func join(v visit) (any, error) {
	body, err := readJSON[struct {
		Invite string     `json:"invite"`
		Name   string     `json:"name"`
		Seat   *game.Seat `json:"seat"`
		Secret string     `json:"secret"`
	}](v.Request)
	if err != nil {
		return nil, err
	}
	secret, err := hosted.ReadSecret(body.Secret)
	if err != nil {
		return nil, err
	}
	if err := v.room.Change(func(c *hosted.Change) error { return c.Join(body.Invite, body.Name, secret, body.Seat) }); err != nil {
		return nil, err
	}
	return seated(v.room, secret)
}

func start(v visit) (any, error) {
	body, err := readJSON[struct {
		Player string `json:"player"`
	}](v.Request)
	if err != nil {
		return nil, err
	}
	if err := v.room.ChangeAs(v.secret, func(c *hosted.Change, s game.Seat) error { return c.Start(s, body.Player) }); err != nil {
		return nil, err
	}
	return state(v)
}

func state(v visit) (any, error) { return v.room.State(v.secret) }

func steps(v visit) (any, error) {
	before, err := number(v.Request, "before", math.MaxInt32, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	most, err := number(v.Request, "limit", 200, 1, rooms.MaxSteps)
	if err != nil {
		return nil, err
	}
	steps, err := v.room.Steps(v.secret, before, most)
	return object{"steps": steps}, err
}

func play(v visit) (any, error) {
	body, err := readJSON[struct {
		Request string        `json:"request"`
		Version *int          `json:"version"`
		Draft   *int          `json:"draft"`
		Actions []wire.Action `json:"actions"`
	}](v.Request)
	if err != nil {
		return nil, err
	}
	if body.Version == nil {
		return nil, hosted.ErrNoVersion
	}
	actions, err := hosted.ReadActions(body.Actions)
	if err != nil {
		return nil, err
	}
	version, err := v.room.Play(v.secret, body.Request, *body.Version, body.Draft, actions)
	if err != nil {
		return nil, err
	}
	state, err := v.room.State(v.secret)
	return object{"version": version, "state": state}, err
}

func (s *Server) hint(v visit) (result any, err error) {
	placed, err := hosted.ReadPlaced(v.URL.Query().Get("placed"))
	if err != nil {
		return nil, err
	}
	var think func() (hosted.Hint, error)
	err = v.room.Read(v.secret, func(g *hosted.Game, log []hosted.Entry, viewer hosted.Viewer) (err error) {
		if viewer.Seat == game.Nobody {
			return rooms.ErrNoSecret
		}
		think, err = g.AskHint(viewer.Seat, log, placed...)
		return err
	})
	if err != nil {
		return nil, err
	}
	err = s.thinking.Do(v.Context(), func() (err error) {
		result, err = think()
		return err
	})
	return result, err
}

func say(v visit) (any, error) {
	body, err := readJSON[struct {
		Request string     `json:"request"`
		Text    string     `json:"text"`
		To      *game.Seat `json:"to"`
		Team    bool       `json:"team"`
	}](v.Request)
	switch {
	case err != nil:
		return nil, err
	case body.Team && body.To != nil:
		return nil, apierror.BadRequest.Because(`a message goes "to" one seat or to the "team", not both`)
	case body.Team:
		return struct{}{}, v.room.SayToTeam(v.secret, body.Request, body.Text)
	}
	return struct{}{}, v.room.Say(v.secret, body.Request, body.Text, body.To)
}

// rematch is three changes, each harmless to repeat, so a retry completes one that a crash cut short.
func (s *Server) rematch(v visit) (any, error) {
	wanted, err := readOptionalJSON[hosted.RematchRequest](v.Request)
	if err != nil {
		return nil, err
	}
	var setup *hosted.Setup
	var name string
	err = v.room.ChangeAs(v.secret, func(c *hosted.Change, seat game.Seat) (err error) {
		name = c.Names()[seat]
		setup, err = c.Rematch(seat, v.secret, wanted, s.rooms.Now())
		return err
	})
	if err != nil {
		return nil, err
	}
	if err := s.chargeAddition(v.Request); err != nil {
		return nil, err
	}
	for s.calledOff(setup.ID) {
		setup.Replace(v.secret)
	}
	accept := func(c *hosted.Change) error { return c.Return(name, v.secret) }
	room, err := s.rooms.Create(setup, accept)
	if err != nil {
		return nil, err
	}
	if err := room.Change(accept); err != nil {
		return nil, err
	}
	if err := v.room.Change(func(c *hosted.Change) error { return c.Announce(setup.ID) }); err != nil {
		return nil, err
	}
	return seated(room, v.secret)
}

// calledOff reports whether there is such a game, and it was cancelled before it began.
func (s *Server) calledOff(id string) (is bool) {
	room, err := s.rooms.Room(id)
	if err != nil {
		return false
	}
	err = room.Read("", func(g *hosted.Game, _ []hosted.Entry, _ hosted.Viewer) error {
		is = g.CalledOff()
		return nil
	})
	return err == nil && is
}

func (s *Server) summaries(r *http.Request) (any, error) {
	const most = 100
	body, err := readJSON[struct {
		Games []struct {
			ID     string `json:"id"`
			Secret string `json:"secret"`
		} `json:"games"`
	}](r)
	if err != nil {
		return nil, err
	}
	if len(body.Games) > most {
		return nil, apierror.BadRequest.Because("at most %d games can be summed up at once", most)
	}
	summaries := make([]hosted.Summary, len(body.Games))
	for i, wanted := range body.Games {
		room, err := s.rooms.Room(wanted.ID)
		if err == nil {
			err = room.Read(wanted.Secret, func(g *hosted.Game, _ []hosted.Entry, viewer hosted.Viewer) error {
				summaries[i] = g.Summary(viewer.Seat, s.rooms.Now())
				return nil
			})
		}
		if err != nil {
			summaries[i] = hosted.Summary{ID: wanted.ID, Status: "missing", Names: []string{}, Seat: game.Nobody, Winner: game.Nobody}
		}
	}
	return object{"now": s.rooms.Now().Wall, "games": summaries}, nil
}
