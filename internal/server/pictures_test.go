package server

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/game"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/hosted"
)

// uploadPictured uploads the isles with a picture in one shade of grey, and returns that too.
func (r *rig) uploadPictured(shade uint8) (drawnMap, []byte) {
	r.Helper()
	var picture bytes.Buffer
	r.must(png.Encode(&picture, image.NewPaletted(image.Rect(0, 0, 50, 60), color.Palette{color.Gray{shade}})))
	drawn, err := r.upload(map[string]string{"isles.map": strings.Replace(isles, "map isles", "pic isles", 1), "isles.png": picture.String()})
	r.must(err)
	if drawn.Geometry.Artwork == nil {
		r.Fatalf("the picture was not used: %q", drawn.Warnings)
	}
	return drawn, picture.Bytes()
}

// reopened resigns a game, and returns the shapes with which its record is shown when it is uploaded.
func (r *rig) reopened(s seat) draw.Geometry {
	r.play(s, game.Resign())
	return fetch[struct{ Geometry draw.Geometry }](r, "/replays", "", fetch[[]byte](r, s.Path("/record"), s.Secret, nil)).Geometry
}

func TestARecordOpensWithTheShapesAndPictureOfItsGame(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		r.uploadPictured(1)
		drawn, picture := r.uploadPictured(2)
		r.uploadPictured(3)
		ann := r.begin("pictures", hosted.CreateRequest{Players: two, Map: drawn.ID})[0]
		r.restart(func() {})
		if got := r.reopened(ann); !reflect.DeepEqual(got, drawn.Geometry) {
			r.Errorf("the record has other shapes, and the picture %+v", got.Artwork)
		}
		if got := fetch[[]byte](r, "/pictures/"+drawn.Geometry.Artwork.ID, "", nil); !bytes.Equal(got, picture) {
			r.Errorf("the picture is %q", got)
		}
	})
}

// The fixture must never be written again.
func TestADatabaseOfSchema4StillHasItsMapAndPicture(t *testing.T) {
	t.Parallel()
	withServer(t, Config{Data: fixture(t, "schema4")}, func(r *rig) {
		art := r.reopened(r.creator(hostsSecret(1))).Artwork
		if art == nil || !bytes.HasPrefix(fetch[[]byte](r, "/pictures/"+art.ID, "", nil), []byte("\x89PNG")) {
			r.Errorf("the picture is %+v", art)
		}
	})
}

func TestAMapStoredByTheFirstReleaseIsFoundForItsRecord(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		drawn, _ := r.uploadPictured(1) // so that its shapes are not those grown from coordinates
		ann := r.begin("old map", hosted.CreateRequest{Players: two, Map: drawn.ID})[0]
		r.play(ann, game.Resign())
		record, document := fetch[[]byte](r, ann.Path("/record"), ann.Secret, nil), fetch[[]byte](r, "/maps/"+drawn.ID, "", nil)
		r.restart(func() {
			r.config.Data = fixture(r, "schema1")
			r.sql("INSERT INTO maps VALUES (?, ?)", drawn.ID, document)
		})
		if !reflect.DeepEqual(fetch[drawnMap](r, "/replays", "", record).Geometry, drawn.Geometry) {
			r.Error("the record has other shapes")
		}
	})
}

func TestAMapExpiresWithItsLastGame(t *testing.T) {
	t.Parallel()
	const kept = 6 * time.Hour
	withServer(t, Config{Expiry: kept}, func(r *rig) {
		unused, _ := r.uploadPictured(1)
		abandoned, _ := r.uploadPictured(2)
		played, _ := r.uploadPictured(3)
		again, _ := r.uploadPictured(4)
		r.begin("expiry", hosted.CreateRequest{Players: two, Map: abandoned.ID})
		r.begin("expiry", hosted.CreateRequest{Players: two, Map: played.ID, TurnSeconds: 7 * 24 * 3600})
		r.pass(kept / 2)
		r.uploadPictured(4)
		r.pass(kept/2 + 2*time.Hour)
		for _, gone := range []drawnMap{unused, abandoned} {
			r.refused(r.Call("/maps/"+gone.ID, "", nil, nil), apierror.NotFound, "there is no map")
			r.refused(r.Call("/pictures/"+gone.Geometry.Artwork.ID, "", nil, nil), apierror.NotFound, "there is no picture")
		}
		back, _ := r.uploadPictured(2)
		r.restart(func() {})
		for _, left := range []drawnMap{played, again, back} {
			fetch[[]byte](r, "/maps/"+left.ID, "", nil)
			fetch[[]byte](r, "/pictures/"+left.Geometry.Artwork.ID, "", nil)
		}
	})
}

func TestABuiltInMapIsListedShownAndPlayed(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		for i, listed := range fetch[struct{ Maps []boards.Listing }](r, "/catalogue", "", nil).Maps {
			if listed.ID != board.BuiltinNames()[i] || listed.Territories < 20 {
				r.Errorf("the catalogue lists %s", asJSON(listed))
			}
		}
		if svg := fetch[[]byte](r, "/maps/australia/thumbnail", "", nil); !bytes.HasPrefix(svg, []byte("<svg")) {
			r.Errorf("the thumbnail is %.40q", svg)
		}
		r.refused(r.Call("/maps/random:9/thumbnail", "", nil, nil), apierror.NotFound, "no built-in map")
		ann := fetch[seat](r, "/games", "", hosted.CreateRequest{Players: []string{"human", "random"}, Map: "Australia"})
		r.restart(func() {})
		if id := r.state(ann).Map; id != "australia" || !reflect.DeepEqual(r.reopened(ann), fetch[drawnMap](r, "/maps/"+id, "", nil).Geometry) {
			r.Errorf("the record of a game on %s has other shapes", id)
		}
	})
}
