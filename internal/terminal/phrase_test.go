package terminal

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sortie/sortie/board"
	"github.com/sortie/sortie/internal/text"
)

// checkReadings parses each line, and wants "FROM>TO AMOUNT" or a part of the error.
func checkReadings(t *testing.T, pp phraseParser, g grammar, cases map[string]string) {
	t.Helper()
	for line, want := range cases {
		p, err := pp.parse(splitWords(line), g)
		if err != nil {
			if !strings.HasPrefix(want, "!") || !strings.Contains(err.Error(), want[1:]) {
				t.Errorf("%q: got the error %q, want %s", line, err, want)
			}
			continue
		}
		got := pp.labels[p.to]
		if p.from != board.None {
			got = pp.labels[p.from] + ">" + got
		}
		if p.counted {
			got += fmt.Sprintf(" %d", p.amount)
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", line, got, want)
		}
	}
}

func anywhere(board.Territory) bool { return true }

func TestRoutesAreReadHoweverTheyAreShortenedOrOrdered(t *testing.T) {
	checkReadings(t, newPhraseParser(board.Classic()), grammar{pair: board.Classic().Borders, lone: anywhere, usage: "go"}, map[string]string{
		"alaska kamchatka":                "Alaska>Kamchatka",
		"ALA -> KAM 3":                    "Alaska>Kamchatka 3",
		"3 ala→kam":                       "Alaska>Kamchatka 3",
		"from alaska to kamchatka with 2": "Alaska>Kamchatka 2",
		"kamchatka from alaska":           "Alaska>Kamchatka",
		"all alaska, kamchatka":           "Alaska>Kamchatka",
		"al kam":                          "Alaska>Kamchatka", // Alberta does not border it
		"w aus e aus":                     "Western Australia>Eastern Australia",
		"eus wus 12":                      "Eastern United States>Western United States 12",
		`"north africa" "east africa"`:    "North Africa>East Africa",
		"south africa":                    "South Africa",
		"south af 2":                      "South Africa 2",
		"on alb":                          "!ambiguous",
		"alaska peru":                     "Alaska>Peru", // for the rules to refuse
		"alaska kamchatka -4":             "Alaska>Kamchatka -4",
		"al":                              "!it could be Alaska or Alberta",
		"alaska kamchatca":                `!unknown territory "kamchatca"; did you mean "Kamchatka"?`,
		"wstern australia":                `!did you mean "Western Australia"?`,
		"alsaka 3":                        `!unknown territory "alsaka"; did you mean "Alaska"?`,
		"3":                               "!no territory is called 3; usage: go",
		"ALL":                             `!"all" is an amount, and a territory is missing; usage: go`,
		"":                                "!usage: go",
		strings.Repeat("a ", mostWords+1): "!too many words",
	})
}

func TestNamesThatAreNumbersHaveOneReading(t *testing.T) {
	labels := []string{"2", "3", "12", "13", "Area 3", "Area 30", "41 Hill", "B5:6", "To the Sea"}
	pp := phraseParser{labels, text.NewNames("territory", labels)}
	checkReadings(t, pp, grammar{lone: anywhere}, map[string]string{
		"12": "12", "12 3": "12 3", "3 12": "3 12", "3 on 12": "12 3", "3 -> 12": "12 3",
		"area 3": "Area 3", "area 3 2": "Area 3 2", "2 area 30": "Area 30 2",
		"41": "41 Hill", "b5:6 7": "B5:6 7", "to the sea": "To the Sea",
		"1": "!no territory is called 1", "4": "!no territory is called 4",
	})
	checkReadings(t, pp, grammar{pair: func(_, _ board.Territory) bool { return false }, lone: anywhere}, map[string]string{
		"12 3": "12>3", "12 13 2": "12>13 2", "2 12 -> 13": "12>13 2", "area 3 3 2": "Area 3>3 2",
	})
}
