package server

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"net/http"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/study"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

func (s *Server) openStudy(ctx context.Context, wanted study.Study) (*study.Table, error) {
	b, err := s.boards.Board(ctx, cmp.Or(wanted.Map, boards.Classic))
	if err != nil {
		return nil, err
	}
	wanted.Map = b.ID
	s.boards.Remember(b)
	return wanted.Open(b.Map)
}

func (s *Server) look(r *http.Request) (any, error) {
	body, err := readJSON[struct {
		Study   study.Study   `json:"study"`
		Seat    *game.Seat    `json:"seat"`
		Actions []wire.Action `json:"actions"`
		Battle  *study.Battle `json:"battle"`
	}](r)
	if err != nil {
		return nil, err
	}
	actions, err := hosted.ReadActions(body.Actions)
	if err != nil {
		return nil, err
	}
	table, err := s.openStudy(r.Context(), body.Study)
	if err != nil {
		return nil, err
	}
	mover := table.Mover(body.Seat)
	events, err := table.Apply(mover, actions)
	if err != nil {
		return nil, err
	}
	if body.Battle != nil {
		fought, err := table.Fight(mover, *body.Battle)
		if err != nil {
			return nil, err
		}
		events = append(events, fought...)
	}
	look := table.Look(table.Mover(body.Seat))
	look.Events = append(look.Events, events...)
	return look, nil
}

func (s *Server) readPosition(r *http.Request) (any, error) {
	data, err := readBody(r, maxBody)
	if err != nil {
		return nil, err
	}
	table, warnings, err := study.Read(data, func(name string) (*boards.Board, error) {
		b, err := s.boards.Named(r.Context(), name, r.URL.Query().Get("map"))
		if err == nil {
			s.boards.Remember(b)
		}
		return b, err
	})
	if err != nil {
		return nil, err
	}
	look := table.Look(table.Mover(nil))
	look.Warnings = append(look.Warnings, warnings...)
	return look, nil
}

// startFrom makes a new game's setup begin in the position that the request has.
func (s *Server) startFrom(ctx context.Context, setup *hosted.Setup, wanted study.Study) error {
	table, err := s.openStudy(ctx, wanted)
	if err != nil {
		return err
	}
	start, err := table.Start()
	if err != nil {
		return err
	}
	checked := table.Study()
	return setup.StartFrom(checked.Map, checked.Rules, start, checked.Names, checked.Colours)
}

func (s *Server) gameMoment(v visit) (any, error) {
	step, err := number(v.Request, "step", 0, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	return s.withRecord(v, func(g *hosted.Game, data []byte) (any, error) {
		_, moment, err := momentOf(data, step)
		if err != nil {
			return nil, err
		}
		moment.Map, moment.Colours = g.Setup.Map, g.Colours()
		return s.lookAt(v.Context(), moment)
	})
}

func (s *Server) recordMoment(r *http.Request) (result any, err error) {
	step, err := number(r, "step", 0, 0, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	data, err := readBody(r, maxUpload)
	if err != nil {
		return nil, err
	}
	err = s.replaying.Do(r.Context(), func() error {
		g, moment, err := momentOf(data, step)
		if err != nil {
			return err
		}
		if moment.Map, err = s.boards.Hold(r.Context(), g.Referee().Map(), func() error { return s.chargeAddition(r) }); err != nil {
			return err
		}
		result, err = s.lookAt(r.Context(), moment)
		return err
	})
	return result, err
}

func momentOf(data []byte, step int) (*game.Game, study.Study, error) {
	r, err := record.Read(bytes.NewReader(data))
	if err != nil {
		return nil, study.Study{}, apierror.BadRequest.Wrap(err)
	}
	return study.Moment(r, step)
}

func (s *Server) lookAt(ctx context.Context, wanted study.Study) (*study.Look, error) {
	table, err := s.openStudy(ctx, wanted)
	if err != nil {
		return nil, err
	}
	return table.Look(table.Mover(nil)), nil
}
