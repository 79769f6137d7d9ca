package placenames_test

import (
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/maps/placenames"
)

func TestClassicTerritoriesAnswerToTheirUsualNames(t *testing.T) {
	m := board.Classic()
	names := placenames.Of(m)
	for typed, want := range map[string]string{
		"Britain": "Great Britain", "N.W.T.": "Northwest Territory", "North West Territories": "Northwest Territory",
		"Eastern US": "Eastern United States", "west u.s.a.": "Western United States", "russia": "Ukraine",
		"South-East Asia": "Siam", "Central Africa": "Congo", "Eastern Africa": "East Africa", "newguinea": "New Guinea",
		"uk":        "Ukraine", // an abbreviation keeps the meaning that it has always had
		"Australia": "!it could be Western Australia or Eastern Australia",
		"Brittain":  `!did you mean "Great Britain"?`,
	} {
		got := ""
		if i, err := names.Find(typed); err != nil {
			got = err.Error()
		} else {
			got = m.Label(board.Territory(i))
		}
		if message, refused := strings.CutPrefix(want, "!"); got != want && !(refused && strings.HasSuffix(got, message)) {
			t.Errorf("%q: got %s, want %s", typed, got, want)
		}
	}
}

func TestOnAnotherMapRussiaIsNotUkraine(t *testing.T) {
	spec := board.Classic().Spec()
	for i := range 10 {
		spec.Territories[i].Name += " Oblast"
	}
	m, err := board.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	if found := placenames.Of(m).Matches("Russia"); found != nil {
		t.Errorf("it is taken for %v", found)
	}
}
