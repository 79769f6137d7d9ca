package server

import (
	"bytes"
	"math"
	"net/http"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/record"
)

// withHistory answers with what use makes of a copy of a game and its history, in its turn among the replays.
func (s *Server) withHistory(v visit, use func(*hosted.Game, []hosted.Entry, hosted.Viewer) (any, error)) (result any, err error) {
	var copied *hosted.Game
	var history []hosted.Entry
	var viewer hosted.Viewer
	err = v.room.Read(v.secret, func(g *hosted.Game, log []hosted.Entry, who hosted.Viewer) error {
		copied, history, viewer = g.Clone(), log, who
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = s.replaying.Do(v.Context(), func() (err error) {
		result, err = use(copied, history, viewer)
		return err
	})
	return result, err
}

// withRecord is withHistory for a finished game and its record.
func (s *Server) withRecord(v visit, use func(g *hosted.Game, record []byte) (any, error)) (any, error) {
	return s.withHistory(v, func(g *hosted.Game, log []hosted.Entry, _ hosted.Viewer) (any, error) {
		var data bytes.Buffer
		if err := g.WriteRecord(&data, log); err != nil {
			return nil, err
		}
		return use(g, data.Bytes())
	})
}

func (s *Server) record(v visit) (any, error) {
	return s.withRecord(v, func(g *hosted.Game, record []byte) (any, error) {
		return document{data: record, download: "sortie-" + g.Setup.ID + ".jsonl"}, nil
	})
}

// sightOf returns the seat through whose eyes a replay is asked for, or Nobody.
func sightOf(r *http.Request) (game.Seat, error) {
	s, err := number(r, "seat", int(game.Nobody), 0, game.MaxPlayers-1)
	return game.Seat(s), err
}

func (s *Server) replay(v visit) (any, error) {
	sight, err := sightOf(v.Request)
	if err != nil {
		return nil, err
	}
	return s.withHistory(v, func(g *hosted.Game, log []hosted.Entry, _ hosted.Viewer) (any, error) {
		replay, err := g.Replay(log, sight)
		if err != nil {
			return nil, err
		}
		b, err := s.boards.Board(v.Context(), g.Setup.Map)
		if err != nil {
			return nil, err
		}
		replay.Geometry, err = b.Geometry()
		return replay, err
	})
}

func (s *Server) round(v visit) (any, error) {
	number, err := parseNumber("the round", v.PathValue("round"), 1, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	return s.withHistory(v, func(g *hosted.Game, log []hosted.Entry, viewer hosted.Viewer) (any, error) {
		return g.Round(log, viewer.Seat, number)
	})
}

func (s *Server) replayUpload(r *http.Request) (any, error) {
	sight, err := sightOf(r)
	if err != nil {
		return nil, err
	}
	data, err := readBody(r, maxUpload)
	if err != nil {
		return nil, err
	}
	var replay *timeline.Replay
	err = s.replaying.Do(r.Context(), func() (err error) {
		played, err := record.Read(bytes.NewReader(data))
		if err == nil {
			replay, err = timeline.ReplayOf(played, sight, boards.Check)
		}
		if err != nil {
			return apierror.BadRequest.Wrap(err)
		}
		replay.Geometry, err = s.boards.ShapesFor(replay.Board, played.Commitment)
		return err
	})
	return replay, err
}
