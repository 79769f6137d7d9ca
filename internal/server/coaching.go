package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/server/reviews"
	"github.com/sortie/sortie/internal/server/study"
)

// adviceTime is the longest that the coach may think about one position.
const adviceTime = 10 * time.Second

func (s *Server) advise(r *http.Request) (result any, err error) {
	body, err := readJSON[struct {
		Study study.Study `json:"study"`
		Seat  *game.Seat  `json:"seat"`
	}](r)
	if err != nil {
		return nil, err
	}
	table, err := s.openStudy(r.Context(), body.Study)
	if err != nil {
		return nil, err
	}
	err = s.advising.Do(r.Context(), func() error {
		ctx, cancel := context.WithTimeout(r.Context(), adviceTime)
		defer cancel()
		analysis, err := table.Analyse(ctx, table.Mover(body.Seat))
		if errors.Is(err, context.DeadlineExceeded) {
			return apierror.TooLarge.Because("the position takes more than the %.0f seconds that the server gives to one; save its file, and run sortie analyse", adviceTime.Seconds())
		}
		result = object{"analysis": analysis, "caveat": coach.Caveat}
		return err
	})
	return result, err
}

func (s *Server) reviewGame(v visit) (any, error) {
	return s.withRecord(v, func(g *hosted.Game, data []byte) (any, error) {
		return s.askReview(v.Request, data, g.Setup.ID)
	})
}

func (s *Server) reviewUpload(r *http.Request) (any, error) {
	data, err := readBody(r, maxUpload)
	if err != nil {
		return nil, err
	}
	return s.askReview(r, data, "")
}

func (s *Server) askReview(r *http.Request, record []byte, game string) (any, error) {
	return s.reviews.Ask(reviews.Request{Record: record, Game: game, Client: s.client(r), Admit: func() error {
		if !s.reviewing.Allow(s.client(r), 1) {
			return apierror.TooMany.Because("too many reviews: one address may have %d made, and then one a minute", reviewsBurst)
		}
		return nil
	}})
}

func (s *Server) review(r *http.Request) (any, error) { return s.reviews.Status(r.PathValue("review")) }
