package server

import (
	"bytes"
	"net/http"

	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/atlas"
	"github.com/sortie/sortie/internal/server/match"
	"github.com/sortie/sortie/internal/server/story"
	"github.com/sortie/sortie/record"
)

// withRecord writes a finished game's record, and answers with what use makes of it.
func (s *Server) withRecord(v visit, use func(setup *match.Setup, data []byte) (any, error)) (result any, err error) {
	var finished *match.Match
	var history []match.Entry
	err = v.room.Read(v.secret, func(m *match.Match, log []match.Entry, _ match.Viewer) error {
		finished, history = m.Clone(), log
		return nil
	})
	if err != nil {
		return nil, err
	}
	err = s.replaying.Do(v.Context(), func() (err error) {
		var data bytes.Buffer
		if err := finished.WriteRecord(&data, history); err != nil {
			return err
		}
		result, err = use(finished.Setup, data.Bytes())
		return err
	})
	return result, err
}

func (s *Server) record(v visit) (any, error) {
	return s.withRecord(v, func(setup *match.Setup, data []byte) (any, error) {
		return document{data: data, download: "sortie-" + setup.ID + ".jsonl"}, nil
	})
}

func (s *Server) replay(v visit) (any, error) {
	return s.withRecord(v, func(setup *match.Setup, data []byte) (any, error) {
		replay, err := readReplay(data)
		if err != nil {
			return nil, err
		}
		b, err := s.atlas.Board(v.Context(), setup.Map)
		if err != nil {
			return nil, err
		}
		replay.Key = &setup.Key
		replay.Geometry, err = b.Geometry()
		return replay, err
	})
}

func (s *Server) replayUpload(r *http.Request) (any, error) {
	data, err := readBody(r, maxUpload)
	if err != nil {
		return nil, err
	}
	var replay *story.Replay
	err = s.replaying.Do(r.Context(), func() (err error) {
		if replay, err = readReplay(data); err != nil {
			return apierror.BadRequest.Wrap(err)
		}
		replay.Geometry = draw.Shapes(replay.Board)
		return nil
	})
	return replay, err
}

func readReplay(data []byte) (*story.Replay, error) {
	r, err := record.Read(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return story.NewReplay(r, atlas.Check)
}
