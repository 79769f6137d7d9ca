package server

import (
	"cmp"
	"fmt"
	"math"
	"net/http"

	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/leaguesite"
)

// inLeague answers only if the server shows a league.
func (s *Server) inLeague(answer answer) answer {
	return func(r *http.Request) (any, error) {
		if s.league == nil {
			return nil, apierror.NotFound.Because("this server shows no league; start it with --league")
		}
		return answer(r)
	}
}

func (s *Server) leagueOverview(*http.Request) (any, error) { return s.league.Overview() }

func visitorOf(r *http.Request) (leaguesite.Visitor, error) {
	secret, err := secretOf(r)
	return leaguesite.Visitor{Name: cmp.Or(r.PathValue("name"), r.URL.Query().Get("entrant")), Secret: secret}, err
}

func (s *Server) leagueEntrant(r *http.Request) (any, error) {
	visitor, err := visitorOf(r)
	if err != nil {
		return nil, err
	}
	return s.league.Entrant(visitor)
}

func (s *Server) leagueGames(r *http.Request) (any, error) {
	version, err := number(r, "version", 0, 1, math.MaxInt32)
	before, beforeErr := number(r, "before", 0, 1, math.MaxInt32)
	if err = cmp.Or(err, beforeErr); err != nil {
		return nil, err
	}
	query := r.URL.Query()
	return s.league.Games(leaguesite.Filter{Entrant: query.Get("entrant"), Version: version, Result: query.Get("result"), Before: before})
}

func (s *Server) leagueRecord(r *http.Request) (any, error) {
	game, err := parseNumber("the game", r.PathValue("number"), 1, math.MaxInt32)
	visitor, visitorErr := visitorOf(r)
	if err = cmp.Or(err, visitorErr); err != nil {
		return nil, err
	}
	record := document{download: fmt.Sprintf("game-%06d.jsonl", game)}
	err = s.replaying.Do(r.Context(), func() (err error) {
		record.data, err = s.league.Record(game, visitor)
		return err
	})
	return record, err
}
