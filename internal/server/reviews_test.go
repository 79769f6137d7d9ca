package server

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sortie/sortie/internal/coach"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/reviews"
	"github.com/sortie/sortie/internal/wire"
	"github.com/sortie/sortie/record"
)

var twoRounds = wire.Rules{"max-rounds": "2"}

// reviewed asks for a review, and waits for it.
func (r *rig) reviewed(path string, body any) (status reviews.Status, err error) {
	for err = r.Call(path, "", body, &status); err == nil && status.Review == nil; err = r.Call("/reviews/"+status.ID, "", nil, &status) {
		r.pass(time.Second)
	}
	return status, err
}

func TestAReviewIsTheCoachsAndIsKept(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		played := r.botGame("reviewed", twoRounds, "aggressive", "random")
		status, err := r.reviewed(played.Path("/review"), object{})
		r.must(err)
		data := fetch[[]byte](r, played.Path("/record"), "", nil)
		rec, err := record.Read(bytes.NewReader(data))
		r.must(err)
		want, err := coach.ReviewOf(context.Background(), rec, coach.Options{})
		r.must(err)
		if string(status.Review) != asJSON(want) {
			r.Errorf("the server's review is\n%s\nand the coach's\n%s", status.Review, asJSON(want))
		}

		r.restart(func() { r.sql(`UPDATE reviews SET review = CAST('{"kept":true}' AS BLOB)`) })
		if kept := fetch[reviews.Status](r, "/reviews", "", data); string(kept.Review) != `{"kept":true}` {
			r.Errorf("after a restart the same record has %s", asJSON(kept))
		}
		r.restart(func() { r.sql(`UPDATE reviews SET version = version - 1`) })
		r.refused(r.Call("/reviews/"+status.ID, "", nil, nil), apierror.NotFound, "ask for it again")
		if again, err := r.reviewed("/reviews", data); err != nil || string(again.Review) != asJSON(want) {
			r.Errorf("an older coach's review is not made again: %s, %v", again.Review, err)
		}
	})
}

func TestARecordThatCannotBeReviewedSaysWhy(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		data := fetch[[]byte](r, r.botGame("faulty", twoRounds, "aggressive", "aggressive").Path("/record"), "", nil)
		lines := slices.Collect(bytes.Lines(data))
		_, err := r.reviewed("/reviews", bytes.Join(lines[:10], nil))
		r.refused(err, apierror.Conflict, coach.ErrUnfinished.Error())
		_, err = r.reviewed("/reviews", bytes.Join(slices.Delete(lines, 3, 4), nil))
		r.refused(err, apierror.BadRequest, "line ")
		_, err = r.reviewed("/reviews", []byte("players: Ann, Bob"))
		r.refused(err, apierror.BadRequest, "not a Sortie record")
	})
}

func TestOneAddressCanHaveOnlySoManyReviewsMade(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Rate: 100_000}, func(r *rig) {
		ask := func(n int) error {
			err := r.Call("/reviews", "", bytes.Repeat([]byte("?"), n+1), nil)
			synctest.Wait()
			return err
		}
		for n := range reviewsBurst {
			if err := ask(n); err != nil {
				r.refused(err, apierror.BadRequest, "not a Sortie record")
			}
		}
		r.refused(ask(reviewsBurst), apierror.TooMany, "one a minute")
		r.refused(ask(reviewsBurst-1), apierror.BadRequest, "not a Sortie record") // what is known costs nothing
	})
}

// coachedGames makes the games of the fixture of schema 3: one that is reviewed, and one from a position.
func coachedGames(r *rig) {
	_, err := r.reviewed(r.botGame("schema 3", twoRounds, "aggressive", "random").Path("/review"), object{})
	r.must(err)
	fetch[seat](r, "/games", "", object{"players": []string{"human", "easy", "easy"}, "from": r.read(lastStand).Study, "secret": annFromAPosition})
}

const annFromAPosition = "the-secret-of-a-game-from-a-position"

func TestADatabaseOfSchema3Opens(t *testing.T) {
	t.Parallel()
	stored, fresh := fixture(t, "schema3"), t.TempDir()
	withServer(t, Config{Data: fresh}, coachedGames)
	for _, data := range []string{stored, fresh} {
		withServer(t, Config{Data: data}, func(r *rig) {
			if state := r.state(r.creator(annFromAPosition)); state.Position.Armies[alaska] != 10 || len(state.Position.Seats[0].Cards) != 2 || state.Seats[2].Cards != 4 {
				r.Errorf("the game from a position is %s", asJSON(state))
			}
			if status, err := r.reviewed(r.creator(hostsSecret(1)).Path("/review"), object{}); err != nil || !strings.Contains(string(status.Review), `"turns"`) {
				r.Errorf("the review is %s, %v", status.Review, err)
			}
		})
	}
}

func TestTheFirstReleasesDatabaseKeepsReviews(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Data: fixture(t, "schema1")}, func(r *rig) {
		status, err := r.reviewed(r.botGame("migrated", twoRounds, "aggressive", "random").Path("/review"), object{})
		r.must(err)
		r.restart(func() {})
		if kept := fetch[reviews.Status](r, "/reviews/"+status.ID, "", nil); !bytes.Equal(kept.Review, status.Review) {
			r.Errorf("after a restart the review is %s", kept.Review)
		}
	})
}
