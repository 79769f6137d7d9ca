package mapsource

import (
	"reflect"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
)

const samples = "../../../board/testdata"

func TestARandomMapsNameLeadsBackToIt(t *testing.T) {
	first, err := Open("random:30", "", 1<<63+5)
	if err != nil {
		t.Fatal(err)
	}
	again, err := Open(first.Map.Name(), "", 0)
	if err != nil || first.Map.Name() != "random:30:9223372036854775813" || !reflect.DeepEqual(again.Map, first.Map) {
		t.Errorf("%s came back as another map: %v", first.Map.Name(), err)
	}
}

func TestAMapIsBuiltInOrSoughtFromAFolder(t *testing.T) {
	if source, err := Open(" Classic", samples, 0); err != nil || source.Map != board.Classic() {
		t.Errorf("classic: %v", err)
	}
	if source, err := Open("vale.map", samples, 0); err != nil || source.Map.Name() != "The Vale" {
		t.Errorf("vale.map: %v", err)
	}
	if _, err := Builtin(samples+"/vale.map", 0); err == nil {
		t.Error("Builtin opened a file")
	}
}

func TestANearMissGetsASuggestion(t *testing.T) {
	for arg, want := range map[string]string{
		"clasic":        `did you mean "classic"?`,
		"randon:60":     `did you mean "random:60"?`,
		"random60":      `did you mean "random:60"?`,
		"eurpe":         `there is no map "eurpe"; did you mean "europe"?`,
		"United States": `did you mean "usa"?`,
		".":             "this is a folder; give a map in it, such as",
		"vale":          `did you mean "vale.map"?`,
		"./iles.map":    `did you mean "./isles.map"?`,
		"zanzibar.map":  choices,
		"":              choices,
		"random":        "needs a number of territories",
		"random:1":      "from 2 to 4,096",
		"random:9:-1":   "the seed of map",
	} {
		if _, err := Open(arg, samples, 0); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", arg, err, want)
		}
	}
}

func TestAnUploadBringsItsCardsAndIndexImage(t *testing.T) {
	files := map[string][]byte{
		`C:\maps\a.MAP`: []byte("[files]\nmap a map.gif\ncrd a.cards\n[continents]\nC 1\n[countries]\n1 A 1 0 0"),
		"x/A.cards":     []byte("[cards]\nwildcard"),
		"A Map.GIF":     []byte("pixels"),
	}
	source, err := FromUpload(files, "")
	if err != nil {
		t.Fatal(err)
	}
	if image, err := source.ReadIndexImage(); err != nil || string(image) != "pixels" || source.Map.DeckSize() != 1 {
		t.Errorf("got the image %q, %v, and %d cards", image, err, source.Map.DeckSize())
	}
	files["b.map"] = nil
	if _, err := FromUpload(files, ""); err == nil || !strings.Contains(err.Error(), "several maps") {
		t.Errorf("two maps in one upload: %v", err)
	}
}
