package server

import (
	"bytes"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/internal/league"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/leaguesite"
	"github.com/sortie/sortie/internal/server/timeline"
	"github.com/sortie/sortie/record"
)

// withLeague serves a league in which ann prints, bob prints and crashes, and "cy d" has failed the check.
func withLeague(t *testing.T, test func(r *rig, secrets map[string]string)) {
	dir, secrets := t.TempDir(), map[string]string{"": ""}
	withServer(t, Config{League: dir}, func(r *rig) {
		if before := fetch[leaguesite.Overview](r, "/league", "", nil); before.Games != 0 || before.Players == nil {
			r.Errorf("before its first run: %+v", before)
		}
		r.must(os.CopyFS(filepath.Join(dir, league.Home), os.DirFS("../league/testdata/v1")))
		for _, name := range []string{"ann", "bob", "cy d"} {
			secret, err := league.Secret(dir, name, false)
			r.must(err)
			secrets[name] = secret
		}
		test(r, secrets)
	})
}

func (r *rig) body(path, secret string) string {
	request, err := r.Request(path, secret, nil)
	r.must(err)
	response := httptest.NewRecorder()
	r.serve(response, request)
	return response.Body.String()
}

func TestOnlyAnEntrantsLinkShowsItsWordsAndNothingShowsAPath(t *testing.T) {
	t.Parallel()
	withLeague(t, func(r *rig, secrets map[string]string) {
		own := map[string][]string{"ann": {"ann thinks"}, "bob": {"bob reads …/data.txt", "Expecting property name"}, "cy d": {"Expecting value", "Its last words"}}
		for visitor, secret := range secrets {
			var seen strings.Builder
			seen.WriteString(r.body("/league", secret) + r.body("/league/games", secret))
			for name := range own {
				name = strings.ReplaceAll(name, " ", "%20")
				seen.WriteString(r.body("/league/entrants/"+name, secret))
				for game := 1; game <= 12; game++ {
					seen.WriteString(r.body(fmt.Sprintf("/league/games/%d/record?entrant=%s", game, name), secret))
				}
			}
			for name, words := range own {
				for _, word := range words {
					if strings.Contains(seen.String(), word) != (name == visitor) {
						r.Errorf("whether %q sees %q of %s is wrong", visitor, word, name)
					}
				}
			}
			for _, hidden := range []string{"/usr/", "/srv", "python3.11", r.config.League, "fixture-seed"} {
				if strings.Contains(seen.String(), hidden) {
					r.Errorf("%q sees %q", visitor, hidden)
				}
			}
		}
	})
}

func TestAServedRecordVerifiesAndItsReplayHasEachPrintAtItsMove(t *testing.T) {
	t.Parallel()
	withLeague(t, func(r *rig, secrets map[string]string) {
		public := r.body("/league/games/3/record", "")
		read, err := record.Read(strings.NewReader(public))
		r.must(err)
		r.must(read.Verify())
		if !strings.Contains(public, `"version":1,`) || !strings.Contains(public, `"fault":"crash"`) {
			r.Errorf("the public record is not a plain one: %.80s", public)
		}
		request := httptest.NewRequest("POST", "http://localhost/api/v1/replays", bytes.NewBufferString(r.body("/league/games/3/record?entrant=ann", secrets["ann"])))
		var replay timeline.Replay
		r.must(r.Do(request, &replay))
		placed := 0
		for _, note := range replay.Notes {
			if strings.HasSuffix(note.Printed, "place") {
				if placed++; replay.Steps[note.Step-1].Events[0].Type != note.Action.Type {
					r.Errorf("%+v stands beside %+v", note, replay.Steps[note.Step-1].Events[0])
				}
			}
		}
		if !replay.Verified || placed == 0 {
			r.Errorf("verified: %v, with the notes %+v", replay.Verified, replay.Notes)
		}
	})
}

func TestALeaguesGamesAreListedAndItsErrorsAreClear(t *testing.T) {
	t.Parallel()
	withLeague(t, func(r *rig, secrets map[string]string) {
		for query, want := range map[string]string{
			"before=4": "12: 3 2 1", "result=forfeited": "4: 12 9 6 3", "entrant=ann&version=1&before=3": "6: 2 1",
			"entrant=ann&result=won": "2: 12 11", "entrant=ann&result=forfeited": "0:", "entrant=ann&version=2&result=lost": "3: 10 9 7",
		} {
			page := fetch[leaguesite.Games](r, "/league/games?"+query, "", nil)
			got := fmt.Sprint(page.Total, ":")
			for _, g := range page.Games {
				got += fmt.Sprint(" ", g.Number)
			}
			if got != want {
				r.Errorf("%s lists %s, want %s", query, got, want)
			}
		}
		o := fetch[leaguesite.Overview](r, "/league", "", nil)
		if first := o.Players[0]; first.Name != "ann" || *first.Before != 1559.9 || len(o.History) != 2 || o.Rejected[0].Name != "cy d" {
			r.Errorf("the overview is %+v", o)
		}
		r.refused(r.Call("/league/entrants/zed", "", nil, nil), apierror.NotFound, "no entrant")
		r.refused(r.Call("/league/entrants/ann", secrets["bob"], nil, nil), apierror.Unauthorized, "not the private link")
		r.refused(r.Call("/league/games/13/record", "", nil, nil), apierror.NotFound, "no game 13")
		r.refused(r.Call("/league/games?result=won", "", nil, nil), apierror.BadRequest, "needs an entrant")

		games := filepath.Join(r.config.League, league.Home, "games")
		r.must(os.Remove(filepath.Join(games, "game-000001.jsonl.gz")))
		r.refused(r.Call("/league/games/1/record", "", nil, nil), apierror.NotFound, "no longer has the record")
		r.must(os.WriteFile(league.LogPath(r.config.League), []byte("damaged\n"), 0o666))
		if said := r.body("/league", ""); !strings.Contains(said, "its log says why") || strings.Contains(said, r.config.League) {
			r.Errorf("of a damaged league it says %s", said)
		}
	})
	withServer(t, Config{}, func(r *rig) { r.refused(r.Call("/league", "", nil, nil), apierror.NotFound, "--league") })
}
