package server

import (
	"bytes"
	"image"
	"image/png"
	"mime/multipart"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/draw"
	"github.com/sortie/sortie/internal/server/apierror"
	"github.com/sortie/sortie/internal/server/boards"
	"github.com/sortie/sortie/internal/server/hosted"
	"github.com/sortie/sortie/internal/testing/testenv"
	"github.com/sortie/sortie/internal/wire"
)

const isles = `[files]
map isles.png

[continents]
Isles 2 red

[countries]
1 North 1 20 10
2 East 1 40 30
3 South 1 20 50
4 West 1 5 30

[borders]
1 2 4
2 1 3
3 2 4
4 1 3
`

type drawnMap struct {
	ID       string
	Map      wire.Map
	Geometry draw.Geometry
	Warnings []string
}

func (r *rig) upload(files map[string]string) (drawn drawnMap, err error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, content := range files {
		part, err := form.CreateFormFile("file", name)
		r.must(err)
		_, err = part.Write([]byte(content))
		r.must(err)
	}
	r.must(form.Close())
	request, err := r.Request("/maps", "", body.Bytes())
	r.must(err)
	return drawn, r.Do(headers{"Content-Type": form.FormDataContentType()}.with(request), &drawn)
}

func TestAnUploadedMapIsDrawnKeptAndPlayed(t *testing.T) {
	t.Parallel()
	withServer(t, Config{}, func(r *rig) {
		var huge bytes.Buffer
		r.must(png.Encode(&huge, image.NewGray(image.Rect(0, 0, 5000, 1))))
		drawn, err := r.upload(map[string]string{"../isles.map": isles, "isles.png": huge.String()})
		r.must(err)
		if len(drawn.Geometry.Territories) != 4 || !strings.Contains(strings.Join(drawn.Warnings, "\n"), "4,096 a side") {
			r.Errorf("the upload gave %d shapes and the warnings %q", len(drawn.Geometry.Territories), drawn.Warnings)
		}
		r.restart(func() {})
		if ann := fetch[seat](r, "/games", "", hosted.CreateRequest{Players: []string{"human", "random"}, Map: drawn.ID}); len(ann.State.Position.Owners) != 4 {
			r.Errorf("the game is %s", asJSON(ann.State))
		}

		_, err = r.upload(map[string]string{"isles.map": strings.Replace(isles, "4 West 1", "4 West 9", 1)})
		r.refused(err, apierror.BadRequest, "isles.map:11")
		_, err = r.upload(map[string]string{"isles.map": strings.Replace(isles, "Isles 2", "Isles 999999", 1)})
		r.refused(err, apierror.BadRequest, "at most 5,000")
		_, err = r.upload(nil)
		r.refused(err, apierror.BadRequest, "must end in .map")
	})
}

func TestAFolderOffersItsMapsAndNoRequestOpensAnyOtherFile(t *testing.T) {
	t.Parallel()
	root := t.TempDir()
	folder, file, outside := filepath.Join(root, "maps"), filepath.Join(root, "maps", "sea", "The Isles.map"), filepath.Join(root, "private.map")
	for path, content := range map[string]string{file: isles, outside: isles, filepath.Join(folder, "broken.map"): "nonsense"} {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil || os.WriteFile(path, []byte(content), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	withServer(t, Config{Maps: folder}, func(r *rig) {
		listed := fetch[struct{ Maps []boards.Listing }](r, "/catalogue", "", nil).Maps
		listed = listed[len(board.BuiltinNames()):]
		if got := asJSON(listed); got != `[{"id":"file:broken","name":"broken"},{"id":"file:The Isles","name":"The Isles"}]` {
			r.Fatalf("the catalogue lists %s", got)
		}
		for _, id := range []string{outside, "../private.map", "file:../private", "file:" + outside, "sea/The Isles.map"} {
			r.refused(r.Call("/maps/"+url.PathEscape(id), "", nil, nil), apierror.NotFound, "there is no map")
			r.refused(r.Call("/games", "", hosted.CreateRequest{Players: two, Map: id}, nil), apierror.NotFound, "there is no map")
		}
		err := r.Call("/maps/file:broken", "", nil, nil)
		r.refused(err, apierror.BadRequest, "broken.map")
		if drawn := fetch[[]byte](r, "/maps/"+url.PathEscape(listed[1].ID), "", nil); strings.Contains(err.Error()+string(drawn), root) {
			r.Error("the server tells where its folder is")
		}

		ann := fetch[seat](r, "/games", "", hosted.CreateRequest{Players: two, Map: listed[1].ID})
		r.restart(func() { r.must(os.Remove(file)) })
		if drawn := fetch[drawnMap](r, "/maps/"+r.state(ann).Map, "", nil); drawn.Map.Territories[0].Name != "North" {
			r.Errorf("without its file the game's map is %+v", drawn.Map)
		}
	})
}

func TestNoCommunityMapIsTooLargeForTheServer(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "maps"), "*", "*.map"))
	checked := 0
	for i := 0; i < len(files); i += testenv.Cases(20, 1) {
		file := files[i]
		if loaded, err := board.Load(file); err == nil {
			if checked++; boards.Check(loaded.Map) != nil {
				t.Errorf("%s: %v", file, boards.Check(loaded.Map))
			}
		}
	}
	if checked == 0 {
		t.Error("no map was checked")
	}
}
